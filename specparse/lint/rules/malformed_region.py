"""An NDF clause or a DOC region is not opened, closed or filled as it must be.

Reported: a BEGIN with no END or the reverse, names that differ, nesting, a DOC name used twice in
a file, a misspelt tag, and a clause with an invalid ID, no text, a line that is not a comment, or
other than one `ndf:` line.

## Reported

`adder.asl`
```asl
// NDF-BEGIN: PTO-ADD-001
// ndf: kind=contract level=L1 layer=scalar status=accepted
// The sum MUST wrap.
// NDF-END: PTO-ADD-002
```

## Accepted

`adder.asl`
```asl
// NDF-BEGIN: PTO-ADD-001
// ndf: kind=contract level=L1 layer=scalar status=accepted
// The sum MUST wrap.
// NDF-END: PTO-ADD-001
```
"""

from specparse.lint.rule import Rule
from specparse.syntax.records_ast import MALFORMED_REGION

RULE = Rule(MALFORMED_REGION)
