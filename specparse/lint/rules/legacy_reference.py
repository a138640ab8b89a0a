"""A source file points its reader to a document in a `legacy` folder.

What a specification relies on must be normative and current.

## Reported

`adder.asl`
```asl
// See docs/status/legacy/adder.md.
```

## Accepted

`adder.asl`
```asl
// See docs/adder.md.
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP156", "legacy-reference")


def check(subject: Subject) -> Iterator[Diagnostic]:
    for file, lines in subject.scan(subject.written_files, _legacy_lines).items():
        for line in lines:
            yield CODE.on_line(file, line, "this refers to `legacy` material")


def _legacy_lines(path: str, data: bytes) -> list[int]:
    return [number for number, line in enumerate(data.splitlines(), 1) if b"/legacy/" in line]


RULE = Rule(CODE, check, house_style=True)
