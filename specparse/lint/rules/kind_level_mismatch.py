"""A clause's kind disagrees with its level.

The two say the same thing: `intent` is L0, `contract` L1, `mechanism` L2 and `executable` L3.

## Reported

`adder.asl`
```asl
// NDF-BEGIN: PTO-ADD-001
// ndf: kind=contract level=L2 layer=scalar status=accepted
// The sum MUST wrap.
// NDF-END: PTO-ADD-001
```

## Accepted

`adder.asl`
```asl
// NDF-BEGIN: PTO-ADD-001
// ndf: kind=contract level=L1 layer=scalar status=accepted
// The sum MUST wrap.
// NDF-END: PTO-ADD-001
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.lint.vocabulary import LEVELS
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP023", "kind-level-mismatch")


def check(subject: Subject) -> Iterator[Diagnostic]:
    for clause in subject.project.contracts:
        expected = LEVELS.get(clause.kind)
        if expected and clause.level and clause.level != expected:
            message = f"kind `{clause.kind}` needs level {expected}, not `{clause.level}`"
            yield CODE.on_line(clause.file, clause.attributes_line, message)


RULE = Rule(CODE, check)
