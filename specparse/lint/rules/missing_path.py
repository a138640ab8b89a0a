"""A file or folder that `specparse.toml` lists under `sources` or `tests` does not exist.

A misspelt or renamed folder would otherwise drop its units or tests without a word. Patterns with
`*` or `?` may match nothing.

## Reported

`specparse.toml`
```toml
tests = ["tests"]
```

`test/add.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-ADD-001"}
```

## Accepted

`specparse.toml`
```toml
tests = ["test"]
```
"""

import os
from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.project.patterns import WILDCARD
from specparse.project.settings import CONFIG_FILE
from specparse.source.diagnostics import Code, Diagnostic
from specparse.source.reading import read_source

CODE = Code("SP112", "missing-path", "warning")


def check(subject: Subject) -> Iterator[Diagnostic]:
    root, settings = subject.project.root, subject.project.settings
    paths = (path for path in (*settings.sources, *settings.tests) if not WILDCARD.search(path))
    missing = [path for path in paths if not os.path.exists(root / path)]
    if missing and (root / CONFIG_FILE).is_file():
        config = read_source(root, CONFIG_FILE)
        for path in missing:
            # One that is not written here follows from `ndf.yaml`, and need not exist.
            offset = max(config.text.find(quote + path + quote) for quote in "\"'")
            if offset >= 0:
                yield CODE.on_line(CONFIG_FILE, config.line_of(offset), f"`{path}` does not exist")


RULE = Rule(CODE, check)
