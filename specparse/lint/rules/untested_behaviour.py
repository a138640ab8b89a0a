"""The tests that cite an instruction check only its decoding or its form, never what it does.

One of them must be of kind `execution`, `boundary`, `fault`, `atomicity`, `ordering` or
`state-transition`.

## Reported

`ADD.asl`
```asl
// PTO-INSTRUCTION: {"id":"PTO-ADD","surface":"scalar","mnemonic":"ADD"}
```

`decode.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-1","kind":"decode-positive","requirements":["PTO-INST-SCALAR-ADD"]}
```

## Accepted

`wrap.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-2","kind":"boundary","requirements":["PTO-INST-SCALAR-ADD"]}
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.lint.vocabulary import STATIC_TEST_KINDS
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP110", "untested-behaviour", "warning")


def check(subject: Subject) -> Iterator[Diagnostic]:
    inspected: set[str] = set()
    executed: set[str] = set()
    for test in subject.project.tests:
        (inspected if test.kind in STATIC_TEST_KINDS else executed).update(test.requirements)
    for instruction in subject.project.instructions:
        if instruction.contract in inspected and instruction.contract not in executed:
            message = f"no test of `{instruction.contract}` executes it"
            yield CODE.on_line(instruction.file, instruction.line, message)


RULE = Rule(CODE, check)
