"""A test calls more than one `Validate...` function that it does not declare.

pto-spec generates these functions, and its own runner links only one of them into each test.

## Reported

`add-test.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-ADD-001"}
func main() => integer
begin
    ValidateAddForms();
    ValidateAddEffects();
    return 0;
end;
```

## Accepted

`add-test.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-ADD-001"}
func main() => integer
begin
    ValidateAddForms();
    return 0;
end;
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP154", "several-validators")


def check(subject: Subject) -> Iterator[Diagnostic]:
    model = {summary.name for summary in subject.summaries}
    for test in subject.project.tests:
        names = subject.programs[test.file].names
        called = [name for name in names if name.startswith("Validate") and name not in model]
        if len(called) > 1:
            message = "this test calls several validators: " + ", ".join(called)
            yield CODE.on_line(test.file, test.line, message, "give each its own test")


RULE = Rule(CODE, check, needs_types=True, house_style=True)
