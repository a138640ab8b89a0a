"""An integer that is only wrapped or saturated gets wires for the bits that are looked at."""

import pytest

from specparse.values.errors import MAX_BITS
from tests.elaborate.harness import agrees, build, compare, load
from tests.elaborate.test_real_ranges import function, widest
from tests.elaborate.test_refusals import refusal


def shifting(result):
    return f"""func F(x: integer {{-8..7}}, count: bits(6)) => integer
        begin
            let n = UInt(count[4:0]) + 100000 * UInt(count[5]);
            return {result};
        end;"""


@pytest.mark.parametrize(
    "result",
    [
        "UInt((x << n)[19:4])",
        "(x * 2 ^ n) MOD 2 ^ 20",
        "(((1 << n) - 1) + (x << (n + 1))) MOD 1024",
        "(x >> n) + x DIVRM 2 ^ n + Abs(x) MOD 4 ^ n",
        "Max(-1000, Min(x << n, 1000))",
        "(x << n) as integer {-512..512}",
        "if x << n == 256 then 1 else 0",
    ],
)
def test_a_long_shift_is_built_as_far_as_it_is_read(result):
    assert widest(agrees(shifting(result))) < 48


@pytest.mark.parametrize(
    "result", ["x << n", "(x << n) MOD 3", "x MOD 2 ^ n", "if x << n < 2 ^ n then 1 else 0"]
)
def test_a_long_shift_that_is_read_whole_is_refused(result):
    assert refusal(shifting(result)).code == "SP507"


@pytest.mark.parametrize("value", ["(SInt(x) << UInt(n))[7:0]", "(2 ^ UInt(n))[7:0]"])
def test_a_shift_faults_at_the_limit_on_size(value):
    text = f"func F(x: bits(3), n: bits(32)) => bits(8) begin return {value}; end;"
    program, netlist = load(text), build(text)
    counts = range(MAX_BITS - 4, MAX_BITS + 2)
    sound = {compare(program, netlist, {"x": x, "n": n}) for x in range(8) for n in counts}
    assert sound == {True, False}


def test_a_real_power_faults_past_the_limit_on_size():
    text = "func F(n: bits(32)) => boolean begin return 2.0 ^ SInt(n) > 3.0; end;"
    program, netlist = load(text), build(text)
    assert compare(program, netlist, {"n": 1000})
    assert compare(program, netlist, {"n": MAX_BITS - 1})
    assert not compare(program, netlist, {"n": MAX_BITS})
    assert not compare(program, netlist, {"n": 2**31})


SATURATED = {
    "an infinity, to the nearest even": """
        let (-, value) = Unpack(p);
        var whole = RoundDown(value);
        let error = value - Real(whole);
        if error > 0.5 || (error == 0.5 && whole[0] == '1') then whole = whole + 1; end;""",
    "an infinity, with a test for exactness": """
        let (-, value) = Unpack(p);
        let whole = RoundUp(value);
        if Real(whole) != value then return 1000; end;""",
    "a quotient": "let whole = RoundTowardsZero(x / y);",
    "a sum with a half": "let whole = RoundDown(x * y + 0.5);",
    "a huge exponent": "let whole = RoundDown(Real(SInt(p)) * 2.0 ^ (UInt(q) * 70));",
}


@pytest.mark.parametrize("body", SATURATED.values(), ids=SATURATED)
def test_a_rounding_that_is_saturated_is_narrow(body):
    assert widest(agrees(function(body + "return Max(-128, Min(whole, 127));"))) < 40


def test_a_rounding_that_is_used_whole_keeps_every_bit():
    assert widest(agrees(function("return RoundDown(x * y) MOD 7;"))) > 128
