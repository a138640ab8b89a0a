"""Random literals and patterns, leaning toward the corners of each type."""

from random import Random

from tools.fuzz.asl_types import BOOLEAN, INTEGER, REAL, Bits, Bounded, Enumeration, Type

_INTEGERS = (0, 1, 1, 2, 3, 5, 7, 8, -1, -2, -7, 100, 255, 256, -128, 2**31, 2**64 - 1, -(2**63))
_REALS = ("0.0", "1.0", "0.5", "1.5", "2.5", "(-0.25)", "0.1", "(-3.0)", "1024.0", "0.375")
_STRINGS = ('""', '"a"', '"{x}%s"', '"\\"\'\\\\"', '"\\t#"')


def of(random: Random, type: Type) -> str:
    match type:
        case Bounded(low=low, high=high):
            return f"({random.choice((low, high, random.randint(low, high)))} as {type})"
        case Bits(width=int(width)):
            value = random.choice((0, 1, 2**width - 1, 2 ** (width - 1), *_noise(random, width)))
            return f"'{value:0{width}b}'"
        case Bits(width=parameter):
            return f"{random.choice(('Zeros', 'Ones'))}{{{parameter}}}"
        case Enumeration(labels=labels):
            return random.choice(labels)
    if type == INTEGER:
        value = random.choice(_INTEGERS)
        return f"({value})" if value < 0 else str(value)
    if type == BOOLEAN:
        return random.choice(("TRUE", "FALSE"))
    return random.choice(_REALS if type == REAL else _STRINGS)


def _noise(random: Random, width: int) -> list[int]:
    return [random.getrandbits(width) for _ in range(4)]


def mask(random: Random, width: int) -> str:
    """It fixes only a few bits, so that it often matches."""
    fixed = random.sample(range(width), min(width, random.randint(1, 3)))
    return "'" + "".join(random.choice("01") if bit in fixed else "x" for bit in range(width)) + "'"


def patterns(random: Random, type: Type) -> str:
    return ", ".join(_pattern(random, type) for _ in range(random.randint(1, 3)))


def _pattern(random: Random, type: Type) -> str:
    if isinstance(type, Bounded):
        a, b = (random.randint(type.low - 1, type.high + 1) for _ in range(2))
        return random.choice((f"{a}", f"{b}", f"{a}..{b}", f"<= {a}", f">= {a}"))
    if isinstance(type, Bits) and isinstance(type.width, int) and random.random() < 0.7:
        return mask(random, type.width)
    return of(random, type)


def busy_places(length: int) -> range:
    """The indices of an array that programs use: all of a short one, and four of a long one."""
    return range(length) if length <= 8 else range(0, length, (length - 1) // 3)
