"""A function neither owns nor serves any contract.

Its unit holds no contract, and no code that owns one reaches it, so nothing says why it exists.
`build --require-trace` fails on such a function.

## Reported

`double.asl`
```asl
// PTO-UNIT: {"id":"PTO-DOUBLE"}
func Double(x: integer) => integer
begin
    return 2 * x;
end;
```

## Accepted

`area.asl`
```asl
// NDF-BEGIN: PTO-PERIMETER-001
// ndf: kind=contract level=L1 layer=scalar status=accepted
// A perimeter MUST count each side twice.
// NDF-END: PTO-PERIMETER-001
func Perimeter(width: integer, height: integer) => integer
begin
    return Double(width + height);
end;
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP107", "untraced-function", "warning")


def check(subject: Subject) -> Iterator[Diagnostic]:
    links = subject.links()
    help = "give its unit a contract, or call it from code that has one"
    for function in subject.written("function"):
        if not links.is_traced(function.symbol):
            message = f"`{function.name}` is linked to no contract"
            yield CODE.on_line(function.file, function.line, message, help)


RULE = Rule(CODE, check, needs_types=True)
