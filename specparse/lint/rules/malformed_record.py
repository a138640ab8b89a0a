"""A record cannot be read, or is only nearly right.

A misspelt record that passed for a comment would drop a unit or a test without a word. Reported:
a tag in the wrong case or with no colon, invalid JSON, a value of the wrong type, a missing or
invalid `id`, a second record where a file takes one, and a test file with no `PTO-TEST` record.

## Reported

`adder.asl`
```asl
// pto-unit {"id":"PTO-ADDER"}
```

## Accepted

`adder.asl`
```asl
// PTO-UNIT: {"id":"PTO-ADDER"}
```
"""

from specparse.lint.rule import Rule
from specparse.syntax.records_ast import MALFORMED_RECORD

RULE = Rule(MALFORMED_RECORD)
