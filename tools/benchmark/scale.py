"""How time and memory grow from a generated specification of pto-spec's size to ten times that."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

from tools.benchmark import inputs
from tools.benchmark.measure import Command, Measured, Row

# These give the half a million tokens and the 3,352 tests that pto-spec has, near enough.
_UNITS = 840
_FUNCTIONS_A_UNIT = 6
_TESTS_A_UNIT = 4

_UNIT = """\
// PTO-UNIT: {record}
// NDF-BEGIN: BIG-RULE-{n}
// ndf: kind=contract level=L1 layer=core status=accepted
// Unit {n} MUST mix its operand into its cell.
// NDF-END: BIG-RULE-{n}
type Mode{n} of enumeration {{ Keep{n}, Flip{n} }};
var cell{n}: array [[16]] of bits(32);
"""
_FUNCTION = """
func Mix{n}_{f}(x: bits(32), mode: Mode{n}) => bits(32)
begin
    var y = x + {constant};
    if mode == Flip{n} && UInt(x[3:0]) > {threshold} then y = NOT y; end;
    cell{n}[[UInt(y[3:0])]] = LSL(y, {shift});
    if y[7:0] == '00000001' then y = {callee}; end;
    return y;
end;
"""
_TEST = """\
// PTO-TEST: {record}
func main() => integer
begin
    let y = Mix{n}_{f}(Zeros{{32}} + {t}, Keep{n});
    assert y != Ones{{32}};
    return 0;
end;
"""


def scale_rows(scratch: Path) -> Iterator[Row]:
    small, large = (_timings(scratch, factor) for factor in (1, 10))
    for work, one in small.items():
        ten = large[work]
        sizes = (f"{each.time}, {each.memory}" for each in (one, ten))
        yield (
            work,
            *sizes,
            f"{ten.seconds / one.seconds:.1f}",
            f"{ten.megabytes / one.megabytes:.1f}",
        )


def _timings(scratch: Path, factor: int) -> dict[str, Measured]:
    project = Command(write_specification(scratch / f"big{factor}", _UNITS * factor), scratch)
    inputs.let_settle()
    timings = {"`check`, empty cache": project.cold("check")}
    inputs.edit_function(project.folder, "Mix5_0")
    timings["`check` after an edit"] = project.warm("check")
    for command in ("build", "test"):
        timings[f"`{command}`, empty cache"] = project.cold(command)
    return timings


def write_specification(folder: Path, units: int) -> Path:
    (folder / "tests").mkdir(parents=True)
    chance = random.Random(units)
    for n in range(units):
        below = chance.randrange(n) if n else None
        (folder / f"unit{n}.asl").write_text(_unit(n, below, chance))
        for t in range(_TESTS_A_UNIT):
            (folder / f"tests/case{n}-{t}.asl").write_text(_test(n, t))
    return folder


def _unit(n: int, below: int | None, chance: random.Random) -> str:
    needs = [] if below is None else [f"BIG-{below}"]
    record = {
        "id": f"BIG-{n}",
        "surface": "core",
        "classification": [f"unit{n}"],
        "depends_on": needs,
    }
    functions = (
        _FUNCTION.format(
            n=n,
            f=f,
            constant=chance.getrandbits(24),
            threshold=chance.randrange(16),
            shift=chance.randrange(32),
            callee="x" if below is None else f"Mix{below}_{f}(y, Flip{below})",
        )
        for f in range(_FUNCTIONS_A_UNIT)
    )
    return _UNIT.format(record=json.dumps(record), n=n) + "".join(functions)


def _test(n: int, t: int) -> str:
    record = {
        "id": f"BIG-TEST-{n}-{t}",
        "source": f"unit{n}.asl",
        "requirements": [f"BIG-RULE-{n}"],
        "kind": "execution",
        "summary": f"Operand {t} is mixed into unit {n}.",
        "pass_condition": "The result is not all ones.",
        "related_sources": [],
    }
    return _TEST.format(record=json.dumps(record), n=n, f=t % _FUNCTIONS_A_UNIT, t=t)
