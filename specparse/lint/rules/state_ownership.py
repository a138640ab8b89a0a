"""A state's `owner` is not the unit of its file, or a variable belongs to two states.

Each variable has one family, and each family one unit that answers for it.

## Reported

`counter.asl`
```asl
// PTO-UNIT: {"id":"PTO-COUNTER"}
// PTO-STATE: {"id":"PTO-STATE-COUNTER","owner":"PTO-TIMER","members":["_Count"]}
var _Count: bits(8);
```

## Accepted

`counter.asl`
```asl
// PTO-UNIT: {"id":"PTO-COUNTER"}
// PTO-STATE: {"id":"PTO-STATE-COUNTER","owner":"PTO-COUNTER","members":["_Count"]}
var _Count: bits(8);
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP028", "state-ownership")


def check(subject: Subject) -> Iterator[Diagnostic]:
    units = subject.project.unit_ids()
    families: dict[tuple[str, str], str] = {}
    for state in subject.project.states:
        unit = units.get(state.file)
        if state.owner and state.owner != unit:
            message = f"the owner must be this file's unit, not `{state.owner}`"
            help = f"this file's unit is `{unit}`" if unit else "this file has no unit record"
            yield CODE.on_line(state.file, state.line, message, help)
        for member in state.members:
            first = families.setdefault((state.file, member), state.id)
            if first != state.id:
                message = f"`{member}` already belongs to `{first}`"
                yield CODE.on_line(state.file, state.line, message)


RULE = Rule(CODE, check)
