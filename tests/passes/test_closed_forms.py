"""A closed form gives what its loop gives, and fails where the loop fails."""

from fractions import Fraction
from itertools import product

import pytest

from specparse.ir.evaluator import EvaluationError, Evaluator
from specparse.ir.nodes import For, Repeat, While
from specparse.ir.verifier import verify
from specparse.ir.walk import walk
from specparse.passes.closed_forms import close_loops
from tests.elaborate.harness import load

CLOSED = [
    "for i = 1 to k do x = x * 2.0; end;",
    "for i = k downto -2 looplimit 5 do x = x / 4.0; e = e - 2; end;",
    "for i = 0 to k do x = x + x; n = 8 * n; end;",
    "for i = 1 to k do n = n DIVRM 2; end;",
    "for i = 1 to 6 do if i <= k then x = 0.5 * x; end; end;",
    "for i = 1 to 4 looplimit 4 do if x >= 2.0 && e < k then x = x / 2.0; e = e + 1; end; end;",
    "for i = 1 to k do if x < 1.0 && e > -3 then x = x * 2.0; e = e - 1; end; end;",
    "for i = 1 to 9 do if x < 1.0 then x = x * 2.0; c = (c - 1) as integer {-3..3}; end; end;",
    "for i = 1 to 3 * k looplimit 9 do b = b + 3; e = e + 1; end;",
    "while e <= n do e = e + 4; b = b - '001'; end;",
    "while x >= 2.0 do x = x / 2.0; e = e + 1; end;",
    "while x > 3.0 looplimit 3 do e = 1 + e; x = x * 0.25; end;",
    "while x < 1.0 do x = x * 2.0; e = e - 1; end;",
    "while x <= Real(k) looplimit 20 do x = x * 2.0; end;",
    "while Abs(x) >= 2.0 do x = x / 2.0; end;",
    "while !(x >= 1.0 || e <= -2) do x = x * 2.0; e = e - 1; end;",
    "while 2.0 ^ (e + 1) <= x do e = e + 1; end;",
    "while x / 2.0 ^ e < 1.0 looplimit 30 do e = e - 1; end;",
    "while e < k do x = x * 2.0; e = e + 2; end;",
    "while n > 1 do n = n DIVRM 2; e = e + 1; end;",
    "while n != 0 do n = n >> 2; e = e + 1; end;",
    "while n >= k looplimit 9 do n = n >> 1; end;",
    "while n >> e != 0 do e = e + 1; end;",
    "while n * 2 <= 50 do n = n << 1; end;",
    "while 2 ^ e < n do e = e + 1; end;",
    "while b[2] == '0' do b = LSL(b, 1); e = e + 1; end;",
    "while b[0] != '1' && e < k do b = '0' :: b[2:1]; e = e + 1; end;",
    "while !IsZero(b) do b = LSR(b, 1); e = e + 1; end;",
    "while b != '000' looplimit 1 do b = LSR(b, 2); end;",
    "for i = 1 to k do if b[2] == '0' then b = b[1:0] :: '0'; e = e - 1; end; end;",
    """for i = 1 to k do
        if x >= 2.0 && e < 2 then x = x / 2.0; e = e + 1; elsif x < 1.0 then x = x * 2.0; end;
    end;""",
    """while x < 1.0 || x >= 2.0 looplimit 4 do
        if x >= 2.0 then x = x / 2.0; e = e + 1; else x = x * 2.0; e = e - 1; end;
    end;""",
    "repeat x = x / 2.0; e = e + 1; until x < 1.0 looplimit 3;",
    "repeat n = n * 4; until n > k;",
    "if k > 0 then for j = 0 to 1 do e = e * 3; for i = 1 to k do x = x * 2.0; end; end; end;",
]

OPEN = [
    "for i = 1 to k do x = x * 3.0; end;",
    "for i = 1 to k do x = x * 2.0; x = x / 4.0; end;",
    "for i = 1 to k do n = n * 2; e = e + n; end;",
    "for i = 1 to k do n = n DIV 2; end;",
    "for i = 1 to k do b = b + b; end;",
    "while x < 1.0 looplimit 5 do x = x / 2.0; end;",
    "while x >= 2.0 || n > 1 do x = x / 2.0; n = n >> 1; end;",
    "while b[1] == '0' looplimit 5 do b = LSL(b, 1); end;",
    "while b[2] == '1' do b = LSL(b, 1); end;",
    "for i = 1 to k do if x >= 2.0 then x = x / 4.0; elsif x < 1.0 then x = x * 2.0; end; end;",
    "for i = 1 to k do if x >= 2.0 then x = x / 2.0; elsif x <= 1.0 then x = x * 2.0; end; end;",
    "for i = 1 to k do if i > 3 then x = x * 2.0; end; end;",
    "for i = 1 to k do if e < i then e = e + 2; end; end;",
    "for i = 1 to k do if x < 2.0 ^ i then x = x * 4.0; end; end;",
    "for i = 1 to k do if n >> i != 0 then e = e + 1; end; end;",
    "while e != k looplimit 9 do x = x * 2.0; e = e + 1; end;",
]

REALS = [Fraction(text) for text in ("0", "1/48", "1/2", "1", "2", "3", "12", "100/3", "-5")]


class _Closed:
    def __init__(self, program):
        self._program = program
        self.closed = close_loops(program.function("F"), program)

    def function(self, symbol):
        return self.closed if symbol == "F" else self._program.function(symbol)


def _program(loop):
    return load(f"""
        func F(start: real, whole: integer, k: integer) => (real, integer, integer, bits(3))
        begin
            var x = start;
            var n = whole;
            var e: integer = 0;
            var c: integer {{-3..3}} = 0;
            var b = whole[2:0];
            {loop}
            return (x, n, e + 100 * c, b);
        end;""")


def _outcome(program, args):
    try:
        return Evaluator(program, max_steps=200).call("F", args)
    except EvaluationError:
        return "fails, or never ends"


@pytest.mark.parametrize("loop", CLOSED)
def test_a_closed_form_means_the_same(loop):
    program = _program(loop)
    rewritten = _Closed(program)
    verify(rewritten.closed)
    loops = [node for node in walk(rewritten.closed) if isinstance(node, For | While | Repeat)]
    assert len(loops) == loop.count("for j")
    for args in product(REALS, (-3, 0, 1, 4, 26), (-1, 0, 1, 2, 7)):
        assert _outcome(rewritten, args) == _outcome(program, args), args


@pytest.mark.parametrize("loop", OPEN)
def test_other_loops_are_left_alone(loop):
    program = _program(loop)
    assert close_loops(program.function("F"), program) is program.function("F")
