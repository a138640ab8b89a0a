"""In a tree laid out by surface, a unit's record disagrees with its path.

There a unit lives at `BASE/SURFACE/CLASSIFICATION.asl`, and an instruction at
`BASE/SURFACE/CLASSIFICATION/MNEMONIC.asl`. A tree counts as laid out so when at least half of its
units are; other trees are left alone.

## Reported

`asl/scalar/adder.asl`
```asl
// PTO-UNIT: {"id":"PTO-ADDER","surface":"scalar","classification":["adder"]}
```

`asl/tile/model/state.asl`
```asl
// PTO-UNIT: {"id":"PTO-TILES","surface":"block","classification":["state"]}
```

## Accepted

`asl/tile/model/state.asl`
```asl
// PTO-UNIT: {"id":"PTO-TILES","surface":"tile","classification":["model","state"]}
```
"""

import re
from collections.abc import Iterator

from specparse.lint.layout import classified_path
from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.project.model import Unit
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP030", "path-mismatch")
_NOT_IN_NAMES = re.compile(r"[^A-Za-z0-9._-]+")


def check(subject: Subject) -> Iterator[Diagnostic]:
    if subject.layout:
        mnemonics = {found.file: found.mnemonic for found in subject.project.instructions}
        for unit in subject.project.units:
            for message in _disagreements(unit, mnemonics.get(unit.file, ""), subject.layout.base):
                yield CODE.on_line(unit.file, unit.line, message, "change the record or the path")


def _disagreements(unit: Unit, mnemonic: str, base: str) -> Iterator[str]:
    if not unit.file.startswith(base):
        return  # Another source folder may have a layout of its own.
    path = classified_path(unit.file, bool(mnemonic))
    surface, *classification = path[len(base) :].split("/")
    if unit.surface and unit.surface != surface:
        yield f"the path says surface `{surface}`, but the record says `{unit.surface}`"
    if list(unit.classification) != classification:
        found, expected = "/".join(unit.classification), "/".join(classification)
        yield f"the `classification` is [{found}], but the path says [{expected}]"
    name = _NOT_IN_NAMES.sub("_", mnemonic).strip("_") + ".asl"
    if mnemonic and unit.file.rpartition("/")[2] != name:
        yield f"the file of mnemonic `{mnemonic}` must be called {name}"


RULE = Rule(CODE, check)
