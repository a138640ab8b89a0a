"""A generated node is older than one of its inputs.

The model would be built from out-of-date code. The rule needs `inputs` in the node's table in
`specparse.toml`, and compares modification times. Files are written in the order shown here.

## Reported

`specparse.toml`
```toml
[generated.decoders]
inputs = ["catalog/*.json"]
command = "make build/decoders.asl"
```

`cpu.asl`
```asl
// PTO-UNIT: {"id":"PTO-CPU","depends_on":["generated:decoders"]}
```

`build/decoders.asl`
```asl
constant FORM_COUNT = 1;
```

`catalog/forms.json`
```json
["add", "sub"]
```

## Accepted

`build/decoders.asl`
```asl
constant FORM_COUNT = 2;
```
"""

from specparse.lint.rule import Rule
from specparse.project.codes import STALE_GENERATED

RULE = Rule(STALE_GENERATED)
