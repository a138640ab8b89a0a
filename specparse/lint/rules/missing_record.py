"""A source file has no `PTO-UNIT` or `PTO-INSTRUCTION` record, though others have.

Such a file has no ID and no place in the unit graph. It is still compiled, before all units. A
project with no unit record at all is taken to be plain ASL.

## Reported

`adder.asl`
```asl
// PTO-UNIT: {"id":"PTO-ADDER"}
```

`types.asl`
```asl
type Word of bits(32);
```

## Accepted

`types.asl`
```asl
// PTO-UNIT: {"id":"PTO-TYPES"}
type Word of bits(32);
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP021", "missing-record")
_EXAMPLE = '// PTO-UNIT: {"id":"...","surface":"...","classification":["..."],"depends_on":[]}'


def check(subject: Subject) -> Iterator[Diagnostic]:
    project = subject.project
    if project.units:
        explained = {item.file for item in project.units} | {d.file for d in project.diagnostics}
        for file in subject.written_files:
            if file not in explained:
                yield CODE.on_line(file, 1, "this file has no unit record", f"add `{_EXAMPLE}`")


RULE = Rule(CODE, check)
