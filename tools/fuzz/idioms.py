"""Loops and chains that the compiler rewrites, each written with small variations.

Some variations look like the pattern but are not, which is where a rewrite goes wrong.
"""

from tools.fuzz import literals
from tools.fuzz.asl_types import INTEGER, REAL, Bits
from tools.fuzz.expressions import Expressions
from tools.fuzz.scope import Effects


def some(make: Expressions) -> list[str]:
    make.scope.spend(20)
    return make.pick((_scale, _normalise, _count_bits, _bit_by_bit, _decode))(make)


def _scale(make: Expressions) -> list[str]:
    """Multiply or divide by a constant, a variable number of times."""
    scope = make.scope
    type, step = make.pick(
        (*((REAL, step) for step in ("* 2.0", "/ 2.0", "* 0.5", "* 4.0", "* 3.0", "* (-2.0)")),
         *((INTEGER, step) for step in ("* 2", "DIVRM 2", "<< 1", ">> 2", "+ 3", "* 10")))
    )  # fmt: skip
    first = make.of(type, 1)
    with scope.block(effects=Effects.READONLY):
        times = f"({make.below(12, 1)} - 2)"
    value, count = scope.declare(type, True), scope.declare(INTEGER, True, "times")
    update = f"    {value} = {value} {step};"
    with scope.block():
        index = scope.new_name("i")
    limit = f"looplimit {5 if scope.risky() else 12}"
    loop = make.pick(
        (
            [f"for {index} = {make.pick((0, 1, 2))} to {count} {limit} do", update],
            [f"for {index} = {count} downto 1 {limit} do", update],
            [
                f"for {index} = 1 to 10 do",
                f"    if {index} <= {count} then",
                f"    {update}",
                "    end;",
            ],
            [
                f"while {count} {make.pick(('>', '>='))} 0 {limit} do",
                update,
                f"    {count} = {count} - 1;",
            ],
            [
                f"while {count} < 8 {limit} do",
                f"    {count} = {count} + {make.pick((1, 2))};",
                update,
            ],
        )
    )
    return [f"var {value}: {type} = {first};", f"var {count}: integer = {times};", *loop, "end;"]


def _normalise(make: Expressions) -> list[str]:
    """Halve or double until a bound holds, counting the steps."""
    scope = make.scope
    whole = f"({make.below(make.pick((16, 1000)), 1)} + {make.pick((1, 1, 1, 0))})"
    if scope.chance(0.7):
        type, first = REAL, f"Real({whole}) / {make.pick(('1.0', '16.0', '512.0', '3.0'))}"
        shrink, grow, bounds = (
            ("/ 2.0", "* 0.5", "/ 4.0"),
            ("* 2.0", "* 4.0"),
            ("1.0", "2.0", "0.75", "6.0"),
        )
    else:
        type, first = INTEGER, whole
        shrink, grow, bounds = ("DIVRM 2", ">> 1", ">> 2"), ("* 2", "<< 1"), ("1", "2", "64", "100")
    value, exponent = scope.declare(type, True), scope.declare(INTEGER, True, "exponent")
    lines = [
        f"var {value}: {type} = {first};",
        f"var {exponent}: integer = {make.pick((0, 0, -3))};",
    ]
    loops = [((">=", ">"), shrink, "+"), (("<", "<="), grow, "-")]
    for comparisons, steps, sign in scope.random.sample(loops, make.pick((1, 2, 2))):
        condition = f"{value} {make.pick(comparisons)} {make.pick(bounds)}"
        if "<" in condition:
            condition += make.pick((f" && {exponent} > -5", f" && {value} != {value} - {value}"))
        body = [f"{value} = {value} {make.pick(steps)};", f"{exponent} = {exponent} {sign} 1;"]
        scope.random.shuffle(body)
        passes = make.pick((3, 6)) if scope.risky() else 24
        if scope.chance(0.5):
            lines += [f"while {condition} looplimit {passes} do", *(f"    {line}" for line in body)]
        else:
            with scope.block():
                lines += [f"for {scope.new_name('i')} = 1 to {make.pick((3, 14))} do"]
            lines += [f"    if {condition} then", *(f"        {line}" for line in body), "    end;"]
        lines.append("end;")
    return lines


def _count_bits(make: Expressions) -> list[str]:
    """Count set bits, or find the first or last one."""
    scope = make.scope
    width = min(make.sized_bits(), 16)
    first = make.of(Bits(width), 1)
    word, found = scope.declare(Bits(width), False), scope.declare(INTEGER, True, "found")
    with scope.block():
        index = scope.new_name("i")
    bounds = make.pick((f"0 to {width - 1}", f"{width - 1} downto 0", f"1 to {width - 1}"))
    only_first = make.pick(("", f" && {found} < 0"))
    return [
        f"let {word} = {first};",
        f"var {found}: integer = -1;",
        f"for {index} = {bounds} do",
        f"    if {word}[{index}] == '{make.pick('110')}'{only_first} then",
        f"        {found} = {make.pick((index, f'{found} + 1', f'{found} + 2 ^ {index}'))};",
        "    end;",
        "end;",
    ]


def _bit_by_bit(make: Expressions) -> list[str]:
    """Copy or fill a bitvector one bit at a time."""
    scope = make.scope
    width = min(make.sized_bits(), 16)
    first, second = make.of(Bits(width), 1), make.of(Bits(width), 1)
    source, target = scope.declare(Bits(width), False), scope.declare(Bits(width), True)
    with scope.block(effects=Effects.READONLY):
        last = make.below(width, 1)
        index = scope.new_name("i")
    place = make.pick((index, index, f"{width - 1} - {index}"))
    bit = make.pick((f"{source}[{place}]", f"{target}[{place}]", "'1'", f"{source}[0]"))
    return [
        f"let {source} = {first};",
        f"var {target}: bits({width}) = {second};",
        f"for {index} = {make.pick((0, 0, 1))} to {last} do",
        f"    {target}[{index}] = {bit};",
        "end;",
    ]


def _decode(make: Expressions) -> list[str]:
    """A chain of mask-and-match tests that overlap, so that their order matters."""
    scope = make.scope
    width = make.sized_bits()
    first = make.of(Bits(width), 1)
    word, form = scope.declare(Bits(width), False), scope.declare(INTEGER, True, "form")
    lines = [f"let {word} = {first};", f"var {form}: integer = -1;"]
    for number in range(make.pick((3, 10, 20))):
        keyword = "elsif" if number else "if"
        lines += [f"{keyword} {decode_test(make, word, width)} then", f"    {form} = {number};"]
    return [*lines, "end;"]


def decode_test(make: Expressions, word: str, width: int) -> str:
    mask = literals.mask(make.random, width)
    care, value = mask.replace("0", "1").replace("x", "0"), mask.replace("x", "0")
    never = literals.of(make.random, Bits(width))
    tests = (
        f"({word} AND {care}) == {value}",
        f"({word} AND {care}) == {value}",
        f"({word} AND {care}) == {never}",
        f"{word} IN {{{mask}}}",
        f"({word} AND {care}) == {value} && {word}[0] != '1'",
    )
    return make.pick(tests)
