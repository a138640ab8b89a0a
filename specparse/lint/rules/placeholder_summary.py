"""A test's summary is a placeholder, not its purpose.

Reports show the summary, so it should say what the test establishes.

## Reported

`add-test.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-ADD-001","summary":"Run test 1"}
```

## Accepted

`add-test.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-ADD-001","summary":"a sum wraps at 32 bits"}
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP153", "placeholder-summary")
_PLACEHOLDERS = ("run test", "validate execution", "migrated independent behavior point")


def check(subject: Subject) -> Iterator[Diagnostic]:
    for test in subject.project.tests:
        if " ".join(test.summary.lower().split()).startswith(_PLACEHOLDERS):
            yield CODE.on_line(test.file, test.line, "the `summary` does not say what is tested")


RULE = Rule(CODE, check, house_style=True)
