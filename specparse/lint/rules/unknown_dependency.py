"""`depends_on` names an ID that does not exist.

A unit depends on units and on `generated:NAME` nodes; a state depends on states. The usual cause
is a misspelling, or a file that was renamed or never added.

## Reported

`adder.asl`
```asl
// PTO-UNIT: {"id":"PTO-ADDER","depends_on":["PTO-TYPES"]}
```

## Accepted

`types.asl`
```asl
// PTO-UNIT: {"id":"PTO-TYPES","depends_on":[]}
```
"""

from specparse.lint.rule import Rule
from specparse.project.codes import UNKNOWN_DEPENDENCY

RULE = Rule(UNKNOWN_DEPENDENCY)
