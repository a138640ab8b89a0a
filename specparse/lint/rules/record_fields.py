"""A record or an `ndf:` line lacks a field, has an unknown one, or lists something twice.

A misspelt field would otherwise say nothing. Unit and instruction records may carry more fields
than they need; state and test records and `ndf:` lines may not.

## Reported

`adder.asl`
```asl
// PTO-UNIT: {"id":"PTO-ADDER","surface":"scalar","classification":["adder"],"depends":[]}
```

## Accepted

`adder.asl`
```asl
// PTO-UNIT: {"id":"PTO-ADDER","surface":"scalar","classification":["adder"],"depends_on":[]}
```
"""

from specparse.lint.rule import Rule
from specparse.project.codes import RECORD_FIELDS

RULE = Rule(RECORD_FIELDS)
