"""A unit depends on a generated node whose ASL has not been written.

Another tool writes the ASL of `generated:NAME`, by default to `build/NAME.asl`. Without it there
is no whole program, so this is always an error, and names and types are not checked.

## Reported

`cpu.asl`
```asl
// PTO-UNIT: {"id":"PTO-CPU","depends_on":["generated:decoders"]}
```

## Accepted

`build/decoders.asl`
```asl
constant FORM_COUNT = 2;
```
"""

from specparse.lint.rule import Rule
from specparse.project.codes import MISSING_GENERATED

RULE = Rule(MISSING_GENERATED)
