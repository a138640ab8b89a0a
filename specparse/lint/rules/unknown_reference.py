"""A clause's text refers to an `[[ID]]` that is no contract, instruction or state.

The reader is sent to a rule that was renamed, removed or never written.

## Reported

`adder.asl`
```asl
// NDF-BEGIN: PTO-ADD-001
// ndf: kind=contract level=L1 layer=scalar status=accepted
// The sum MUST wrap as [[PTO-WRAP-001]] says.
// NDF-END: PTO-ADD-001
```

## Accepted

`wrap.asl`
```asl
// NDF-BEGIN: PTO-WRAP-001
// ndf: kind=contract level=L1 layer=scalar status=accepted
// A result MUST keep its low 32 bits.
// NDF-END: PTO-WRAP-001
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.project.suggestions import Suggestions
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP024", "unknown-reference")


def check(subject: Subject) -> Iterator[Diagnostic]:
    project = subject.project
    known = {contract.id for contract in project.contracts} | {s.id for s in project.states}
    help_for = Suggestions(known)
    for contract in project.contracts:
        for id, line in contract.references:
            if id not in known:
                message = f"`{id}` is not the ID of any contract or state"
                yield CODE.on_line(contract.file, line, message, help_for(id.upper()))


RULE = Rule(CODE, check)
