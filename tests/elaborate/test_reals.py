"""Exact reals: the right values, from little hardware."""

import pytest

from specparse.verilog.netlist.nodes import Kind
from tests.elaborate.harness import agrees, count

DECODE = """
    func Decode(code: bits(6)) => real
    begin
        let exponent = UInt(code[4:2]);
        let fraction = Real(UInt(code[1:0])) / 4.0;
        let size = if exponent == 0 then fraction * 0.25
            else (1.0 + fraction) * 2.0 ^ (exponent - 3);
        return if code[5] == '1' then -size else size;
    end;
"""

NUMBERS = [
    "RoundDown(x)",
    "RoundUp(x)",
    "RoundTowardsZero(x * y)",
    "RoundDown((x + y) * 64.0)",
    "RoundDown((x - y) + 0.3)",
    "RoundDown(x + 0.5) + RoundDown(y - 2.375) + RoundDown(x * y + Real(SInt(q)) * 2.0)",
    "RoundUp(x / 3.0)",
    "RoundDown((x * 100.0) / y)",
    "RoundDown(8.0 * (x / y + y / 7.0))",
    "RoundDown(x ^ 3)",
    "RoundDown(x ^ (UInt(q[1:0]) - 2))",
    "RoundDown(Real(SInt(p)) / 8.0) + RoundUp(Real(SInt(q)) / 8.0)",
    "RoundUp(Real(SInt(p)) * 2.0 ^ SInt(q))",
    "RoundDown(10.0 * Max(x, y)) + RoundDown(Min(x, 0.75))",
    "RoundDown(16.0 * Abs(x - y))",
    "ILog2(x)",
    "ILog2(x + y)",
    "ILog2(x / y)",
    "RoundDown(Abs(x * y) / 2.0 ^ (ILog2(x * y) - 2))",
    "RoundDown(SqrtRounded(x, 4) * 64.0)",
    "RoundDown(4.0 * (if x < y then x - 1.5 else 2.25 - x))",
    "RoundDown(if x > 0.0 then x else 0.0)",
]

TESTS = [
    "x < y",
    "x == y",
    "x >= 2.0",
    "x > 2.0",
    "x <= -0.375",
    "x * y < 0.1",
    "x + y == 0.0",
    "x + y < x * y",
    "x / y >= 1.5",
    "x - Real(RoundDown(x)) == 0.5",
    "x - Real(RoundDown(x)) > 0.25",
    "Real(RoundUp(x * y)) != x * y",
    "Abs(x - 1.25) < Abs(x - Real(SInt(q)) / 4.0)",
    "x < 1.25 && x > 0.0625 && x != 0.875",
]


def on_floats(result, expression):
    return f"""{DECODE}
        func F(p: bits(6), q: bits(6)) => {result}
        begin
            let x = Decode(p);
            let y = Decode(q);
            return {expression};
        end;"""


@pytest.mark.parametrize("expression", NUMBERS)
def test_arithmetic(expression):
    agrees(on_floats("integer", expression))


@pytest.mark.parametrize("expression", TESTS)
def test_comparisons(expression):
    agrees(on_floats("boolean", expression))


def rounding(normalise):
    return f"""
        func F(v: bits(40), e: bits(11)) => (integer, integer)
        begin
            let x = Real(SInt(v)) * 2.0 ^ SInt(e);
            if x == 0.0 then return (0, 0); end;
            var size = if x < 0.0 then -x else x;
            var exponent: integer = 0;
            {normalise}
            let scaled = size * 256.0;
            let lower = RoundDown(scaled);
            let rest = scaled - Real(lower);
            let up = rest > 0.5 || (rest == 0.5 && lower MOD 2 == 1);
            return (exponent, if up then lower + 1 else lower);
        end;"""


@pytest.mark.parametrize(
    "normalise",
    [
        "exponent = ILog2(size); size = size / 2.0 ^ exponent;",
        "exponent = Max(ILog2(size), -14); size = size * 2.0 ^ -exponent;",
        """while size >= 2.0 do size = size / 2.0; exponent = exponent + 1; end;
           while size < 1.0 do size = size * 2.0; exponent = exponent - 1; end;""",
    ],
)
def test_rounding_takes_one_leading_one_count_and_no_wide_wire(normalise):
    netlist = agrees(rounding(normalise), samples=100)
    assert count(netlist, Kind.BIT_LENGTH) == 1
    assert max(node.width for node in netlist.nodes) <= 52
    assert netlist.outputs[1][0].width == 10


@pytest.mark.parametrize("test", ["Real(RoundUp(x)) == x", "x != Real(RoundDown(x))"])
def test_exactness_is_read_from_the_sticky_bit(test):
    netlist = agrees(on_floats("boolean", test))
    compared = [node.args[0] for node in netlist.nodes if node.kind in (Kind.EQ, Kind.LT)]
    assert compared[-1].width <= 4


def test_a_sum_is_aligned_only_over_the_difference_of_its_exponents():
    netlist = agrees("""
        func F(a: bits(8), b: bits(8), i: bits(3), j: bits(3), e: bits(12)) => integer
        begin
            let scale = 2.0 ^ SInt(e);
            return ILog2(scale * Real(UInt(a)) * 2.0 ^ UInt(i)
                + scale * Real(UInt(b)) * 2.0 ^ UInt(j));
        end;""")
    assert max(node.width for node in netlist.nodes) <= 16


def test_a_search_over_constant_candidates_shares_its_shifter():
    netlist = agrees(
        f"""{DECODE}
        func Apart(a: real, b: real) => real
        begin
            return if a >= b then a - b else b - a;
        end;

        func F(v: bits(8), e: bits(9)) => integer
        begin
            let target = Real(UInt(v)) * 2.0 ^ SInt(e);
            var best: integer = 0;
            var nearest = 100.0;
            for code = 1 to 31 do
                let candidate = Decode(code[5:0]);
                if Apart(candidate, target) < Apart(nearest, target) then
                    best = code;
                    nearest = candidate;
                end;
            end;
            return best;
        end;""",
        samples=60,
    )
    assert count(netlist, Kind.MUL) == 0
    assert max(node.width for node in netlist.nodes) < 100


def rounded_sum(total, after="0"):
    """Rounds to three bits after the leading one. The operands' exponents are up to 31 apart."""
    return f"""
        func Decode(code: bits(9)) => real
        begin
            let exponent = UInt(code[7:3]);
            let significand = UInt(code[2:0]) + (if exponent == 0 then 0 else 8);
            let size = Real(significand) * 2.0 ^ Max(exponent, 1);
            return if code[8] == '1' then -size else size;
        end;

        func F(p: bits(9), q: bits(9), near: bits(3))
            => (integer, integer, boolean, boolean, integer)
        begin
            let x = Decode(p);
            let y = Decode(if near == '000' then q
                else q[8] :: (p[7:3] + UInt(near) + -1) :: q[2:0]);
            let sum = {total};
            if sum == 0.0 then return (0, 0, FALSE, FALSE, 0); end;
            let scaled = sum * 2.0 ^ (3 - ILog2(sum));
            let rest = scaled - Real(RoundDown(scaled));
            return (ILog2(sum), RoundDown(scaled), rest >= 0.5, rest IN {{0.0, 0.5}}, {after});
        end;"""


@pytest.mark.parametrize(
    ("total", "widest"),
    [
        ("x + y", 12),
        ("Abs(x - y)", 12),
        ("x * Real(SInt(q[2:0])) + y", 22),
        ("Real(SInt(p[3:0])) * 2.0 ^ UInt(p[8:4]) - y", 18),
        ("if p[0] == '1' then x + y else x * y", 20),
    ],
)
def test_a_sum_that_is_only_rounded_keeps_a_sticky_bit_for_its_low_digits(total, widest):
    netlist = agrees(rounded_sum(total), samples=600)
    assert max(node.width for node in netlist.nodes if node.kind is Kind.ADD) <= widest


@pytest.mark.parametrize(
    "after",
    [
        "RoundDown(sum)",
        "RoundDown(scaled * 4096.0)",
        "RoundDown(scaled * 3.0)",
        "RoundDown(64.0 / scaled)",
        "RoundUp(scaled ^ 2)",
        "if sum - x == y then 1 else 0",
        "if sum > x then 1 else 0",
        "if rest < 0.001 then 1 else 0",
    ],
)
def test_a_sum_keeps_every_digit_that_is_read(after):
    agrees(rounded_sum("x + y", after))
