"""Where units have tests of their own, one has none.

A unit's own tests name its file as their `source`. The rule applies when at least nine units in
ten have one, or when `lint.house-style` is set.

## Reported

`specparse.toml`
```toml
[lint]
house-style = true
```

`adder.asl`
```asl
// PTO-UNIT: {"id":"PTO-ADDER"}
```

## Accepted

`add-test.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-ADD-001","source":"adder.asl"}
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP109", "untested-unit", "warning")


def check(subject: Subject) -> Iterator[Diagnostic]:
    units = subject.project.units
    tested = {test.source for test in subject.project.tests}
    untested = [unit for unit in units if unit.file not in tested]
    if subject.options.house_style or 10 * len(untested) <= len(units):
        for unit in untested:
            message = f"no test has unit `{unit.id}` as its source"
            yield CODE.on_line(unit.file, unit.line, message)


RULE = Rule(CODE, check)
