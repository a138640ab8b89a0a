"""Exact reals. A sum stays in parts until it is known how many of its digits are wanted."""

from fractions import Fraction
from functools import reduce

from msgspec.structs import replace

from specparse.verilog.elaborate import ceilings, integers, linear, logic, parts, shifter, sums
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.linear import ONE, ZERO, const, minus, within
from specparse.verilog.elaborate.refusal import too_wide
from specparse.verilog.elaborate.values import Bool, Int, Real, Scaled, Terms
from specparse.verilog.netlist.builder import MAX_WIDTH

_LONG_SHIFT = 64


def constant(c: Circuit, value: Fraction) -> Real:
    return _of(parts.make(c, c.false, const(value.numerator), ZERO, const(value.denominator)))


def as_constant(x: Real) -> Fraction | None:
    total = Fraction(0)
    for part in x.parts:
        if part.significand.terms or part.exponent.terms or part.denominator.terms:
            return None
        if part.negated.known is None or abs(part.exponent.lo) > MAX_WIDTH:
            return None
        size = Fraction(part.significand.lo, part.denominator.lo) * Fraction(2) ** part.exponent.lo
        total += -size if part.negated.known else size
    return total


def from_integer(c: Circuit, x: Int, exponent: Int = ZERO) -> Real:
    return _of(parts.make(c, c.false, x, exponent, ONE))


def _of(*some: Scaled) -> Real:
    return Real(tuple(part for part in some if not part.significand.equals(0)))


def sharpen(c: Circuit, x: Real) -> Real:
    return _of(*(parts.sharpen(c, part) for part in x.parts))


def whole(c: Circuit, x: Real) -> Scaled:
    """`x` in one part."""
    if not x.parts:
        return Scaled(c.false, ZERO, ZERO, ONE)
    if len(x.parts) == 1:
        return x.parts[0]
    return parts.sharpen(c, reduce(lambda a, b: sums.total(c, a, b), x.parts))


def negate(c: Circuit, x: Real) -> Real:
    return Real(tuple(replace(part, negated=logic.not_(c, part.negated)) for part in x.parts))


def absolute(c: Circuit, x: Real) -> Real:
    """A distance from a fixed point stays in parts, as a search may only compare it."""
    if len(x.parts) == 2 and _terms(x) not in c.summed:
        below = less(c, x, Real(()))
        return Real(tuple(replace(p, negated=logic.xor(c, p.negated, below)) for p in x.parts))
    return _of(replace(parts.unsigned(c, whole(c, x)), negated=c.false))


def scale(x: Real, places: Int) -> Real:
    return Real(tuple(replace(p, exponent=linear.combine(p.exponent, places)) for p in x.parts))


def add(c: Circuit, a: Real, b: Real) -> Real:
    some = _gathered(c, [*a.parts, *b.parts])
    if len(some) > 2:
        some = _gathered(c, [whole(c, a), whole(c, b)])
    total = Real(tuple(some))
    return settled(c, total) if all(part.exponent.terms for part in some) else total


def settled(c: Circuit, x: Real) -> Real:
    """`x` in one part, unless it is the remainder of a rounding, which is cheaper in two."""
    if len(x.parts) < 2 or is_remainder(c, x):
        return x
    c.summed.add(_terms(x))
    return _of(whole(c, x))


def _terms(x: Real) -> tuple[Terms, ...]:
    return tuple(side.terms for part in x.parts for side in (part.significand, part.exponent))


def is_remainder(c: Circuit, x: Real) -> bool:
    return len(x.parts) > 1 and any(_floats(c, part, list(x.parts))[0] for part in x.parts)


def _gathered(c: Circuit, some: list[Scaled]) -> list[Scaled]:
    """Adds up the parts that need no shifter to be aligned."""
    found: list[Scaled] = []
    for part in some:
        near = next((i for i, other in enumerate(found) if parts.are_near(other, part)), None)
        if near is None:
            found.append(part)
        else:
            found[near] = sums.total(c, found[near], part)
    return list(_of(*found).parts)


def multiply(c: Circuit, a: Real, b: Real) -> Real:
    for x, y in ((a, b), (b, a)):
        if len(y.parts) == 1 and parts.is_power(y.parts[0]):
            return _of(*(parts.product(c, part, y.parts[0]) for part in x.parts))
    first, second = whole(c, a), whole(c, b)
    product = parts.product(c, first, second)
    if product.exponent.terms:
        ceilings.note_top(c, product, ceilings.top(c, first) + ceilings.top(c, second))
    return _of(product)


def divide(c: Circuit, a: Real, b: Real) -> Real:
    """`b` is not zero."""
    return multiply(c, a, _of(parts.reciprocal(c, whole(c, b))))


def power(c: Circuit, x: Real, exponent: Int) -> Real:
    """`x` is not zero if the exponent is negative."""
    base = parts.normal(c, parts.unsigned(c, whole(c, x)))
    c.precision.read(base.sums)
    count, inverts = integers.absolute(c, exponent), logic.is_negative(c, exponent)
    up, down = (integers.power(c, side, count) for side in (base.significand, base.denominator))
    is_odd = logic.is_nonzero(c, integers.low_bits(c, exponent, ONE))
    denominator = integers.choose(c, inverts, up, down)
    result = parts.make(
        c,
        logic.and_(c, base.negated, is_odd),
        integers.choose(c, inverts, down, up),
        integers.multiply(c, base.exponent, exponent),
        within(denominator, 1, None) if denominator.hi else ONE,
    )
    return _of(result)


def log2(c: Circuit, x: Real) -> Int:
    """`x` is not zero."""
    part = whole(c, x)
    size = within(integers.absolute(c, part.significand), 1, None)
    return c.facts.sharpen(parts.log2(c, replace(part, significand=size)))


def round_down(c: Circuit, x: Real) -> Int:
    if len(x.parts) == 2:
        fixed, floating = sorted(x.parts, key=lambda part: bool(part.exponent.terms))
        if not fixed.exponent.terms and fixed.denominator.equals(1) and _needs_shifter(c, floating):
            return _floor_of_sum(c, floating, fixed)
    part = whole(c, x)
    if _needs_shifter(c, part):
        return shifter.floor_and_rest(c, part)[0]
    c.precision.read(part.sums)
    exponent = part.exponent
    if exponent.hi < 0:
        divisor = integers.shift_left(c, part.denominator, const(min(-exponent.lo, _all_of(part))))
        return integers.divide(c, parts.signed(c, part), divisor)
    shifted = integers.shift_left(c, parts.signed(c, part), exponent)
    most = 1 << max(ceilings.top(c, part), 0)
    return within(integers.divide(c, shifted, part.denominator), -most, most - 1)


def _floor_of_sum(c: Circuit, floating: Scaled, fixed: Scaled) -> Int:
    """`RoundDown(x + 0.5)` and its like need no digit of `x` below those of the other part."""
    c.precision.read(fixed.sums)
    if fixed.negated is c.true and fixed.exponent.lo >= 0:
        unscaled = replace(floating, exponent=minus(floating.exponent, fixed.exponent))
        if shifter.is_floor(c, unscaled, fixed.significand):
            # These are the first digits of a fraction.
            return integers.low_bits(c, shifter.floor_and_rest(c, floating)[0], fixed.exponent)
    places = max(-fixed.exponent.lo - 1, 0)
    if places > MAX_WIDTH:
        raise too_wide()
    finer = replace(floating, exponent=linear.plus(floating.exponent, places))
    floor, rest = shifter.floor_and_rest(c, finer)
    halves = integers.shift_left(c, parts.signed(c, fixed), linear.plus(fixed.exponent, places + 1))
    carry = integers.divide(c, integers.add(c, rest, linear.times(halves, 2)), const(4))
    return integers.divide(c, integers.add(c, floor, carry), const(1 << places))


def _all_of(x: Scaled) -> int:
    """Places that shift out every bit of the significand."""
    return x.significand.bits + 1


def round_up(c: Circuit, x: Real) -> Int:
    """It is the floor and a bit, so that it shares hardware with the other ways to round."""
    part = whole(c, x)
    if _needs_shifter(c, part):
        floor, rest = shifter.floor_and_rest(c, part)
        inexact = logic.is_nonzero(c, rest)
    else:
        floor = round_down(c, _of(part))
        inexact = logic.not_(c, equal(c, _of(part), from_integer(c, floor)))
    return linear.combine(floor, logic.as_integer(c, inexact))


def _needs_shifter(c: Circuit, x: Scaled) -> bool:
    """Unlike a plain shift, it heeds what is known of the size of `x`."""
    exponent = x.exponent
    if not exponent.terms:
        return False
    return exponent.lo < 0 or exponent.hi > _LONG_SHIFT or shifter.has_shifter(c, x)


def equal(c: Circuit, a: Real, b: Real) -> Bool:
    return logic.equal(c, _difference(c, a, b).significand, ZERO)


def less(c: Circuit, a: Real, b: Real) -> Bool:
    result = _less(c, a, b)
    if is_floating(a) and (bound := as_constant(b)):
        return ceilings.compared(c, a.parts[0], bound, result)
    if is_floating(b) and (bound := as_constant(a)):
        return logic.not_(c, ceilings.compared(c, b.parts[0], bound, logic.not_(c, result)))
    return result


def is_floating(x: Real) -> bool:
    return len(x.parts) == 1 and bool(x.parts[0].exponent.terms)


def _less(c: Circuit, a: Real, b: Real) -> Bool:
    if len(a.parts) == len(b.parts) == 1:
        x, bound = a.parts[0], b.parts[0]
        if parts.is_power(bound) and bound.negated is c.false and not parts.are_near(x, bound):
            return logic.not_(c, _reaches(c, x, bound.exponent))
    return parts.is_negative(c, _difference(c, a, b))


def _difference(c: Circuit, a: Real, b: Real) -> Scaled:
    """A number with the sign of `a - b`. It is the same hardware as for `b - a`."""
    if _age(a) >= _age(b):
        return _with_sign_of(c, [*a.parts, *negate(c, b).parts])
    reverse = _with_sign_of(c, [*b.parts, *negate(c, a).parts])
    return replace(reverse, negated=logic.not_(c, reverse.negated))


def _age(x: Real) -> list[int]:
    return [atom.serial for part in x.parts for atom, _ in part.significand.terms]


def _reaches(c: Circuit, x: Scaled, exponent: Int) -> Bool:
    """Whether `x` is at least two to a power. The leading one alone decides that."""
    positive = parts.is_negative(c, replace(x, negated=logic.not_(c, x.negated)))
    return logic.and_(c, positive, logic.at_most(c, exponent, parts.log2(c, x)))


def _with_sign_of(c: Circuit, some: list[Scaled]) -> Scaled:
    """A number that is negative, zero or positive as a sum is, and cheaper to find."""
    floating = max(some, key=lambda part: _floats(c, part, some), default=None)
    if floating is None or all(parts.are_near(part, floating) for part in some):
        return whole(c, Real(tuple(_drawn_together(some))))
    alike = [part for part in some if part.same_size(floating)][:2]
    rest = whole(c, Real(tuple(_gathered(c, [p for p in some if all(p is not q for q in alike)]))))
    if rest.significand.equals(0):
        return whole(c, Real(tuple(alike)))
    c.precision.read(rest.sums)
    # Dividing everything by the scale of the rest makes that an integer.
    unit = Scaled(rest.negated, rest.denominator, linear.times(rest.exponent, -1), ONE)
    if len(alike) == 1:
        unit, rest = (
            replace(unit, negated=c.false),
            replace(rest, significand=parts.signed(c, rest)),
        )
    relative = [parts.sharpen(c, parts.product(c, part, unit)) for part in alike]
    near, places = shifter.stand_in(c, relative, rest.significand.bits)
    return Scaled(unit.negated, linear.combine(near, rest.significand, 1 << places), ZERO, ONE)


def _drawn_together(some: list[Scaled]) -> list[Scaled]:
    """Once one of two parts outweighs the other, more distance cannot change their sum's sign."""
    if len(some) != 2:
        return some
    small, large = sorted(some, key=lambda part: part.exponent.offset)
    enough = small.significand.bits + large.denominator.bits
    if large.exponent.offset - small.exponent.offset <= enough:
        return some
    return [small, replace(large, exponent=linear.plus(small.exponent, enough))]


def _floats(c: Circuit, x: Scaled, some: list[Scaled]) -> tuple[bool, bool, int, int]:
    """How well a part suits being the one that is shifted."""
    others = (y for y in some if not parts.are_near(x, y))
    relative = (replace(x, exponent=minus(x.exponent, y.exponent)) for y in others)
    shifted = any(shifter.has_shifter(c, y) for y in relative)
    return shifted, bool(x.exponent.terms), x.exponent.hi - x.exponent.lo, x.significand.bits


def choose(c: Circuit, condition: Bool, a: Real, b: Real) -> Real:
    if len(a.parts) == len(b.parts) == 1 and a.parts[0].same_size(b.parts[0]):
        return _choose_sign(c, condition, a.parts[0], b.parts[0])
    if _terms(a) in c.summed and _are_opposite(c, a, b):
        return _choose_sum(c, condition, a, b)
    for first in a.parts:
        for second in b.parts:
            if first.exponent.terms and first.same_size(second):
                rest_a = Real(tuple(part for part in a.parts if part is not first))
                rest_b = Real(tuple(part for part in b.parts if part is not second))
                rest = choose(c, condition, rest_a, rest_b)
                return _of(parts.choose(c, condition, first, second), *rest.parts)
    with c.supposing(condition):
        first = whole(c, a)
    with c.supposing(condition, False):
        second = whole(c, b)
    return _of(parts.choose(c, condition, first, second))


def _are_opposite(c: Circuit, a: Real, b: Real) -> bool:
    return len(a.parts) == len(b.parts) and all(
        x.same_size(y) and logic.not_(c, x.negated) is y.negated
        for x, y in zip(a.parts, b.parts, strict=True)
    )


def _choose_sum(c: Circuit, condition: Bool, a: Real, b: Real) -> Real:
    """Between a sum and its negation. The one as first written shares the adder of its sign."""
    if a.parts[0].negated.inverse or a.parts[0].negated is c.true:
        condition, a, b = logic.not_(c, condition), b, a
    pairs = zip(a.parts, b.parts, strict=True)
    either = [replace(parts.choose_each(c, condition, x, y), negated=x.negated) for x, y in pairs]
    with c.knowing(c.facts):
        total = _of(whole(c, Real(tuple(either))))
    return choose(c, condition, total, negate(c, total))


def _choose_sign(c: Circuit, condition: Bool, a: Scaled, b: Scaled) -> Real:
    """Sees that `if x < 0.0 then -x else x`, however it is written, is the magnitude of `x`."""
    chosen = _of(parts.choose(c, condition, a, b))
    for side, truth in ((a, True), (b, False)):
        with c.supposing(condition, truth):
            if c.facts.decide(parts.is_negative(c, side)) is not False:
                return chosen
    return absolute(c, chosen)
