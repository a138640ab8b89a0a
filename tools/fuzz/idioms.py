"""Loops and chains that the compiler rewrites, each written with small variations.

Some variations look like the pattern but are not, which is where a rewrite goes wrong.
"""

from tools.fuzz import literals
from tools.fuzz.asl_types import BOOLEAN, INTEGER, REAL, Array, Bits, Bounded, Enumeration
from tools.fuzz.expressions import Expressions
from tools.fuzz.numerics import floating_point
from tools.fuzz.scope import Effects

_STEPS = (
    *((REAL, step) for step in ("* 2.0", "/ 2.0", "* 0.5", "* 4.0", "* 3.0", "* (-2.0)", "+ {}")),
    *((INTEGER, step) for step in ("* 2", "DIVRM 2", "<< 1", ">> 2", "+ 3", "- 1", "* 10", "+ {}")),
)


def some(make: Expressions) -> list[str] | None:
    make.scope.spend(20)
    loops = (_scale, _normalise, _progression, _count_bits, _bit_by_bit, _fill)
    kinds = (*loops, _decode, _dispatch, _variable_width, floating_point, floating_point)
    return make.pick(kinds)(make)


def _scale(make: Expressions) -> list[str]:
    """Multiply or divide by a constant, a variable number of times."""
    scope = make.scope
    type, step = make.pick(_STEPS)
    first = make.of(type, 1)
    with scope.block(effects=Effects.READONLY):
        times = f"({make.below(12, 1)} - 2)"
    value, count = scope.declare(type, True), scope.declare(INTEGER, True, "times")
    update = f"    {value} = {value} {step.format(value)};"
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
        f"{word}[0] == '{make.pick('01')}' && UInt({word}[{width - 1}:{width // 2}]) == 1",
        f"({word} AND {care}) == {value} && {word}[0] != '1'",
    )
    return make.pick(tests)


def _progression(make: Expressions) -> list[str]:
    """A count and a quantity, both stepped until some comparison of them fails."""
    scope = make.scope
    type, step = make.pick(_STEPS)
    first, start, bound = (
        f"({make.below(40, 1)} - 8)",
        f"({make.below(9, 1)} - 3)",
        make.below(300, 1),
    )
    value, count = scope.declare(type, True), scope.declare(INTEGER, True, "count")
    goal = scope.declare(INTEGER, False, "goal")
    real = type == REAL
    same = f"Real({goal})" if real else goal
    scaled = f"{value} * 2.0 ^ {count}" if real else f"{value} << Abs({count})"
    left, right = make.pick(
        (
            (value, same), (f"Abs({value})", same), (f"-{value}", same), (scaled, same),
            (count, f"{goal} MOD 9"), (f"{goal} - {count}", f"{count} + 290"),
            (f"2 ^ ({count} + 3)", goal), (f"1 << ({count} + 3)", goal),
            (f"{goal} >> ({count} + 3)", "1"),
            (f"2.0 ^ {count}", f"Real({goal}) / 7.0"), (f"{value} * {value}", same),
        )
    )  # fmt: skip
    left, right = scope.random.sample((left, right), 2)
    condition = f"{left} {make.pick(('<', '<=', '>', '>=', '!='))} {right}"
    if not scope.risky():
        condition += f" && {count} < {make.pick((3, 9))}"
    body = [
        f"    {value} = {value} {step.format(value)};",
        f"    {count} = {count} + {make.pick((1, 1, 2))};",
    ]
    scope.random.shuffle(body)
    loop = make.pick(
        (
            [f"while {condition} looplimit 12 do", *body, "end;"],
            ["repeat", *body, f"until !({condition}) looplimit 12;"],
        )
    )
    return [
        f"var {value}: {type} = {f'Real({first}) / 4.0' if real else first};",
        f"var {count}: integer = {start};",
        f"let {goal}: integer = {bound};",
        *loop,
    ]


def _fill(make: Expressions) -> list[str] | None:
    """Store one value in a run of an array's elements."""
    scope = make.scope
    arrays = [type for type in scope.types if isinstance(type, Array) and type.length < 2000]
    array = make.pick(arrays) if arrays else None
    if not array or not (place := make.place(array)):
        return None
    with scope.block(effects=Effects.READONLY):
        index = scope.new_name("i")
        simple = isinstance(array.element, Bits | Bounded | Enumeration) or array.element == INTEGER
        value = literals.of(scope.random, array.element) if simple else make.of(array.element, 0)
    offset = make.pick((0, 0, 1))
    low, high = sorted(make.pick(literals.busy_places(array.length)) for _ in range(2))
    high -= offset * (not scope.risky())
    scope.spend((high - low) // 8)
    subscript = f"{index} + 1" if offset else index
    return [f"for {index} = {low} to {high} do", f"    {place}[[{subscript}]] = {value};", "end;"]


def _dispatch(make: Expressions) -> list[str]:
    """A run of separate `if` statements that test the same few values."""
    scope = make.scope
    keys = [make.below(make.pick((3, 6)), 1) for _ in range(2)]
    a, b = (scope.declare(INTEGER, False, "key") for _ in keys)
    total = scope.declare(INTEGER, True, "total")
    lines = [f"let {name}: integer = {key};" for name, key in zip((a, b), keys, strict=True)]
    lines.append(f"var {total}: integer = 0;")
    for number in range(make.pick((5, 9, 16))):
        more = make.pick(("", f" && {b} == {number % 3}", f" && {make.of(BOOLEAN, 1)}"))
        action = f"{total} = 3 * {total} + {number};"
        lines.append(f"if {a} == {scope.random.randrange(5)}{more} then {action} end;")
    return lines


def _variable_width(make: Expressions) -> list[str]:
    """Bitvectors whose width is known only at run time."""
    scope = make.scope
    whole = min(make.sized_bits(), 12)
    width, value = make.of(Bounded(1, whole), 1), make.of(Bits(whole), 1)
    name = scope.new_name("width")
    cut = make.pick((f"{value}[0 +: {name}]", f"{value}[{whole - 1}:{whole} - {name}]"))
    part = scope.declare(Bits(name), True)
    lines = [f"let {name}: integer{{1..{whole}}} = {width};", f"var {part}: bits({name}) = {cut};"]
    lines.append(f"{part} = {make.of(Bits(name), 2)};")
    extend = make.pick(("ZeroExtend", "SignExtend"))
    resized = f"{extend}{{{2 * whole}}}({make.pick((part, f'{part} :: {part}'))})"
    lines.append(f"var {(wide := scope.declare(Bits(2 * whole), True))} = {resized};")
    lines.append(f"{wide}[{make.pick(('1', name))} +: {name}] = {make.of(Bits(name), 1)};")
    return lines
