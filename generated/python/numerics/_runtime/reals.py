"""Exact reals for generated code, several times cheaper than `Fraction`.

A real is a numerator and a positive denominator. The pair is reduced only once it has grown, so
most operations are two multiplications and no `gcd`.
"""

from __future__ import annotations

from fractions import Fraction
from math import gcd
from typing import TypeAlias

from . import primitives
from .errors import AslError

Ratio: TypeAlias = tuple[int, int]

_LARGE = 1 << 600
_LOW = -_LARGE


def _reduced(top: int, bottom: int) -> Ratio:
    twos = primitives.lowest_set_bit(0, top | bottom)
    top, bottom = top >> twos, bottom >> twos
    primitives.check_ratio_size(max(top.bit_length(), bottom.bit_length()), bottom)
    # A power of two has nothing more to give.
    common = gcd(top, bottom) if not top or bottom.bit_count() > 1 else 1
    return (top, bottom) if common == 1 else (top // common, bottom // common)


def to_real(a: int) -> Ratio:
    return a, 1


def real_add(a: Ratio, b: Ratio) -> Ratio:
    top, bottom = a
    other_top, other_bottom = b
    if bottom == other_bottom:
        return top + other_top, bottom
    top = top * other_bottom + other_top * bottom
    bottom *= other_bottom
    return (top, bottom) if bottom < _LARGE else _reduced(top, bottom)


def real_sub(a: Ratio, b: Ratio) -> Ratio:
    top, bottom = a
    other_top, other_bottom = b
    if bottom == other_bottom:
        return top - other_top, bottom
    top = top * other_bottom - other_top * bottom
    bottom *= other_bottom
    return (top, bottom) if bottom < _LARGE else _reduced(top, bottom)


def distance(a: Ratio, b: Ratio) -> Ratio:
    top, bottom = a
    other_top, other_bottom = b
    top = abs(top * other_bottom - other_top * bottom)
    bottom *= other_bottom
    return (top, bottom) if bottom < _LARGE else _reduced(top, bottom)


def real_mul(a: Ratio, b: Ratio) -> Ratio:
    top = a[0] * b[0]
    bottom = a[1] * b[1]
    return (top, bottom) if bottom < _LARGE and _LOW < top < _LARGE else _reduced(top, bottom)


def real_div(a: Ratio, b: Ratio) -> Ratio:
    top = a[0] * b[1]
    bottom = a[1] * b[0]
    if bottom <= 0:
        if not bottom:
            raise AslError("division by zero")
        top, bottom = -top, -bottom
    return (top, bottom) if bottom < _LARGE and _LOW < top < _LARGE else _reduced(top, bottom)


def real_neg(a: Ratio) -> Ratio:
    return -a[0], a[1]


def real_abs(a: Ratio) -> Ratio:
    return a if a[0] >= 0 else (-a[0], a[1])


def real_pow(a: Ratio, power: int) -> Ratio:
    if a == (2, 1):
        if -600 < power < 600:
            return (1 << power, 1) if power >= 0 else (1, 1 << -power)
        return real_scale((1, 1), power)
    return primitives.real_pow(Fraction(*a), power).as_integer_ratio()


def real_scale(a: Ratio, power: int) -> Ratio:
    top, bottom = a
    if 0 <= power < 600:
        top <<= power
    elif -600 < power < 0:
        bottom <<= -power
    elif top:
        top, bottom = primitives.shl(top, max(power, 0)), primitives.shl(bottom, max(-power, 0))
    return (top, bottom) if bottom < _LARGE and _LOW < top < _LARGE else _reduced(top, bottom)


def real_log2(a: Ratio) -> int:
    return primitives.ratio_log2(a[0], a[1])


def real_eq(a: Ratio, b: Ratio) -> bool:
    return a[0] * b[1] == b[0] * a[1]


def real_ne(a: Ratio, b: Ratio) -> bool:
    return a[0] * b[1] != b[0] * a[1]


def real_lt(a: Ratio, b: Ratio) -> bool:
    return a[0] * b[1] < b[0] * a[1]


def real_le(a: Ratio, b: Ratio) -> bool:
    return a[0] * b[1] <= b[0] * a[1]


def real_gt(a: Ratio, b: Ratio) -> bool:
    return a[0] * b[1] > b[0] * a[1]


def real_ge(a: Ratio, b: Ratio) -> bool:
    return a[0] * b[1] >= b[0] * a[1]


def round_down(a: Ratio) -> int:
    return a[0] // a[1]


def round_up(a: Ratio) -> int:
    return -(-a[0] // a[1])


def show_real(a: Ratio) -> str:
    return primitives.show_real(Fraction(*a))
