"""specparse accepts a file that ASLRef would refuse.

ASLRef reads only printable ASCII, in comments and strings too, and lines that end in LF or CRLF.
A byte-order mark, an accent, a control character or a lone carriage return stops it. The first
such character of each file is reported. Turn the rule off if you never run ASLRef.

## Reported

`width.asl`
```asl
// Naïve, but exact.
constant WIDTH = 32;
```

## Accepted

`width.asl`
```asl
// Naive, but exact.
constant WIDTH = 32;
```
"""

import re
from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP108", "aslref-portability", "warning")

# A tab is left out because specparse refuses it too.
_PORTABLE = b"\t\n" + bytes(range(0x20, 0x7F))
_UNPORTABLE = re.compile(r"[^\t\n\r -~]|\r(?!\n)")
_NAMES = {"\ufeff": "a byte-order mark", "\r": "a line that ends in a lone carriage return"}


def check(subject: Subject) -> Iterator[Diagnostic]:
    project = subject.project
    # Apart, so that an edit to the model leaves the result for the tests in the cache.
    for files in (project.files, project.patches, project.test_files, project.test_support):
        yield from subject.fold(files, _first_unportable, _findings)


def _findings(scans: dict[str, Diagnostic | None]) -> list[Diagnostic]:
    return [found for found in scans.values() if found]


def _first_unportable(path: str, data: bytes) -> Diagnostic | None:
    if not data.translate(None, _PORTABLE):
        return None
    text = data.decode(errors="replace")
    match = _UNPORTABLE.search(text)
    if not match:
        return None
    what = _NAMES.get(match[0], f"the character U+{ord(match[0]):04X}")
    line = text.count("\n", 0, match.start()) + 1
    found = CODE.on_line(path, line, f"ASLRef refuses {what}", "save the file as plain ASCII")
    return found._replace(column=match.start() - text.rfind("\n", 0, match.start()))


RULE = Rule(CODE, check, loose_files=True)
