"""An `impdef` function has no `implementation`, so its default body is what runs.

The default is often a placeholder that a profile was meant to replace. Where it is the intended
behaviour, suppress the warning.

## Reported

`lanes.asl`
```asl
impdef func LaneCount() => integer
begin
    return 1;
end;
```

## Accepted

`profile.asl`
```asl
implementation func LaneCount() => integer
begin
    return 16;
end;
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP104", "unimplemented-impdef", "warning")


def check(subject: Subject) -> Iterator[Diagnostic]:
    for function in subject.written("function"):
        if function.override == "impdef":
            message = f"impdef `{function.name}` has no implementation"
            yield CODE.on_line(function.file, function.line, message, "its default body is used")


RULE = Rule(CODE, check, needs_types=True)
