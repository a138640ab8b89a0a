"""Nothing calls a function: no other code, and no test.

It is dead, or it is an entry point that no test tries. `main`, hooks, functions that become
Verilog modules, and names that match `lint.entry-points` count as used.

## Reported

`double.asl`
```asl
func Double(x: integer) => integer
begin
    return 2 * x;
end;
```

## Accepted

`specparse.toml`
```toml
[lint]
entry-points = ["Double"]
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP105", "unused-function", "warning")


def check(subject: Subject) -> Iterator[Diagnostic]:
    help = "remove it, test it, or list it under `lint.entry-points`"
    for function in subject.unused("function"):
        yield CODE.on_line(function.file, function.line, f"`{function.name}` is never called", help)


RULE = Rule(CODE, check, needs_types=True)
