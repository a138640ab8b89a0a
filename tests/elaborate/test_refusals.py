"""What cannot be built is refused with its place, the reason and a remedy."""

import pytest

from specparse.source.diagnostics import SpecError
from specparse.verilog.elaborate import circuit
from tests.elaborate.harness import build

# The place is the line that ends in `//`.
REFUSED = {
    "an integer input": ("SP501", "func F(n: integer) => boolean //\nbegin return n > 0; end;"),
    "an integer bounded on one path": (
        "SP501",
        """func F(n: integer, b: boolean) => boolean //
        begin if b then return TRUE; end; assert n IN {0..3}; return n > 0; end;""",
    ),
    "a real input": ("SP501", "func F(x: real) => boolean //\nbegin return x > 0.0; end;"),
    "a real result": ("SP501", "func F(b: bit) => real //\nbegin return 0.5; end;"),
    "a string": ("SP502", 'func F(b: bit) => string //\nbegin return "b"; end;'),
    "a wide port": ("SP503", "func F(x: bits(100000)) => bit //\nbegin return x[0]; end;"),
    "large state": (
        "SP504",
        """var Memory: array [[1000000]] of bits(8);
        func F(at: bits(8)) => bits(8) begin
            return Memory[[UInt(at)]]; //
        end;""",
    ),
    "a loop with no bound": (
        "SP505",
        """func F(x: bits(4)) => bits(4) begin
            var y = x;
            while y != '0000' do y = ROL(y, 1) XOR x; end; //
            return y;
        end;""",
    ),
    "a loop that zero would never leave": (
        "SP505",
        """func F(x: bits(4)) => bits(4) begin
            var y = x;
            while y[3] == '0' do y = LSL(y, 1) AND '1110'; end; //
            return y;
        end;""",
    ),
    "a count that zero would keep up": (
        "SP505",
        """func F(x: bits(4)) => integer begin
            var y: integer = UInt(x);
            var n: integer = 0;
            while y MOD 3 == 0 do y = y DIV 3; n = n + 1; end; //
            return n;
        end;""",
    ),
    "two pointers that may both stand still": (
        "SP505",
        """func F(x: bits(4)) => integer begin
            var i: integer = 0;
            var j: integer = 3;
            while i < j do if x[i] == '1' then i = i + 1; else j = j - UInt(x[j]); end; end; //
            return i;
        end;""",
    ),
    "an infinity that is rounded": (
        "SP507",
        """func F(x: bits(4)) => integer begin
            let value = if x == '1111' then 2.0 ^ 100000 else Real(UInt(x));
            return RoundDown(value); //
        end;""",
    ),
    "a long count": (
        "SP505",
        """func F(x: bits(32)) => bit begin
            for i = 0 to UInt(x) do pass; end; //
            return '0';
        end;""",
    ),
    "recursion with no bound": (
        "SP506",
        """func F(x: bits(4)) => bits(4) begin
            return if x == '0000' then x else F(ROL(x, 1) XOR '0110'); //
        end;""",
    ),
    "a huge power": (
        "SP507",
        """func F(x: bits(32)) => boolean begin
            return 3 ^ UInt(x) > 5; //
        end;""",
    ),
    "a long array": (
        "SP508",
        """func F(x: bits(4)) => bit begin
            var table: array [[1000000]] of bit; //
            return table[[UInt(x)]];
        end;""",
    ),
    "a string in logic": (
        "SP510",
        """func F(b: boolean) => boolean begin
            return (if b then "x" else "y") == "x"; //
        end;""",
    ),
    "a failing initialiser": (
        "SP512",
        """var Divisor: integer = 0;
        let Share: integer = 1 DIV Divisor; //
        func F(b: bit) => boolean begin return UInt(b) < Share; end;""",
    ),
    "no width": ("SP511", "func F{N}(x: bits(N)) => bits(N) //\nbegin return x; end;"),
}


def refusal(text, **options):
    with pytest.raises(SpecError) as caught:
        build(text, **options)
    (diagnostic,) = caught.value.diagnostics
    assert "`F`" in diagnostic.message
    assert diagnostic.help
    return diagnostic


@pytest.mark.parametrize(("code", "text"), REFUSED.values(), ids=REFUSED)
def test_refused(code, text):
    diagnostic = refusal(text)
    assert diagnostic.code == code
    assert text.split("\n")[diagnostic.line - 1].endswith("//")


def test_a_loop_that_never_ends_meets_the_size_limit(monkeypatch):
    monkeypatch.setattr(circuit, "MAX_STEPS", 5_000)
    text = "func F(x: bit) => bit begin var y = x; while TRUE do y = NOT y; end; return y; end;"
    assert refusal(text).code == "SP509"


def test_a_width_outside_its_type():
    text = "func F{N: integer {1..4}}(x: bits(N)) => bits(N) begin return x; end;"
    assert refusal(text, widths=(5,)).code == "SP511"


def test_a_real_result_is_never_rounded_to_fit_its_port():
    text = "func F(x: bits(2)) => real begin return Real(UInt(x)) / 3.0; end;"
    assert refusal(text, bounds={"result": (0, 1, 8)}).code == "SP501"
