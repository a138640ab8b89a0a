"""An ID does not start with one of the project's prefixes.

The prefixes are `id-prefixes` in `specparse.toml`, or `id_prefixes` in `ndf.yaml`; with neither,
any ID will do. A state's ID goes on with `-STATE-`.

## Reported

`specparse.toml`
```toml
id-prefixes = ["PTO"]
```

`adder.asl`
```asl
// PTO-UNIT: {"id":"POT-ADDER"}
```

## Accepted

`adder.asl`
```asl
// PTO-UNIT: {"id":"PTO-ADDER"}
```
"""

from collections.abc import Iterator, Sequence

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.project.model import Contract, State, TestCase, Unit
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP029", "id-prefix")


def check(subject: Subject) -> Iterator[Diagnostic]:
    project = subject.project
    if prefixes := project.settings.id_prefixes:
        clauses = [contract for contract in project.contracts if contract.attributes_line]
        yield from _misfits([*project.units, *clauses, *project.tests], prefixes, "-")
        yield from _misfits(project.states, prefixes, "-STATE-")


def _misfits(
    items: Sequence[Unit | Contract | State | TestCase], prefixes: Sequence[str], joint: str
) -> Iterator[Diagnostic]:
    starts = tuple(prefix + joint for prefix in prefixes)
    for item in items:
        if not item.id.startswith(starts):
            message = f"`{item.id}` does not start with {' or '.join(starts)}"
            yield CODE.on_line(item.file, item.line, message)


RULE = Rule(CODE, check)
