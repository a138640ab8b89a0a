"""A unit or a test is longer than the project allows.

The limits are `lint.max-unit-lines` (500) and `lint.max-test-lines` (300). Generated nodes are
exempt.

## Reported

`specparse.toml`
```toml
[lint]
max-unit-lines = 1
```

`sizes.asl`
```asl
constant WIDTH = 32;
constant DEPTH = 16;
```

## Accepted

`sizes.asl`
```asl
constant WIDTH = 32;
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP150", "file-length")


def check(subject: Subject) -> Iterator[Diagnostic]:
    for files, limit in (
        (subject.written_files, subject.options.max_unit_lines),
        (subject.project.test_files, subject.options.max_test_lines),
    ):
        for file, lines in subject.scan(files, _count_lines).items():
            if lines > limit:
                message = f"this file is longer than {limit} lines"
                yield CODE.on_line(file, limit + 1, message, f"it has {lines}; split it")


def _count_lines(path: str, data: bytes) -> int:
    return len(data.splitlines())


RULE = Rule(CODE, check, house_style=True)
