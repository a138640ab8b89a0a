"""Units, or states, depend on each other in a ring.

No order can then put each after what it depends on. Every record on a shortest ring is reported,
since any of them may hold the mistake. Functions may still call each other across units.

## Reported

`adder.asl`
```asl
// PTO-UNIT: {"id":"PTO-ADDER","depends_on":["PTO-TYPES"]}
```

`types.asl`
```asl
// PTO-UNIT: {"id":"PTO-TYPES","depends_on":["PTO-ADDER"]}
```

## Accepted

`types.asl`
```asl
// PTO-UNIT: {"id":"PTO-TYPES","depends_on":[]}
```
"""

from specparse.lint.rule import Rule
from specparse.project.codes import DEPENDENCY_CYCLE

RULE = Rule(DEPENDENCY_CYCLE)
