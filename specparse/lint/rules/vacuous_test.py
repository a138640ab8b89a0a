"""A test names nothing of the specification, so no change to the model can fail it.

It makes the contracts that it cites look tested. The usual form only asserts `TRUE`.

## Reported

`width.asl`
```asl
constant WIDTH = 32;
```

`width-test.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-WIDTH-001"}
func main() => integer
begin
    assert TRUE;
    return 0;
end;
```

## Accepted

`width-test.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-WIDTH-001"}
func main() => integer
begin
    assert WIDTH == 32;
    return 0;
end;
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP101", "vacuous-test", "warning")


def check(subject: Subject) -> Iterator[Diagnostic]:
    for test in subject.project.tests:
        if test.file in subject.tests.vacuous:
            message = f"test `{test.id}` checks nothing of the specification"
            yield CODE.on_line(test.file, test.line, message, "assert what the model must do")


RULE = Rule(CODE, check)
