"""A test's `source`, or one of its `related_sources`, is not a file of the model.

Write the path from the project's root, with `/` and without `.` or `..`.

## Reported

`adder.asl`
```asl
// PTO-UNIT: {"id":"PTO-ADDER"}
```

`add-test.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-ADD-001","source":"add.asl"}
```

## Accepted

`add-test.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-ADD-001","source":"adder.asl"}
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.project.suggestions import Suggestions
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP026", "unknown-source")


def check(subject: Subject) -> Iterator[Diagnostic]:
    known = set(subject.written_files)
    help_for = Suggestions(known)
    for test in subject.project.tests:
        for file in (test.source, *test.related_sources):
            if file and file not in known:
                message = f"`{file}` is not a source file of this project"
                yield CODE.on_line(test.file, test.line, message, help_for(file))


RULE = Rule(CODE, check)
