"""Exact arithmetic on the parts of reals: a significand times a power of two."""

from msgspec.structs import replace

from specparse.verilog.elaborate import integers, linear, logic
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.integers import multiply, shift_left
from specparse.verilog.elaborate.linear import ONE, ZERO, const, minus, within
from specparse.verilog.elaborate.values import Bool, Int, Scaled
from specparse.verilog.netlist.nodes import trailing_zeros

_NEAR = 64
"""Places within which two numbers are aligned at once, rather than given a variable exponent."""


def make(c: Circuit, negated: Bool, significand: Int, exponent: Int, denominator: Int) -> Scaled:
    """A constant significand ends up positive and odd, and powers of two in the exponent."""
    if not significand.terms and significand.lo:
        negated = logic.xor(c, negated, logic.truth(c, significand.lo < 0))
        places = trailing_zeros(significand.lo)
        significand, exponent = const(abs(significand.lo) >> places), linear.plus(exponent, places)
    elif (power := integers.as_power(c, significand)) is not None:
        significand, exponent = ONE, linear.combine(exponent, power)
    if not denominator.terms:
        places = trailing_zeros(denominator.lo)
        denominator, exponent = const(denominator.lo >> places), linear.plus(exponent, -places)
    elif (power := integers.as_power(c, denominator)) is not None:
        denominator, exponent = ONE, minus(exponent, power)
    return Scaled(negated, significand, exponent, denominator)


def normal(c: Circuit, x: Scaled) -> Scaled:
    return replace(make(c, x.negated, x.significand, x.exponent, x.denominator), sums=x.sums)


def sharpen(c: Circuit, x: Scaled) -> Scaled:
    sharp = c.facts.sharpen
    return Scaled(x.negated, sharp(x.significand), sharp(x.exponent), sharp(x.denominator), x.sums)


def signed(c: Circuit, x: Scaled) -> Int:
    """The significand with the sign of the number. Those of `x` and `-x` cancel."""
    if x.negated.inverse:
        return linear.times(signed(c, replace(x, negated=x.negated.inverse)), -1)
    return integers.negate_if(c, x.negated, x.significand)


def unsigned(c: Circuit, x: Scaled) -> Scaled:
    """The same number, with all of its sign in `negated`."""
    if x.significand.lo >= 0:
        return x
    negated = logic.xor(c, x.negated, logic.is_negative(c, x.significand))
    return replace(x, negated=negated, significand=integers.absolute(c, x.significand))


def is_negative(c: Circuit, x: Scaled) -> Bool:
    if x.negated.known is not None:
        sides = (ZERO, x.significand) if x.negated.known else (x.significand, ZERO)
        return logic.less(c, *sides)
    return logic.and_(c, unsigned(c, x).negated, logic.is_nonzero(c, x.significand))


def is_power(x: Scaled) -> bool:
    return x.significand.equals(1) and x.denominator.equals(1)


def product(c: Circuit, a: Scaled, b: Scaled) -> Scaled:
    a, b = normal(c, a), normal(c, b)
    for x, y in ((a, b), (b, a)):
        if is_power(y):
            exponent = linear.combine(a.exponent, b.exponent)
            return replace(x, negated=logic.xor(c, a.negated, b.negated), exponent=exponent)
    c.precision.read(a.sums | b.sums)
    if a.significand.terms and b.significand.terms:
        # Unsigned multipliers are smaller, and rounding will want the magnitude anyway.
        a, b = unsigned(c, a), unsigned(c, b)
    return make(
        c,
        logic.xor(c, a.negated, b.negated),
        multiply(c, a.significand, b.significand),
        linear.combine(a.exponent, b.exponent),
        multiply(c, a.denominator, b.denominator),
    )


def reciprocal(c: Circuit, x: Scaled) -> Scaled:
    """`x` is not zero."""
    c.precision.read(x.sums)
    x = unsigned(c, x)
    divisor = within(x.significand, 1, None) if x.significand.hi else ONE
    return make(c, x.negated, x.denominator, linear.times(x.exponent, -1), divisor)


def log2(c: Circuit, x: Scaled) -> Int:
    """The floor of the logarithm of the magnitude, where that is not zero."""
    size = integers.absolute(c, x.significand)
    length = integers.bit_length(c, size)
    result = linear.combine(x.exponent, minus(length, integers.bit_length(c, x.denominator)))
    if x.denominator.equals(1):
        return result
    width = max(size.bits, x.denominator.bits)
    short = logic.less(c, _normalised(c, size, width), _normalised(c, x.denominator, width))
    return minus(result, c.integer(short.node))


def _normalised(c: Circuit, x: Int, width: int) -> Int:
    places = minus(const(width), integers.bit_length(c, x))
    return within(shift_left(c, x, places), 0, (1 << width) - 1)


def are_near(a: Scaled, b: Scaled) -> bool:
    """Whether adding them needs no shifter."""
    return a.exponent.terms == b.exponent.terms


def choose(c: Circuit, condition: Bool, a: Scaled, b: Scaled) -> Scaled:
    if a.significand.equals(0):
        a = _zero_beside(c, b)
    elif b.significand.equals(0):
        b = _zero_beside(c, a)
    if _fit_fixed_point(a, b):
        least = min(a.exponent.lo, b.exponent.lo)
        a, b = fixed_point(c, a, least), fixed_point(c, b, least)
    elif not a.significand.same(b.significand) and are_near(a, b):
        a, b = _aligned(a, b)
    return choose_each(c, condition, a, b)


def _zero_beside(c: Circuit, x: Scaled) -> Scaled:
    """A zero whose exponent widens nothing. The nodes of `x` may be undefined where it is used."""
    exponent = min(max(x.exponent.offset, x.exponent.lo), x.exponent.hi)
    negated = x.negated if x.negated.known is not None else c.false
    return Scaled(negated, ZERO, const(exponent), const(x.denominator.lo))


def _fit_fixed_point(a: Scaled, b: Scaled) -> bool:
    if a.significand.same(b.significand) and any(x.exponent.terms for x in (a, b)):
        return False
    if a.significand.terms and a.significand.same(b.significand):
        return False
    if any(x.exponent.terms and x.significand.terms for x in (a, b)):
        return False
    return max(a.exponent.hi, b.exponent.hi) - min(a.exponent.lo, b.exponent.lo) <= _NEAR


def fixed_point(c: Circuit, x: Scaled, exponent: int) -> Scaled:
    """The same number with a constant exponent, which is at most the least of its own."""
    significand = shift_left(c, x.significand, linear.plus(x.exponent, -exponent))
    if x.negated is c.true:
        x, significand = replace(x, negated=c.false), linear.times(significand, -1)
    return replace(x, significand=significand, exponent=const(exponent))


def _aligned(a: Scaled, b: Scaled) -> tuple[Scaled, Scaled]:
    apart = a.exponent.offset - b.exponent.offset
    if apart < 0:
        b, a = _aligned(b, a)
    elif apart <= _NEAR:
        wider = linear.times(a.significand, 1 << apart)
        a = replace(a, significand=wider, exponent=linear.plus(a.exponent, -apart))
    return a, b


def choose_each(c: Circuit, condition: Bool, a: Scaled, b: Scaled) -> Scaled:
    # The bias stays outside the choice, where it joins other constants.
    bias = (a if a.exponent.terms else b).exponent.offset
    exponents = linear.plus(a.exponent, -bias), linear.plus(b.exponent, -bias)
    return Scaled(
        logic.choose(c, condition, a.negated, b.negated),
        integers.choose(c, condition, a.significand, b.significand),
        linear.plus(integers.choose(c, condition, *exponents), bias),
        integers.choose(c, condition, a.denominator, b.denominator),
        a.sums | b.sums,
    )
