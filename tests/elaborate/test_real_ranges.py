"""Reals as architecture manuals write them get wires no wider than the numbers need."""

import pytest

from specparse.verilog.netlist.nodes import Kind
from tests.elaborate.harness import agrees, ports

HELPERS = """
    type Class of enumeration { Zero, Finite, Infinite, NaN };

    func Value(code: bits(10)) => real
    begin
        let exponent = UInt(code[8:2]);
        let significand = UInt(code[1:0]) + (if exponent == 0 then 0 else 4);
        let size = Real(significand) * 2.0 ^ (Max(exponent, 1) - 65);
        return if code[9] == '1' then -size else size;
    end;

    func Unpack(code: bits(10)) => (Class, real)
    begin
        if IsZero(code[8:0]) then return (Zero, 0.0); end;
        if !IsOnes(code[8:2]) then return (Finite, Value(code)); end;
        if code[1] == '1' then return (NaN, 0.0); end;
        return (Infinite, (if code[9] == '1' then -1.0 else 1.0) * 2.0 ^ 100000);
    end;

    func Round(x: real) => integer
    begin
        if x == 0.0 then return 0; end;
        let size = if x < 0.0 then -x else x;
        let exponent = ILog2(size);
        let scaled = size * 2.0 ^ (2 - exponent);
        var error = scaled - Real(RoundDown(scaled));
        if exponent > 40 then error = 1.0; end;
        return 16 * exponent + 2 * RoundDown(scaled) + (if error != 0.0 then 1 else 0);
    end;
"""


def function(body):
    return f"""{HELPERS}
        func F(p: bits(10), q: bits(10)) => integer
        begin
            let x = Value(p);
            let y = Value(q);
            {body}
        end;"""


def widest(netlist):
    return max(node.width for node in netlist.nodes)


NARROW = {
    "an infinity that its two signs rule out": """
        let (class, a) = Unpack(p);
        if class == Infinite && p[9] == '0' then return 1;
        elsif class == Infinite && p[9] == '1' then return -1;
        end;
        return Round(a + y);""",
    "an infinity that is only compared": """
        let (-, a) = Unpack(p);
        let (-, b) = Unpack(q);
        return if a < b then 1 else if Abs(a) > 3.0 then 2 else 3;""",
    "an error that is overwritten": "return Round(x + y);",
    "the magnitude of a sum with a constant": "return Round(3.0 + x * y);",
    "a square root": "return Round(SqrtRounded(Abs(x), 5));",
    "the first digits of a fraction": """
        if Abs(x) > 100.0 then return 0; end;
        return RoundDown((x - Real(RoundDown(x))) * 64.0) ^ 4;""",
    "repeated squaring": """
        if x <= 0.0 then return 0; end;
        var near = x / 2.0 ^ ILog2(x);
        for step = 1 to 8 do
            near = Real(RoundDown(near * near * 256.0)) / 256.0;
            if near >= 2.0 then near = near / 2.0; end;
        end;
        return RoundDown(near * 256.0);""",
    "a series of constant fractions": """
        var sum = 0.0;
        for k = 1 to 12 do sum = sum + Real(UInt(p) MOD (k + 2)) / Real(15 * (1 + k MOD 3)); end;
        return RoundDown(sum);""",
    "the nearest of some constants": """
        var best = 0.0;
        for k = 1 to 6 do
            if Abs(x - Real(k)) < Abs(x - best) then best = Real(k); end;
        end;
        return RoundDown(best);""",
}


@pytest.mark.parametrize("body", NARROW.values(), ids=NARROW)
def test_no_wire_spans_the_range_of_exponents(body):
    assert widest(agrees(function(body), samples=200)) < 48


@pytest.mark.parametrize(
    ("body", "bits"),
    [
        ("if x >= 100.0 || x < -100.0 then return 0; end; return RoundDown(x);", 9),
        ("if x <= 0.0 || 1.0 < x then return 0; end; return RoundDown(x * 16.0);", 6),
        ("assert Abs(y) < 8.0; return RoundDown(y);", 5),
        ("return RoundDown(Max(-100.0, Min(x, 100.0)));", 9),
    ],
)
def test_comparisons_with_constants_bound_a_rounding(body, bits):
    assert ports(agrees(function(body)))["result"][0] <= bits


def test_a_bound_on_one_side_leaves_the_other_whole():
    netlist = agrees(function("if x > 100.0 then return 0; end; return RoundDown(x);"))
    assert ports(netlist)["result"][0] > 64


@pytest.mark.parametrize("condition", ["TRUE", "q[k] == '1'"])
def test_a_running_sum_spans_the_exponents_once(condition):
    body = f"""
        var sum = x;
        for k = 1 to 5 do
            if {condition} then sum = sum + Value(ROR(p, k) XOR q); end;
        end;
        return Round(sum);"""
    netlist = agrees(function(body), samples=100)
    normalised = (node.args[0] for node in netlist.nodes if node.kind is Kind.BIT_LENGTH)
    assert max(node.width for node in normalised) < 150
