"""A test calls a function that only another test declares.

Each test runs alone with the model, so the call cannot succeed. Copy the function, or move it to a
`test-support` file.

## Reported

`first.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-FIRST"}
func Operand() => integer
begin
    return 3;
end;
```

`second.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-SECOND"}
let sum = Operand() + 1;
```

## Accepted

`second.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-SECOND"}
let sum = 3 + 1;
```
"""

import re
from collections.abc import Iterator

from specparse.lint.programs import code_of
from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic
from specparse.source.reading import read_source

CODE = Code("SP033", "cross-test-call")


def check(subject: Subject) -> Iterator[Diagnostic]:
    owners = subject.tests.functions
    borrowed = subject.tests.names.intersection(owners).difference(
        subject.support.functions, (summary.name for summary in subject.summaries)
    )
    if not borrowed:
        return
    for file, program in subject.programs.items():
        for name in sorted(borrowed.intersection(program.names)):
            code = code_of(read_source(subject.project.root, file))
            if call := re.search(rf"\b{name}\s*[({{]", code):
                line = code.count("\n", 0, call.start()) + 1
                message = f"`{name}` is declared only in another test"
                yield CODE.on_line(file, line, message, f"it is in {owners[name]}")


RULE = Rule(CODE, check, needs_types=True)
