"""Nothing names a constant: no code, and no test.

A limit that nothing reads is not enforced, however normative it looks. Names that match
`lint.entry-points` count as used.

## Reported

`types.asl`
```asl
constant WIDTH = 32;
type Word of bits(32);
```

## Accepted

`types.asl`
```asl
constant WIDTH = 32;
type Word of bits(WIDTH);
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP106", "unused-constant", "warning")


def check(subject: Subject) -> Iterator[Diagnostic]:
    help = "use it, remove it, or list it under `lint.entry-points`"
    for constant in subject.unused("constant"):
        yield CODE.on_line(constant.file, constant.line, f"`{constant.name}` is never used", help)


RULE = Rule(CODE, check, needs_types=True)
