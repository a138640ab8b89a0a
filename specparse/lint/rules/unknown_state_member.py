"""A state record lists a member that is not a global `var` of the same file.

The record would describe state that the model does not have, or has somewhere else.

## Reported

`counter.asl`
```asl
// PTO-STATE: {"id":"PTO-STATE-COUNTER","members":["_Total"]}
var _Count: bits(8);
```

## Accepted

`counter.asl`
```asl
// PTO-STATE: {"id":"PTO-STATE-COUNTER","members":["_Count"]}
var _Count: bits(8);
```
"""

from collections.abc import Iterator

from specparse.lint.programs import readable_source
from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic, suggest
from specparse.syntax.outline import outline

CODE = Code("SP027", "unknown-state-member")


def check(subject: Subject) -> Iterator[Diagnostic]:
    states = subject.project.states
    variables = subject.scan(sorted({state.file for state in states}), _variables)
    for state in states:
        for member in state.members:
            if member not in variables[state.file]:
                message = f"state member `{member}` is not a global var of this file"
                help = suggest(member, variables[state.file])
                yield CODE.on_line(state.file, state.line, message, help)


def _variables(path: str, data: bytes) -> list[str]:
    declarations = outline(readable_source(path, data))
    return [name for found in declarations if found.kind == "var" for name in found.names]


RULE = Rule(CODE, check)
