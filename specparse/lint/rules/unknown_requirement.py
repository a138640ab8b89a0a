"""A test cites a requirement that is no contract.

The test then counts as evidence for nothing. An instruction's contract is
`PTO-INST-<SURFACE>-<MNEMONIC>`.

## Reported

`add-test.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-ADD-001","requirements":["PTO-INST-SCALAR-ADD"]}
```

## Accepted

`ADD.asl`
```asl
// PTO-INSTRUCTION: {"id":"PTO-SCALAR-ADD","surface":"scalar","mnemonic":"ADD"}
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.project.suggestions import Suggestions
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP025", "unknown-requirement")


def check(subject: Subject) -> Iterator[Diagnostic]:
    known = {contract.id for contract in subject.project.contracts}
    help_for = Suggestions(known)
    for test in subject.project.tests:
        for id in test.requirements:
            if id not in known:
                message = f"`{id}` is not the ID of any contract"
                yield CODE.on_line(test.file, test.line, message, help_for(id))


RULE = Rule(CODE, check)
