"""Floating-point arithmetic as specifications write it: exactly, and then rounded."""

from tools.fuzz.asl_types import BOOLEAN, INTEGER, REAL, Bits
from tools.fuzz.expressions import Expressions

_EXACT = (
    "{a} + {b}", "{a} - {b}", "{a} * {b}", "{a} * {b} + {c}", "{a} + {b} + {c}",
    "{a} * {b} - {c} * {a}", "({a} + {b}) * {c}", "Max({a}, {b}) - {c}",
    "Abs({a} + {b}) - Abs({c})", "{a} / 3.0 + {b}",
    "(if {b} == 0.0 then {a} else {a} / {b})", "(if {a} < {b} then {a} + {c} else {b} * {c})",
    "{a} + 1.0", "{a} * 0.1", "SqrtRounded(Abs({a}), 7)",
)  # fmt: skip
_TO_INTEGER = (
    "RoundDown({x})",
    "RoundUp({x})",
    "RoundTowardsZero({x})",
    "RoundDown({x} + 0.5)",
    "(if {x} - Real(RoundDown({x})) > 0.5 || ({x} - Real(RoundDown({x})) == 0.5"
    " && IsOdd(RoundDown({x}))) then RoundDown({x}) + 1 else RoundDown({x}))",
    "(if Real(RoundDown({x})) == {x} then RoundDown({x}) else 2 * RoundDown({x} / 2.0) + 1)",
)


def floating_point(make: Expressions) -> list[str]:
    lines: list[str] = []
    a, b, c = (_unpack(make, lines) for _ in range(3))
    exact = _bind(make, lines, make.pick(_EXACT).format(a=a, b=b, c=c))
    rounded = _round(make, lines, exact)
    if make.scope.chance(0.3):
        _round(make, lines, _bind(make, lines, f"{rounded} {make.pick('+-*')} {c}"))
    return lines


def _bind(make: Expressions, lines: list[str], value: str) -> str:
    """The real is left out of the scope's variables, so that only its rounding is looked at."""
    name = make.scope.new_name("x")
    lines.append(f"let {name}: {REAL} = {value};")
    return name


def _unpack(make: Expressions, lines: list[str]) -> str:
    exponent_bits, fraction_bits = make.pick(((2, 1), (3, 2), (4, 3), (5, 2), (5, 6), (6, 3)))
    width = 1 + exponent_bits + fraction_bits
    source = make.sized_bits()
    copies = -(-width // source) + 1
    bits = f"Replicate{{{source * copies}}}({make.of(Bits(source), 1)})"
    word = make.scope.new_name("word")
    lines.append(f"let {word} = {bits}[{make.random.randrange(source)} +: {width}];")
    exponent, fraction = (
        f"UInt({word}[{width - 2}:{fraction_bits}])",
        f"UInt({word}[0 +: {fraction_bits}])",
    )
    offset = 2 ** (exponent_bits - 1) + fraction_bits
    normal = f"Real({fraction} + {2**fraction_bits}) * 2.0 ^ ({exponent} - {offset})"
    subnormal = f"Real({fraction}) * 2.0 ^ {1 - offset}"
    size = _bind(
        make, lines, make.pick((normal, f"if {exponent} == 0 then {subnormal} else {normal}"))
    )
    return _bind(make, lines, f"if {word}[{width - 1}] == '1' then -{size} else {size}")


def _round(make: Expressions, lines: list[str], exact: str) -> str:
    """Round to a few digits. Gives the name of the result, and declares its parts."""
    scope = make.scope
    unit = f"ILog2({exact}) - {make.pick((0, 1, 3, 7))}"
    unit = make.pick((unit, f"Max({unit}, {make.pick((-20, -6, 0))})", str(make.pick((-4, 0, 2)))))
    exponent = scope.declare(INTEGER, False, "exponent")
    lines.append(f"let {exponent}: integer = if {exact} == 0.0 then 0 else {unit};")
    value = make.pick((exact, exact, f"Abs({exact})"))
    scaled = _bind(
        make, lines, make.pick((f"{value} / 2.0 ^ {exponent}", f"{value} * 2.0 ^ -{exponent}"))
    )
    digits = scope.declare(INTEGER, False, "digits")
    lines.append(f"let {digits}: integer = {make.pick(_TO_INTEGER).format(x=scaled)};")
    rounded = _bind(make, lines, f"Real({digits}) * 2.0 ^ {exponent}")
    tests = (
        f"Real({digits}) != {scaled}",
        f"{rounded} != {exact}",
        f"{exact} < 0.0",
        f"Abs({exact}) >= 6.5",
    )
    lines.append(f"let {scope.declare(BOOLEAN, False, 'flag')} = {make.pick(tests)};")
    return rounded
