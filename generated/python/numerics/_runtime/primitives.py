"""The meaning of each primitive operation. A bitvector is a non-negative `int`."""

from __future__ import annotations

import math
from decimal import MAX_EMAX, MAX_PREC, Decimal, localcontext
from fractions import Fraction

from .errors import MAX_BITS, MAX_RATIO_BITS, AslError


def check_size(bits: int, limit: int = MAX_BITS) -> None:
    if bits > limit:
        raise AslError(f"the value would need more than {limit} bits, which is the limit")


def check_ratio_size(bits: int, denominator: int) -> None:
    check_size(bits, MAX_BITS if denominator.bit_count() == 1 else MAX_RATIO_BITS)


def _check_divisor(divisor: int) -> None:
    if divisor <= 0:
        raise AslError(f"the divisor must be positive, but is {show_int(divisor)}")


def _check_count(what: str, count: int) -> None:
    if count < 0:
        raise AslError(f"the {what} must not be negative, but is {show_int(count)}")


def _check_slice(width: int, low: int, length: int) -> None:
    if not 0 <= low < width or length < 0 or low + length > width:
        raise AslError(
            f"the slice [{show_int(low)} +: {show_int(length)}] is outside bits({width})"
        )


def _check_extension(new_width: int, width: int) -> None:
    if new_width < width:
        raise AslError(f"cannot extend bits({width}) to bits({show_int(new_width)})")
    check_size(new_width)


def _mask(width: int) -> int:
    if not 0 <= width <= MAX_BITS:
        _check_count("width", width)
        check_size(width)
    return (1 << width) - 1


def eq(a: object, b: object) -> bool:
    return a == b


def ne(a: object, b: object) -> bool:
    return a != b


def not_(a: bool) -> bool:
    return not a


def ordinal(label: int) -> int:
    return int(label)


def add(a: int, b: int) -> int:
    return a + b


def sub(a: int, b: int) -> int:
    return a - b


def mul(a: int, b: int) -> int:
    check_size(a.bit_length() + b.bit_length() - 1)
    return a * b


def neg(a: int) -> int:
    return -a


def div(a: int, b: int) -> int:
    _check_divisor(b)
    quotient, remainder = divmod(a, b)
    if remainder:
        raise AslError(f"DIV must be exact, but {show_int(b)} does not divide {show_int(a)}")
    return quotient


def divrm(a: int, b: int) -> int:
    _check_divisor(b)
    return a // b


def mod(a: int, b: int) -> int:
    _check_divisor(b)
    return a % b


def pow_(a: int, b: int) -> int:
    _check_count("exponent", b)
    check_size((a.bit_length() - 1) * b)
    power: int = 1 << b if a == 2 else a**b
    return power


def shl(a: int, count: int) -> int:
    if not 0 <= count <= MAX_BITS - a.bit_length():
        _check_count("shift count", count)
        if not a:
            return 0
        check_size(a.bit_length() + count)
    return a << count


def shr(a: int, count: int) -> int:
    _check_count("shift count", count)
    return a >> count


def lt(a: int, b: int) -> bool:
    return a < b


def le(a: int, b: int) -> bool:
    return a <= b


def gt(a: int, b: int) -> bool:
    return a > b


def ge(a: int, b: int) -> bool:
    return a >= b


def floor_log2(a: int) -> int:
    if a <= 0:
        raise AslError(f"the logarithm needs a positive number, not {show_int(a)}")
    return a.bit_length() - 1


def int_slice(a: int, low: int, length: int) -> int:
    if low < 0 or length < 0:
        _check_count("start of a slice", low)
        _check_count("length of a slice", length)
    return (a >> low) & _mask(length)


def to_real(a: int) -> Fraction:
    return Fraction(a)


def real_add(a: Fraction, b: Fraction) -> Fraction:
    return a + b


def real_sub(a: Fraction, b: Fraction) -> Fraction:
    return a - b


def real_mul(a: Fraction, b: Fraction) -> Fraction:
    check_ratio_size(_real_bits(a) + _real_bits(b) - 1, a.denominator * b.denominator)
    return a * b


def real_div(a: Fraction, b: Fraction) -> Fraction:
    if not b:
        raise AslError("division by zero")
    return real_mul(a, 1 / b)


def real_neg(a: Fraction) -> Fraction:
    return -a


def real_abs(a: Fraction) -> Fraction:
    return abs(a)


def real_pow(a: Fraction, power: int) -> Fraction:
    if not a and power < 0:
        raise AslError("zero has no negative power")
    denominator = a.denominator if power >= 0 else abs(a.numerator)
    check_ratio_size((_real_bits(a) - 1) * abs(power) + 1, denominator)
    return a**power


def real_scale(a: Fraction, power: int) -> Fraction:
    if not a:
        return a
    return a * shl(1, power) if power >= 0 else a / shl(1, -power)


def real_log2(a: Fraction) -> int:
    return ratio_log2(a.numerator, a.denominator)


def ratio_log2(top: int, bottom: int) -> int:
    if not top:
        raise AslError("zero has no logarithm")
    top = abs(top)
    guess = top.bit_length() - bottom.bit_length()
    too_high = top < bottom << guess if guess >= 0 else top << -guess < bottom
    return guess - too_high


def _real_bits(a: Fraction) -> int:
    return max(a.numerator.bit_length(), a.denominator.bit_length())


real_eq, real_ne, real_lt, real_le, real_gt, real_ge = eq, ne, lt, le, gt, ge


def round_down(a: Fraction) -> int:
    return math.floor(a)


def round_up(a: Fraction) -> int:
    return math.ceil(a)


def uint(a: int) -> int:
    return a


def sint(width: int, a: int) -> int:
    return a - (1 << width) if width and a >> (width - 1) else a


def bits_and(a: int, b: int) -> int:
    return a & b


def bits_or(a: int, b: int) -> int:
    return a | b


def bits_xor(a: int, b: int) -> int:
    return a ^ b


def bits_not(width: int, a: int) -> int:
    return a ^ _mask(width)


def bits_add(width: int, a: int, b: int) -> int:
    return (a + b) & _mask(width)


def bits_sub(width: int, a: int, b: int) -> int:
    return (a - b) & _mask(width)


def bits_mul(width: int, a: int, b: int) -> int:
    return (a * b) & _mask(width)


def concat(low_width: int, high: int, low: int) -> int:
    return shl(high, low_width) | low


def slice_(width: int, a: int, low: int, length: int) -> int:
    if not 0 <= low < low + length <= width:
        _check_slice(width, low, length)
    return (a >> low) & ((1 << length) - 1)


def insert(width: int, a: int, low: int, length: int, part: int) -> int:
    return a ^ ((slice_(width, a, low, length) ^ part) << low)


def zero_extend(new_width: int, width: int, a: int) -> int:
    _check_extension(new_width, width)
    return a


def sign_extend(new_width: int, width: int, a: int) -> int:
    _check_extension(new_width, width)
    _check_slice(width, width - 1, 1)
    return sint(width, a) & _mask(new_width)


def lsl(width: int, a: int, count: int) -> int:
    _check_count("shift count", count)
    return (a << count) & _mask(width) if count < width else 0


def lsr(width: int, a: int, count: int) -> int:
    return shr(a, count)


def asr(width: int, a: int, count: int) -> int:
    _check_slice(width, width - 1, 1)
    return shr(sint(width, a), count) & _mask(width)


def replicate(new_width: int, width: int, a: int) -> int:
    div(new_width, width)
    return _mask(new_width) // _mask(width) * a


def bit_count(a: int) -> int:
    return a.bit_count()


def highest_set_bit(a: int) -> int:
    return a.bit_length() - 1


def lowest_set_bit(width: int, a: int) -> int:
    return (a & -a).bit_length() - 1 if a else width


def join(a: str, b: str) -> str:
    check_size(len(a) + len(b))
    return a + b


def show_bool(a: bool) -> str:
    return "TRUE" if a else "FALSE"


def show_int(a: int) -> str:
    # `str` refuses an integer of over 4,300 digits, or of over 640 if it is set to.
    if a.bit_length() < 2048:
        return str(a)
    with localcontext(prec=MAX_PREC, Emax=MAX_EMAX):
        return str(_decimal(a))


def _decimal(a: int) -> Decimal:
    """By halves, since `Decimal(a)` takes quadratic time."""
    if (half := a.bit_length() // 2) < 4096:
        return Decimal(a)
    return _decimal(a >> half) * Decimal(2) ** half + _decimal(a & ((1 << half) - 1))


def show_real(a: Fraction) -> str:
    whole = show_int(a.numerator)
    return whole if a.denominator == 1 else f"{whole}/{show_int(a.denominator)}"


def show_bits(width: int, a: int) -> str:
    return f"0x{a:0{(width + 3) // 4}x}" if width else "0x"
