"""Rational arithmetic that owes nothing to the generated model, for the examples to check it by."""

import struct
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple


class Format(NamedTuple):
    precision: int
    min_exponent: int


HP = Format(11, -14)
EP = Format(11, -126)
SP = Format(24, -126)
ACCUMULATOR = Format(24, -510)


def rounded(x: Fraction, to: Format, choose: Callable[[Fraction], int] = round) -> Fraction:
    """The multiple of the format's last place that `choose` picks; `round` ties to even."""
    exponent = abs(x.numerator).bit_length() - x.denominator.bit_length()
    if abs(x) < Fraction(2) ** exponent:
        exponent -= 1
    last_place = Fraction(2) ** (max(exponent, to.min_exponent) - to.precision + 1)
    return choose(x / last_place) * last_place


def half(pattern: int) -> Fraction:
    return Fraction(struct.unpack("<e", pattern.to_bytes(2, "little"))[0])


def single(pattern: int) -> Fraction:
    return Fraction(struct.unpack("<f", pattern.to_bytes(4, "little"))[0])
