"""A field has a value outside its vocabulary.

| Field | Values |
|---|---|
| Clause `kind` | intent, contract, mechanism, executable |
| Clause `status` | open, accepted |
| Clause `layer` | Any, unless `layers` is set, or `domains` in `ndf.yaml` |
| Unit `surface` | Any, unless `lint.surfaces` is set |
| Instruction `engine` | VEC, TLSU, CUBE or SFU on the `tile` surface, and none elsewhere |
| State `scope` | pe, bundle, core, memory-agent, acr, system |
| State `classification` | Lower-case words joined by `-` |
| Test `kind` | execution, boundary, fault, atomicity, ordering, state-transition |
| | decode-positive, decode-negative, static-invariant |

## Reported

`add-test.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-ADD-001","kind":"smoke"}
```

## Accepted

`add-test.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-ADD-001","kind":"execution"}
```
"""

import re
from collections.abc import Collection, Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.lint.vocabulary import ENGINES, LEVELS, SCOPES, STATUSES, TEST_KINDS
from specparse.project.model import Project
from specparse.source.diagnostics import Code, Diagnostic, suggest

CODE = Code("SP022", "unknown-value")

_Use = tuple[str, int, str, str, Collection[str]]
"""A file, a line, the field, its value, and the values allowed; none means any."""


def check(subject: Subject) -> Iterator[Diagnostic]:
    project = subject.project
    for file, line, field, value, allowed in _uses(project):
        if value and allowed and value not in allowed:
            help = suggest(value, allowed) or "use one of " + ", ".join(allowed)
            yield CODE.on_line(file, line, f"unknown {field} `{value}`", help)
    for state in project.states:
        for word in state.classification:
            if not re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", word):
                message = f"a state's classification is in lower case, unlike `{word}`"
                yield CODE.on_line(state.file, state.line, message)
    on_tile = {unit.file for unit in project.units if unit.surface == "tile"}
    for instruction in project.instructions:
        if bool(instruction.engine) != (instruction.file in on_tile):
            message = "tile instructions, and no others, must have an `engine`"
            yield CODE.on_line(instruction.file, instruction.line, message)


def _uses(project: Project) -> Iterator[_Use]:
    for clause in project.contracts:
        if line := clause.attributes_line:
            yield clause.file, line, "kind", clause.kind, LEVELS
            yield clause.file, line, "status", clause.status, STATUSES
            yield clause.file, line, "layer", clause.layer, project.settings.layers
    for unit in project.units:
        yield unit.file, unit.line, "surface", unit.surface, project.settings.lint.surfaces
    for instruction in project.instructions:
        yield instruction.file, instruction.line, "engine", instruction.engine, ENGINES
    for state in project.states:
        yield state.file, state.line, "scope", state.scope, SCOPES
    for test in project.tests:
        if test.kind not in TEST_KINDS:
            yield test.file, test.line, "test kind", test.kind, TEST_KINDS


RULE = Rule(CODE, check)
