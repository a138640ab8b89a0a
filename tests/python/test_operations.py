"""Operators, with the checks that bounds remove, agree with the evaluator on every small input."""

import itertools

import pytest

from specparse.ir.evaluator import EvaluationError, Evaluator
from specparse.values.errors import AslError
from tests.python.support import MODES, checked, machine_of

INTEGERS = [
    *("a + b", "a - b", "a * b", "-a", "a DIV b", "a DIV 2", "a DIVRM b", "a DIVRM 4", "a MOD b"),
    *("a MOD 4", "a ^ b", "2 ^ b", "a << b", "a >> b", "Abs(a)", "Max(a, b)", "FloorLog2(a)"),
    *("a as integer{0..2}", "a as integer{-1, 2}", "a as integer{-3..-2, 1..2}", "a[b]"),
    *("(a DIVRM 2) as integer{-1..1}", "(a * b) as integer{-8..8}", "(a >> 1) as integer{0..1}"),
    "if a < b then (b - a) as integer{1..3} else (a - b) as integer{1..9}",
    "if a >= 0 && b > a then b DIVRM a else a MOD (0 - b)",
    "if a == 1 || a == 2 || a == -3 then 1 else 0",
]
BITS = [
    *("x + y", "x - y", "x + a", "x - a", "NOT x", "x AND y", "x OR y", "x XOR y"),
    *("x :: y", "'01' :: x", "x[a]", "x[a +: 2]", "x[a +: 0]", "x[2:1]", "SInt(x)", "UInt(x)"),
    *("LSL(x, a)", "LSR(x, a)", "ASR(x, a)", "ROR(x, a)", "SignExtend{7}(x)", "ZeroExtend{7}(x)"),
    *("Replicate{9}(x)", "BitCount(x)", "HighestSetBit(x)", "LowestSetBit(x)", "x IN {'1x0'}"),
    *("Put{3}(x, a, y[0])", "Put{3}(x, a, '1')", "Put{3}(x, 1, y[0])", "Put{3}(x, a, '0')"),
    *("Put{2003}(Zeros{2000} :: x, a, y[0])[2:0]", "(x :: Ones{2000})[1999 + a]"),
]
REALS = [
    *("p + q", "p - q", "p * q", "p / q", "-p", "p ^ a", "2.0 ^ a", "Abs(p)", "p / 0.0"),
    *("p < q", "p <= q", "p == q", "p != q", "p > 0.0", "p >= 0.5", "1.0 > p", "p + q > p * q"),
    *("RoundDown(p)", "RoundUp(p)", "RoundTowardsZero(p * q)", "ILog2(p)"),
]
PUT = """
pure func Put{N}(x: bits(N), at: integer, y: bits(1)) => bits(N)
begin var result = x; result[at] = y; return result; end;
"""


def outcome(call, failure):
    try:
        return call()
    except failure:
        return "fails"


def compare(params, prologue, expression, inputs):
    text = f"{PUT}func F({params}) begin {prologue} print {expression}; end;"
    specification, _ = checked(text)
    expected, found = [], []
    evaluator = Evaluator(specification, write=expected.append)
    machines = [machine_of(specification, options, found.append) for options in MODES[:2]]
    for args, running in itertools.product(inputs, machines):
        expected.clear()
        found.clear()
        fails = outcome(lambda: evaluator.call("F", args), EvaluationError) == "fails"  # noqa: B023
        assert (outcome(lambda: running.call("F", args), AslError) == "fails") == fails, args  # noqa: B023
        assert found == expected, args


@pytest.mark.parametrize("expression", INTEGERS)
@pytest.mark.parametrize(("type", "low"), [("integer", -3), ("integer{-3..4}", -3)])
def test_integers(expression, type, low):
    # The checker refuses some of these on bounded operands, so only the back end sees the bounds.
    prologue = "let a: integer = i; let b: integer = j;"
    inputs = itertools.product(range(low, 5), repeat=2)
    compare(f"i: {type}, j: {type}", prologue, expression, list(inputs))


@pytest.mark.parametrize("expression", BITS)
@pytest.mark.parametrize(("low", "high"), [(-1, 4), (0, 1)])
def test_bitvectors(expression, low, high):
    inputs = itertools.product(range(8), (0, 5, 6), range(low, high + 1))
    params = f"x: bits(3), y: bits(3), i: integer{{{low}..{high}}}"
    compare(params, "let a: integer = i;", expression, list(inputs))


@pytest.mark.parametrize("expression", REALS)
def test_reals(expression):
    prologue = "let p = Real(a) / 2.0; let q = Real(b) / -6.0;"
    compare(
        "a: integer, b: integer",
        prologue,
        expression,
        list(itertools.product(range(-3, 4), repeat=2)),
    )
