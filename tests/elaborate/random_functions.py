"""Seeded functions that mix reals, integers, branches and assertions, to test range reasoning."""

import random

_REALS, _INTEGERS = ("x", "y", "z"), ("i", "j", "k")
_ORDERS = ("<", "<=", ">", ">=", "==", "!=")

_PRELUDE = """
pure func Decode(code: bits(8)) => real
begin
    let exponent = UInt(code[6:2]);
    let size = Real(UInt(code[1:0]) + (if exponent == 0 then 0 else 4))
        * 2.0 ^ (Max(exponent, 1) - 14);
    return if code[7] == '1' then -size else size;
end;

pure func Nearest(x: real) => integer
begin
    let lower = RoundDown(x);
    let rest = x - Real(lower);
    if rest < 0.5 then return lower; end;
    if rest > 0.5 || lower MOD 2 == 1 then return lower + 1; end;
    return lower;
end;

pure func Rounded(x: real, digits: integer, least: integer) => real
begin
    if x == 0.0 then return 0.0; end;
    let unit = 2.0 ^ (Max(ILog2(x), least) - digits);
    return Real(Nearest(x / unit)) * unit;
end;
"""


def random_function(seed):
    writer = _Writer(random.Random(seed))
    return f"""{_PRELUDE}
func F(p: bits(8), q: bits(8), r: bits(4)) => (integer, integer, boolean)
begin
    var x = Decode(p);
    var y = Decode(q);
    var z = Real(SInt(r)) / 4.0;
    var i: integer = SInt(r);
    var j: integer = UInt(p[2:0]);
    var k: integer = SInt(q[5:3]);
    {writer.block(2, 4)}
    {writer.result()}
end;"""


class _Writer:
    def __init__(self, chance):
        self._chance = chance

    def _fill(self, depth, *templates):
        """In a template, R stands for a real, I for an integer, B for a boolean, C for an order."""
        holes = {
            "R": lambda: self.real(depth - 1),
            "I": lambda: self.integer(depth - 1),
            "B": lambda: self.boolean(depth - 1),
            "C": lambda: self._chance.choice(_ORDERS),
            "N": lambda: str(self._chance.randint(0, 5)),
        }
        text, *filled = self._chance.choice(templates).split("$")
        return text + "".join(holes[piece[0]]() + piece[1:] for piece in filled)

    def real(self, depth):
        if depth <= 0 or self._chance.random() < 0.2:
            return self._chance.choice((*_REALS * 4, "0.0", "0.5", "1.0", "2.0", "0.1", "(-3.0)"))
        return self._fill(
            depth,
            *("($R + $R)", "($R - $R)", "($R * $R)", "($R / $R)", "(-$R)", "Abs($R)"),
            *("($R * 2.0 ^ ($I MOD 8 - $N))", "Real($I)", "Max($R, $R)", "($R / 4.0)"),
            *("(if $B then $R else $R)", "Rounded($R, $N, -$N)", "Rounded($R + $R, $N, -40)"),
        )

    def integer(self, depth):
        if depth <= 0 or self._chance.random() < 0.2:
            return self._chance.choice((*_INTEGERS * 3, "0", "1", "2", "(-1)", "5"))
        return self._fill(
            depth,
            *("($I + $I)", "($I - $I)", "($I * $I)", "($I DIVRM 4)", "($I MOD 3)", "Abs($I)"),
            *("Min($I, $I)", "Max($I, $I)", "(if $B then $I else $I)", "(2 ^ ($I MOD 4))"),
            *("RoundDown($R)", "RoundUp($R)", "Nearest($R)", "RoundTowardsZero($R)", "ILog2($R)"),
            *("($I * 4)", "(if $B then 2 else 8)", "SInt($I[$N +: 3])", "($I DIVRM (j + $I))"),
        )

    def boolean(self, depth):
        joined = ("($B && $B)", "($B || $B)", "(!$B)", "(if $B then $B else $B)") * (depth > 0)
        return self._fill(depth, "($R $C $R)", "($I $C $I)", "($I $C $N)", "($R $C 0.0)", *joined)

    def result(self):
        return self._fill(3, "return ($I, Nearest($R * 8.0), $B);", "return (i + j, $I, $B);")

    def block(self, depth, length):
        return "\n".join(self._statement(depth) for _ in range(self._chance.randint(1, length)))

    def _statement(self, depth):
        roll, choose = self._chance.random(), self._chance.choice
        if roll < 0.25 and depth:
            last = self.result() if roll < 0.08 else ""
            arms = self.block(depth - 1, 2) + last, self.block(depth - 1, 2)
            return f"if {self.boolean(2)} then {arms[0]} else {arms[1]} end;"
        if roll < 0.35:
            return self._fill(
                2,
                "assert $B || $B;",
                "while x >= 2.0 && i < 9 do x = x / 2.0; i = i + 1; end;",
                "for n = 1 to 9 do if y < 1.0 then y = y * 2.0; j = j - 1; end; end;",
                "for n = 1 to $I looplimit 3 do k = k * n + $N; end;",
            )
        if roll < 0.7:
            return f"{choose(_REALS)} = {self.real(2)};"
        return f"{choose(_INTEGERS)} = {self.integer(2)};"
