"""A unit uses names from a unit that its `depends_on` does not reach.

Names resolve over the whole program, so the code still compiles, but the unit graph then misleads
its readers. A dependency of a dependency counts. There is one finding for each unit.

## Reported

`types.asl`
```asl
// PTO-UNIT: {"id":"PTO-TYPES","depends_on":[]}
type Word of bits(32);
```

`counter.asl`
```asl
// PTO-UNIT: {"id":"PTO-COUNTER","depends_on":[]}
var _Count: Word;
```

## Accepted

`counter.asl`
```asl
// PTO-UNIT: {"id":"PTO-COUNTER","depends_on":["PTO-TYPES"]}
var _Count: Word;
```
"""

from collections import defaultdict
from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.project.model import Project
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP103", "undeclared-dependency", "warning")
_UNITS_NAMED = 3


def check(subject: Subject) -> Iterator[Diagnostic]:
    project = subject.project
    if any(found.rule == "dependency-cycle" for found in project.diagnostics):
        return
    ids = project.unit_ids()
    bits = {id: 1 << position for position, id in enumerate(ids.values())}
    reach = _reach(project, bits)
    homes: dict[str, str] = {}
    uses: dict[str, set[str]] = defaultdict(set)
    for summary in subject.summaries:
        uses[summary.file].update(summary.uses)
        # A caller depends on an `impdef`, not on whatever takes its place.
        if summary.file in ids and (summary.replaced or summary.symbol not in homes):
            homes[summary.symbol] = ids[summary.file]
    for unit in project.units:
        used, reached = uses[unit.file], reach[unit.id]
        missing = [id for id in set(map(homes.get, used)) if id and not reached & bits[id]]
        if missing:
            missing.sort()
            example = min(symbol for symbol in used if homes.get(symbol) == missing[0])
            message = f"`{unit.id}` uses but does not depend on {_listed(missing)}"
            help = f"for example it names `{example}`; extend `depends_on`"
            yield CODE.on_line(unit.file, unit.line, message, help)


def _reach(project: Project, bits: dict[str, int]) -> dict[str, int]:
    """For each unit, the bits of itself and of all that it depends on. Units come in order."""
    reach = dict(bits)
    for unit in project.units:
        for dependency in unit.depends_on:
            reach[unit.id] |= reach.get(dependency, 0)
    return reach


def _listed(ids: list[str]) -> str:
    more = len(ids) - _UNITS_NAMED
    return ", ".join(ids[:_UNITS_NAMED]) + (f" and {more} more" if more > 0 else "")


RULE = Rule(CODE, check, needs_types=True)
