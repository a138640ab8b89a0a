"""A function's body is written on one line.

`begin` and `end;` take lines of their own, so that diffs and line-based tools see each statement.

## Reported

`lanes.asl`
```asl
func LaneCount() => integer begin return 16; end;
```

## Accepted

`lanes.asl`
```asl
func LaneCount() => integer
begin
    return 16;
end;
```
"""

import re
from collections.abc import Iterator

from specparse.lint.programs import code_of, readable_source
from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP151", "single-line-body")


def check(subject: Subject) -> Iterator[Diagnostic]:
    for file, lines in subject.scan(subject.written_files, _packed_lines).items():
        for line in lines:
            yield CODE.on_line(file, line, "`begin` and its `end` are on one line")


def _packed_lines(path: str, data: bytes) -> list[int]:
    lines = code_of(readable_source(path, data)).split("\n")
    bodies = (re.split(r"\bbegin\b", line, maxsplit=1)[1:] for line in lines)
    return [n for n, body in enumerate(bodies, 1) if body and re.search(r"\bend *;", body[0])]


RULE = Rule(CODE, check, house_style=True)
