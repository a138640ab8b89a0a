"""Run beside the package `pto`: prints the seconds that a call takes, then each vector's result."""

import json
import sys
import timeit
from importlib import import_module
from pathlib import Path
from typing import Any

sys.path.insert(0, ".")
pto = import_module("pto")


def python_value(value: Any) -> Any:
    if isinstance(value, dict):
        return pto.NumericExecutionControl(**{k: python_value(v) for k, v in value.items()})
    if isinstance(value, str):
        return int(value, 16) if value.startswith("0x") else getattr(pto, value)
    return value


vectors, name = sys.argv[1:]
records = [json.loads(line) for line in Path(vectors).read_text().splitlines()]
calls = [list(map(python_value, r["args"].values())) for r in records if r["function"] == name]
function = getattr(pto.Model(), name)
results = [function(*args) for args in calls]
passes = sorted(timeit.repeat(lambda: [function(*args) for args in calls], number=1, repeat=9))
print(passes[4] / len(calls))
for word, flags in results:
    print(word, flags)
