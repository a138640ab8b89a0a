"""A test does not declare exactly one `func main() => integer`.

That function is what runs; it returns 0 when the test passes.

## Reported

`add-test.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-ADD-001"}
func Main() => integer
begin
    return 0;
end;
```

## Accepted

`add-test.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-ADD-001"}
func main() => integer
begin
    return 0;
end;
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP032", "missing-main")


def check(subject: Subject) -> Iterator[Diagnostic]:
    for test in subject.project.tests:
        mains = subject.tests.odd_mains.get(test.file)
        if mains == ():
            yield CODE.on_line(test.file, test.line, "this test has no `func main() => integer`")
        elif mains and len(mains) > 1:
            yield CODE.on_line(test.file, mains[1].line, "this test has a second `main`")
        elif mains:
            yield CODE.on_line(test.file, mains[0].line, "`main` must be `func main() => integer`")


RULE = Rule(CODE, check)
