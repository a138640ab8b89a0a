"""Two units, two tests, or two contracts or states have the same ID.

A link to that ID could mean either. Each holder is reported, since either may be the copy.

## Reported

`adder.asl`
```asl
// PTO-UNIT: {"id":"PTO-ADDER"}
```

`shifter.asl`
```asl
// PTO-UNIT: {"id":"PTO-ADDER"}
```

## Accepted

`shifter.asl`
```asl
// PTO-UNIT: {"id":"PTO-SHIFTER"}
```
"""

from specparse.lint.rule import Rule
from specparse.project.codes import DUPLICATE_ID

RULE = Rule(DUPLICATE_ID)
