"""Text of a few lines whose meaning doubles at each step is refused, not expanded."""

import pytest

from tests.projects import specparse, write

STEPS = range(1, 41)
SLICES = "x"
for _ in STEPS:
    SLICES = f"x[0:UInt({SLICES})]"

DOUBLING = {
    "tuple values": (
        "",
        "let t0 = 1;" + "".join(f"let t{n} = (t{n - 1}, t{n - 1});" for n in STEPS),
    ),
    "tuple types": (
        "type T0 of bit;" + "".join(f"type T{n} of (T{n - 1}, T{n - 1});" for n in STEPS),
        "var t: T40;",
    ),
    "record types": (
        "type T0 of bit;"
        + "".join(f"type T{n} of record {{ a: T{n - 1}, b: T{n - 1} }};" for n in STEPS),
        "var t: T40;",
    ),
    "slice bounds": ("", f"let x = '0'; println {SLICES};"),
    "squares": (
        "constant c0: integer = 3;"
        + "".join(f"constant c{n}: integer = c{n - 1} * c{n - 1};" for n in STEPS),
        "println c40;",
    ),
}


@pytest.mark.parametrize("name", DOUBLING)
def test_doubling_reaches_a_limit(tmp_path, name):
    declarations, statements = DOUBLING[name]
    main = f"func main() => integer begin {statements} return 0; end;"
    write(tmp_path, {"p.asl": f"{declarations}\n{main}\n"})
    result = specparse("run", "p.asl", cwd=tmp_path)
    assert result.returncode == 1
    assert "limit" in result.stderr
    assert "Traceback" not in result.stderr
