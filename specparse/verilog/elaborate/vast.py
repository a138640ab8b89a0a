"""Integers that may be very wide, but are only wrapped or saturated.

`(x << n)[31:0]` is the same for every `n` from 32 up, and `Min(RoundDown(x), 127)` for every `x`
from 128 up. So a narrow integer stands in for the wide one, and each use checks that it could not
tell the two apart. If it could, `Horizons` has the function run again.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from specparse.ir.ops import COMPARISONS, Op
from specparse.values.errors import MAX_BITS, MAX_RATIO_BITS
from specparse.verilog.elaborate import ceilings, integers, linear, logic, parts, reals
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.horizons import LooksFurther
from specparse.verilog.elaborate.linear import ONE, const
from specparse.verilog.elaborate.values import Bool, Int, Marked, Real, Value, Vast
from specparse.verilog.netlist.builder import MAX_WIDTH

_LEAST_SAVING = 64
"""Bits that a stand-in for a rounded real must save."""


def shift_left(c: Circuit, a: Int, count: Int) -> Int | Vast:
    place = c.builder.span
    horizon = _horizon_of_shift(c, a, count)
    if horizon is None:
        return integers.shift_left(c, a, count)
    if a.bits + count.hi > MAX_BITS:
        length = linear.combine(integers.bit_length(c, integers.absolute(c, a)), count)
        fits = logic.at_most(c, length, const(MAX_BITS))
        c.require(logic.or_(c, logic.not_(c, logic.is_nonzero(c, a)), fits))
    near = integers.shift_left(c, a, integers.minimum(c, count, const(horizon)))
    bits = min(a.bits + count.hi, MAX_BITS)
    return Vast(near, 1 << horizon, bits, frozenset({(place, horizon)}), horizon)


def power(c: Circuit, base: Int, exponent: Int) -> Int | Vast:
    places = integers.as_power(c, base)
    count = None if places is None else integers.multiply(c, places, exponent)
    if count is None or (horizon := _horizon_of_shift(c, ONE, count)) is None:
        return integers.power(c, base, exponent)
    c.require(logic.at_most(c, count, const(MAX_BITS)))
    near = integers.shift_left(c, ONE, integers.minimum(c, count, const(horizon)))
    bits = 1 + min(count.hi, MAX_BITS)
    return Vast(near, 1 << horizon, bits, frozenset({(c.builder.span, horizon)}), horizon)


def _horizon_of_shift(c: Circuit, a: Int, count: Int) -> int | None:
    """A shift that fits a wire needs none, as the optimiser drops the bits that are not used."""
    if a.equals(0) or a.bits + count.hi <= MAX_WIDTH or a.bits + c.tighten(count).hi <= MAX_WIDTH:
        return None
    return c.horizons.at(c.builder.span)


def rounded(c: Circuit, x: Real, rounding: Callable[[Circuit, Real], Int]) -> Int | Vast:
    place = c.builder.span
    horizon = c.horizons.at(place)
    if horizon is None or not x.parts:
        return rounding(c, x)
    *small, large = sorted(x.parts, key=ceilings.plain_top)
    is_binary = not small and not large.sums and large.denominator.equals(1)
    # Past its last digit a number is an integer, and so its own rounding.
    least = large.significand.bits if is_binary else 0
    horizon = max(horizon, least, *(ceilings.plain_top(part) + 1 for part in small))
    top = ceilings.plain_top(large)
    if top <= horizon + _LEAST_SAVING or top > (MAX_BITS if is_binary else MAX_RATIO_BITS):
        return rounding(c, x)
    size = parts.log2(c, large)
    if min(c.tighten(size).hi, ceilings.top(c, large)) <= horizon + _LEAST_SAVING:
        return rounding(c, x)
    is_far = logic.at_most(c, const(horizon), size)
    is_far = logic.and_(c, logic.is_nonzero(c, large.significand), is_far)
    near = integers.negate_if(c, parts.unsigned(c, large).negated, const(1 << horizon))
    sites = frozenset({(place, horizon)})
    real: Real | Marked = x
    if c.facts.decide(is_far) is not True:
        with c.supposing(is_far, False):
            usual = rounding(c, reals.sharpen(c, x))
            real = Marked(is_far, x, reals.from_integer(c, usual), sites)
        near = integers.choose(c, is_far, near, usual)
    if not is_binary:
        return Vast(near, 1 << horizon - 1, top + 2, sites, 0)
    return Vast(near, 1 << horizon, top + 1, sites, horizon - least + 1, real)


def apply(
    c: Circuit, op: Op, operands: Sequence[Value], on_stand_ins: Callable[[Sequence[Value]], Value]
) -> Value:
    """An operation of which some operand is vast."""
    some = [x for x in operands if isinstance(x, Vast)]
    plain = [x for x in operands if isinstance(x, Int)]
    x, first = _together(some), operands[0]
    size = max((max(-y.lo, y.hi) for y in plain), default=0)

    def result() -> Value:
        return on_stand_ins([y.near if isinstance(y, Vast) else y for y in operands])

    def standing_in(reach: int, bits: int) -> Int | Vast:
        near = result()
        assert isinstance(near, Int)
        return sharpen(c, replace(x, near=near, reach=reach if len(some) == 1 else 0, bits=bits))

    match op:
        case Op.TO_REAL if (real := some[0].real) is not None:
            return real
        case Op.NEG:
            return standing_in(x.reach, x.bits)
        case Op.ADD | Op.SUB if plain or x.low_bits:
            if not x.low_bits:
                reaching(x, size)
            return standing_in(max(x.reach - size, 0), max(x.bits, size.bit_length()) + 1)
        case Op.MUL if plain and x.bits + size.bit_length() <= MAX_BITS:
            return standing_in(x.reach, x.bits + size.bit_length())
        case _ if op in COMPARISONS and plain:
            reaching(x, size)
        case Op.INT_SLICE if len(some) == 1 and isinstance(first, Vast):
            _wrapping(x, sum(y.hi for y in plain))
        case Op.MOD if plain and isinstance(first, Vast) and integers.as_power(c, plain[0]):
            _wrapping(x, size.bit_length() - 1)
        case Op.DIV | Op.DIVRM | Op.MOD if isinstance(first, Int):
            if op is Op.MOD and first.lo < 0:
                raise LooksFurther(x.sites)
            reaching(x, size)
        case _:
            raise LooksFurther(x.sites)
    return result()


def reaching(x: Vast, size: int) -> Int:
    """The stand-in, for comparing with numbers whose magnitude is at most `size`."""
    if size < x.reach:
        return x.near
    more = size.bit_length() + 2 - x.reach.bit_length()
    raise LooksFurther(x.sites, more)


def _wrapping(x: Vast, bits: int) -> None:
    if not x.low_bits:
        raise LooksFurther(x.sites)
    if bits > x.low_bits:
        raise LooksFurther(x.sites, bits - x.low_bits)


def _together(some: Sequence[Vast]) -> Vast:
    """The first, claiming only what all of them do."""
    return Vast(
        some[0].near,
        min(x.reach for x in some),
        max(x.bits for x in some),
        frozenset().union(*(x.sites for x in some)),
        min(x.low_bits for x in some),
    )


def sharpen(c: Circuit, x: Vast) -> Int | Vast:
    near = c.facts.sharpen(x.near)
    return near if max(-near.lo, near.hi) < x.reach else replace(x, near=near)


def choose(c: Circuit, condition: Bool, a: Int | Vast, b: Int | Vast) -> Vast:
    either = _together([x for x in (a, b) if isinstance(x, Vast)])
    near = integers.choose(c, condition, *(x.near if isinstance(x, Vast) else x for x in (a, b)))
    return replace(either, near=near, bits=max(a.bits, b.bits))


def needed_whole(value: Value) -> None:
    """Notes that every bit of a value is used."""
    if isinstance(value, Vast):
        raise LooksFurther(value.sites)
    for item in value if isinstance(value, tuple) else ():
        needed_whole(item)
