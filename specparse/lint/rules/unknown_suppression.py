"""A suppression comment names no lint rule, so it suppresses nothing.

Errors of syntax, names and types cannot be suppressed.

## Reported

`width.asl`
```asl
// specparse: ignore[unused-constants]
constant WIDTH = 32;
```

## Accepted

`width.asl`
```asl
// specparse: ignore[unused-constant] host software reads it
constant WIDTH = 32;
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule, rule_names
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic, suggest

CODE = Code("SP111", "unknown-suppression", "warning")


def check(subject: Subject) -> Iterator[Diagnostic]:
    known = rule_names()
    for file, comments in subject.project.suppressions.items():
        for comment in comments:
            for name in sorted(set(comment.rules) - known):
                message = f"there is no lint rule `{name}`"
                yield CODE.on_line(file, comment.line, message, suggest(name, known))


RULE = Rule(CODE, check)
