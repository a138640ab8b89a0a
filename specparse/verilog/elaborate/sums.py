"""Adds two parts of reals. Only the difference of their exponents is shifted over."""

from math import gcd

from msgspec.structs import replace

from specparse.verilog.elaborate import ceilings, funnel, integers, linear, logic, parts
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.integers import multiply
from specparse.verilog.elaborate.linear import ONE, const, minus
from specparse.verilog.elaborate.values import Int, Scaled
from specparse.verilog.netlist.nodes import mask

_LEAST_SAVING = 4
"""Bits that shortening a sum must save."""


def total(c: Circuit, a: Scaled, b: Scaled) -> Scaled:
    """The sum: exact, unless the plan says that its lower digits are never read."""
    c.precision.read(a.sums | b.sums)
    if not parts.are_near(a, b):
        a, b = _located(c, a), _located(c, b)
    apart = c.tighten(minus(a.exponent, b.exponent))
    spread = max(-apart.lo, apart.hi) - _LEAST_SAVING
    if not apart.terms or spread < 0 or not (a.denominator.equals(1) and b.denominator.equals(1)):
        return _exact(c, a, b, apart)
    x, y = parts.unsigned(c, a), parts.unsigned(c, b)
    least = min(_least_leader(c, x, apart), _least_leader(c, y, linear.times(apart, -1)))
    leading = max(least.bit_length() - 1, 0)
    width = max(x.significand.bits, y.significand.bits)
    if width - leading > spread:
        return _exact(c, a, b, apart)
    operands = a.significand.terms, b.significand.terms, apart.terms
    number = c.precision.number(operands, useful=spread + leading - 2)
    if number in c.precision.plan:
        places = max(2, width - leading, c.precision.plan[number] + 2 - leading)
        result = _shortened(c, x, y, apart, places, may_vanish=not least)
    else:
        result = _exact(c, a, b, apart)
    return replace(result, sums=frozenset([number]))


def _located(c: Circuit, x: Scaled) -> Scaled:
    """What is known of the size of a number, say that it is normalised, bounds its exponent."""
    if not x.exponent.terms or x.significand.lo <= 0:
        return x
    size = parts.log2(c, x)
    digits = parts.log2(c, replace(x, exponent=linear.ZERO))
    size = c.tighten(size)
    return replace(x, exponent=linear.within(x.exponent, size.lo - digits.hi, size.hi - digits.lo))


def _exact(c: Circuit, a: Scaled, b: Scaled, apart: Int) -> Scaled:
    a, b = _over_one_denominator(c, a, b)
    if not apart.terms:
        return _by_one_shifter(c, a, b, apart)
    top_a, top_b = (ceilings.top(c, replace(x, denominator=ONE)) for x in (a, b))
    top, least = max(top_a, top_b), min(a.exponent.lo, b.exponent.lo)
    floating = max(a.significand.bits + apart.hi, b.significand.bits - apart.lo)
    if 4 * (top - least) < 3 * floating:
        # A running sum would otherwise grow by the whole range of exponents with each term.
        return _signed_sum(c, _accumulated(c, a, least, top_a), _accumulated(c, b, least, top_b))
    result = _by_one_shifter(c, a, b, apart)
    ceilings.note_top(c, replace(result, denominator=ONE), top + 1)
    return result


def _accumulated(c: Circuit, x: Scaled, exponent: int, top: int) -> Scaled:
    x, most = parts.fixed_point(c, x, exponent), mask(max(top - exponent, 0))
    return replace(x, significand=linear.within(x.significand, -most, most))


def _by_one_shifter(c: Circuit, a: Scaled, b: Scaled, apart: Int) -> Scaled:
    if apart.lo < 0 < apart.hi:
        # One shifter serves both orders if the operands are swapped first.
        swap = logic.is_negative(c, apart)
        a, b = parts.choose_each(c, swap, b, a), parts.choose_each(c, swap, a, b)
    elif apart.hi <= 0:
        a, b = b, a
    high = integers.shift_left(c, a.significand, integers.absolute(c, apart))
    return _signed_sum(c, replace(a, significand=high, exponent=b.exponent), b)


def _signed_sum(c: Circuit, a: Scaled, b: Scaled) -> Scaled:
    """The two have the same exponent."""
    if a.negated.known is not None or b.negated.known is not None:
        negated, first, second = c.false, parts.signed(c, a), parts.signed(c, b)
    else:
        negated, first = a.negated, a.significand
        second = integers.negate_if(c, logic.xor(c, a.negated, b.negated), b.significand)
    result = Scaled(negated, integers.add(c, first, second), a.exponent, a.denominator)
    return result if result.significand.terms else parts.normal(c, result)


def _over_one_denominator(c: Circuit, a: Scaled, b: Scaled) -> tuple[Scaled, Scaled]:
    if a.denominator.same(b.denominator):
        return a, b
    is_constant = not a.denominator.terms and not b.denominator.terms
    shared = const(gcd(a.denominator.lo, b.denominator.lo) if is_constant else 1)
    for_a, for_b = (integers.divide(c, x.denominator, shared) for x in (b, a))
    common = multiply(c, a.denominator, for_a)
    first, second = (
        replace(x, significand=multiply(c, x.significand, factor), denominator=common)
        for x, factor in ((a, for_a), (b, for_b))
    )
    return first, second


def _least_leader(c: Circuit, x: Scaled, lead: Int) -> int:
    """The least significand of `x` where its exponent leads the other's by more than two."""
    leads = c.facts.assume(logic.less(c, const(2), lead))
    if leads is None:
        return x.significand.hi
    with c.knowing(leads):
        return c.tighten(x.significand, first=x.exponent).lo


def _shortened(
    c: Circuit, a: Scaled, b: Scaled, apart: Int, places: int, may_vanish: bool
) -> Scaled:
    """The sum to `places` bits below the larger exponent, and a sticky bit.

    Bits are dropped only if the exponents are more than `places` apart. The smaller operand is
    then less than half of the larger, so at most one leading bit cancels.
    """
    swap = logic.is_negative(c, apart)
    if may_vanish:
        swap = logic.and_(c, swap, logic.is_nonzero(c, b.significand))
        swap = logic.or_(c, swap, logic.not_(c, logic.is_nonzero(c, a.significand)))
    large, small = parts.choose_each(c, swap, b, a), parts.choose_each(c, swap, a, b)
    distance = integers.absolute(c, apart)
    kept, sticky = funnel.scale(
        c,
        c.node(small.significand),
        minus(const(places), distance),
        places - distance.hi,
        places - distance.lo,
        small.significand.bits + places,
    )
    exponent = linear.plus(large.exponent, -places - 1)
    high = linear.times(large.significand, 2 << places)
    low = c.integer(c.builder.concat(kept, sticky, 1))
    return _signed_sum(
        c, Scaled(large.negated, high, exponent, ONE), Scaled(small.negated, low, exponent, ONE)
    )
