"""Brings a real to a fixed point, keeping of what falls off only a guard bit and a sticky bit.

The result, the number's *quarters*, is four times it, made odd if anything was lost. That stands
on the same side of every multiple of a half as the number itself, so one shifter serves a
`RoundDown` and every later test of its remainder.
"""

from msgspec import Struct, field
from msgspec.structs import replace

from specparse.verilog.elaborate import ceilings, funnel, integers, linear, logic, parts
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.facts import Facts
from specparse.verilog.elaborate.linear import const, within
from specparse.verilog.elaborate.values import Int, Scaled
from specparse.verilog.netlist.nodes import Node, mask

_SPARE = 8
"""Bits by which a shifter may be wider than a comparison needs, so that it can be shared."""


class _Reach(Struct, frozen=True):
    """Where a number is not zero, its exponent is in `lo..hi` and its magnitude below `2^top`."""

    lo: int
    hi: int
    top: int

    def scaled(self, places: int) -> "_Reach":
        return _Reach(self.lo + places, self.hi + places, self.top + places)


class _Shift(Struct, frozen=True):
    """A shifter that has been built, for the exponent whose constant part is `offset`.

    One that `saturates` also takes magnitudes past its reach, and gives `2^top` for them.
    """

    offset: int
    reach: _Reach
    saturates: bool
    quarters: Int
    signed: dict[Node, Int] = field(default_factory=dict)
    """The quarters, negated where a node is 1."""

    def covers(self, wanted: _Reach, compared: int | None) -> bool:
        own = self.reach
        if self.saturates and compared is not None and compared <= own.top:
            return own.lo <= wanted.lo and wanted.hi <= own.hi
        return own.lo <= wanted.lo and wanted.hi <= own.hi and wanted.top <= own.top


def floor_and_rest(c: Circuit, x: Scaled) -> tuple[Int, Int]:
    """The floor of `x`, and the two low bits of its quarters."""
    reach = _reach(c, x, thorough=True)
    built = _built(c, x)
    same = (s for s in built if s.offset == x.exponent.offset and s.covers(reach, None))
    shift = next(same, None) or _build(c, x, reach, None)
    whole, rest = _halves(c, _signed(c, x, shift))
    if x.negated is c.false and x.significand.lo > 0:
        whole = within(whole, 1 << max(c.tighten(parts.log2(c, x)).lo + 1, 0) >> 1, None)
    return whole, rest


def is_floor(c: Circuit, x: Scaled, whole: Int) -> bool:
    """Whether `whole` came from rounding `x` down."""
    was_rounded = any(shift.offset == x.exponent.offset for shift in _built(c, x))
    return was_rounded and floor_and_rest(c, x)[0].same(whole)


def has_shifter(c: Circuit, x: Scaled) -> bool:
    return bool(_built(c, x))


def stand_in(c: Circuit, same_size: list[Scaled], bits: int) -> tuple[Int, int]:
    """A sum of one or two parts, for comparing with integers whose magnitudes have `bits` bits.

    The result is an integer, and the power of two by which it is scaled up.
    """
    x = same_size[0]
    coarsest = len(same_size) - 2
    shift = _reusable(c, x, bits, coarsest)
    if shift is None:
        # A number that has been shifted before is probably in a search, so leave room to spare.
        spare = 2 * _SPARE * any(shift.saturates for shift in _built(c, x))
        finer = replace(x, exponent=linear.plus(x.exponent, coarsest + spare))
        shift = _build(
            c, finer, _reach(c, finer, thorough=False), bits + coarsest + spare + spare // 2
        )
    places = shift.offset - x.exponent.offset + 2
    if len(same_size) == 1:
        return _signed(c, x, shift), places
    # The two cancel or double. The negation is shared with every other comparison.
    size = _signed(c, replace(x, negated=c.false), shift)
    twice = linear.times(integers.choose(c, x.negated, linear.times(size, -1), size), 2)
    cancel = logic.xor(c, x.negated, same_size[1].negated)
    return integers.choose(c, cancel, linear.ZERO, twice), places


def _reusable(c: Circuit, x: Scaled, bits: int, coarsest: int) -> _Shift | None:
    candidates = [
        shift
        for shift in _built(c, x)
        if (places := shift.offset - x.exponent.offset) >= coarsest
        and (shift.saturates or shift.reach.top <= bits + places + _SPARE)
    ]
    for thorough in (False, True):
        if not any(not thorough or not shift.saturates for shift in candidates):
            continue
        reach = _reach(c, x, thorough)
        for shift in candidates:
            places = shift.offset - x.exponent.offset
            if shift.covers(reach.scaled(places), bits + places):
                return shift
    return None


def _built(c: Circuit, x: Scaled) -> list[_Shift]:
    key = c.node(x.significand), c.node(x.denominator), x.exponent.terms
    return c.shifts.setdefault(key, [])


def _reach(c: Circuit, x: Scaled, thorough: bool) -> _Reach:
    with c.supposing(logic.is_nonzero(c, x.significand)):
        bound = c.tighten if thorough else c.facts.sharpen
        exponent = bound(x.exponent)
        top = bound(parts.log2(c, x)).hi + 1
        if thorough:
            top = min(top, max(ceilings.top(c, x), 0))
    return _Reach(exponent.lo, exponent.hi, top)


def _signed(c: Circuit, x: Scaled, shift: _Shift) -> Int:
    c.precision.read(x.sums, shift.reach.top - 1)
    if x.negated.known is not None:
        return integers.negate_if(c, x.negated, shift.quarters)
    # A remainder cancels only if `-x` is written in the terms that `x` was.
    if opposite := shift.signed.get(logic.not_(c, x.negated).node):
        return linear.times(opposite, -1)
    whole, rest = _halves(c, integers.negate_if(c, x.negated, shift.quarters))
    return shift.signed.setdefault(x.negated.node, linear.combine(rest, whole, 4))


def _halves(c: Circuit, quarters: Int) -> tuple[Int, Int]:
    whole = tuple(term for term in quarters.terms if not term[1] % 4)
    rest = linear.form(tuple(term for term in quarters.terms if term[1] % 4), quarters.offset % 4)
    if rest.lo >= 0 and rest.hi < 4:
        floor = linear.form(linear.divided(whole, 4), quarters.offset >> 2)
    else:
        node = c.node(quarters)
        floor, rest = c.integer(c.builder.shr(node, 2)), c.integer(c.builder.slice(node, 0, 2))
    return within(floor, quarters.lo >> 2, quarters.hi >> 2), rest


def _build(c: Circuit, x: Scaled, reach: _Reach, compared: int | None) -> _Shift:
    """A shifter that saturates, if only `compared` bits matter and the number may have more."""
    if compared is not None and reach.top > compared + 1:
        anywhere = linear.form(x.exponent.terms, x.exponent.offset)
        reach = _Reach(anywhere.lo, anywhere.hi, max(compared, 0))
        quarters = _saturated(c, x, _quarters(c, x, reach), reach.top)
        shift = _Shift(x.exponent.offset, reach, True, quarters)
    else:
        reach = replace(reach, top=max(reach.top, 0))
        shift = _Shift(x.exponent.offset, reach, False, _quarters(c, x, reach))
    _built(c, x).append(shift)
    return shift


def _saturated(c: Circuit, x: Scaled, quarters: Int, top: int) -> Int:
    """Other paths will share the result, so it uses nothing that is known only on this one."""
    significand, denominator = c.integer(c.node(x.significand)), c.integer(c.node(x.denominator))
    exponent = linear.form(x.exponent.terms, x.exponent.offset)
    with c.knowing(Facts({})):
        size = parts.log2(c, Scaled(c.false, significand, exponent, within(denominator, 1, None)))
        large = logic.at_most(c, const(top), size)
        large = logic.and_(c, logic.is_nonzero(c, significand), large)
        limit = integers.negate_if(c, logic.is_negative(c, significand), const(4 << top))
        return integers.choose(c, large, limit, quarters)


def _quarters(c: Circuit, x: Scaled, reach: _Reach) -> Int:
    b = c.builder
    denominator = c.node(x.denominator)
    top = reach.top + (denominator.hi - 1).bit_length()
    doubled = linear.form(x.exponent.terms, x.exponent.offset + 1)
    hi = min(reach.hi, top - 1) + 1
    halves, sticky = funnel.scale(
        c, c.node(x.significand), doubled, min(reach.lo + 1, hi), hi, top + 1
    )
    if not denominator.equals(1):
        sticky = b.or_(sticky, b.ne(b.mod(halves, denominator), b.zero))
        halves = b.narrow(b.div(halves, denominator), -2 << reach.top, mask(reach.top + 1))
    rest = b.concat(b.bit(halves, 0), sticky, 1)
    return linear.combine(c.integer(rest), c.integer(b.shr(halves, 1)), 4)
