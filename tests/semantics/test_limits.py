"""Absurd programs are refused, and very long ones are checked and run."""

import pytest

from specparse.ir.walk import children
from specparse.semantics.specification import Specification
from tests.semantics.support import check_all, evaluate, outlined

SPIN = "pure func Spin() => integer begin while TRUE do pass; end; return 0; end;"
DIVE = "pure func Dive(n: integer) => integer begin return Dive(n + 1); end;"


@pytest.mark.parametrize(
    "text",
    [
        "let x = 2 ^ (2 ^ 60);",
        "let x = 1 << (2 ^ 40);",
        "var x: bits(2 ^ 40);",
        "let x = Ones{2 ^ (41 - 1)};",
        "let x = 5[0 +: 2 ^ 50];",
        "var x: array [[2 ^ 40]] of bit;",
        f"var x: {'array [[1]] of ' * 101} bit;",
        f"let x = {'(0, ' * 101} 0 {')' * 101};",
        f"{SPIN} constant x = Spin();",
        f"{DIVE} constant x = Dive(0);",
    ],
)
def test_too_large(text):
    file = outlined(text)
    assert {each.rule for each in check_all(Specification([file]), file)[0]} == {"too-large"}


def in_main(body):
    return f"func main() => integer begin {body} return 0; end;"


def depth(node):
    return 1 + max(map(depth, children(node)), default=0)


@pytest.mark.parametrize(
    ("op", "operand", "output"),
    [("+", "n", "3000"), ("&&", "n == 1", "TRUE"), ("::", "n[3:0]", "0x" + "1" * 3000)],
    ids=["sum", "conjunction", "concatenation"],
)
def test_a_long_chain_lowers_to_a_shallow_tree(op, operand, output):
    text = in_main(f"let n = 1; println {f' {op} '.join([operand] * 3000)};")
    assert evaluate(text).stdout == output + "\n"
    assert depth(Specification([outlined(text)]).function("main")) < 50


def test_thousands_of_arms():
    arms = " ".join(f"if n == {arm} then {2 * arm} else" for arm in range(2000))
    assert evaluate(in_main(f"let n = 1999; println {arms} 0;")).stdout == "3998\n"


def test_a_long_chain_of_later_constants():
    chain = "".join(f"constant C{n} = C{n + 1} + 1;" for n in range(1000))
    assert evaluate(in_main("println C0;") + chain + "constant C1000 = 0;").stdout == "1000\n"


@pytest.mark.parametrize(("start", "op"), [("N DIVRM 2", "+"), ("N + 1", "*")])
def test_bounds_that_double_with_each_line(start, op):
    lines = "".join(f"let a{n + 1} = a{n} {op} a{n};" for n in range(100))
    text = f"func f{{N}}(x: bits(N)) begin let a0 = {start}; {lines} end;"
    assert evaluate(text, execute=False).verdict == "ok"
