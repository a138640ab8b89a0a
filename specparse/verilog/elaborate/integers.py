"""Arithmetic on symbolic integers. Callers have checked what each operation requires."""

from specparse.verilog.elaborate import linear, logic
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.linear import ONE, ZERO, const, within
from specparse.verilog.elaborate.refusal import too_wide
from specparse.verilog.elaborate.values import Bool, Choice, Int, Power, Quotient
from specparse.verilog.netlist.builder import MAX_WIDTH

_EXPONENT_BITS = 16
"""Sums this narrow stay open, since exponents cancel. Wider ones are built once, and shared."""
_MAX_TERMS = 12


def add(c: Circuit, a: Int, b: Int) -> Int:
    total = linear.combine(a, b)
    if not a.terms or not b.terms:
        return total
    total = _with_remainders(total)
    if len(total.terms) < len(a.terms) + len(b.terms):
        return total
    if total.bits <= _EXPONENT_BITS and len(total.terms) <= _MAX_TERMS:
        return total
    return linear.combine(sealed(c, a), sealed(c, b))


def subtract(c: Circuit, a: Int, b: Int) -> Int:
    return add(c, a, linear.times(b, -1))


def sealed(c: Circuit, x: Int) -> Int:
    """`x` as one term, which no longer cancels with its parts."""
    return within(c.integer(c.node(x)), x.lo, x.hi) if len(x.terms) > 1 else x


def _with_remainders(x: Int) -> Int:
    """Turns `y - d * (y DIVRM d)` into `y MOD d`."""
    for atom, factor in x.terms:
        origin = atom.origin
        if isinstance(origin, Quotient) and not factor % origin.divisor:
            rest = linear.substituted(x, atom, ZERO)
            rest = linear.combine(rest, origin.dividend, factor // origin.divisor)
            if not linear.overlap(rest, origin.dividend):
                rest = linear.form(rest.terms, rest.offset)
                rest = linear.combine(rest, origin.remainder, -factor // origin.divisor)
                return within(rest, x.lo, x.hi)
    return x


def multiply(c: Circuit, a: Int, b: Int) -> Int:
    if a.bits + b.bits > MAX_WIDTH:
        raise too_wide()
    for x, y in ((a, b), (b, a)):
        if not y.terms:
            is_wiring = linear.exact_log2(abs(y.offset)) is not None
            return linear.times(x if is_wiring or x.bits <= _EXPONENT_BITS else sealed(c, x), y.lo)
    for x, y in ((a, b), (b, a)):
        if (exponent := as_power(c, y)) is not None:
            return shift_left(c, x, exponent)
    corners = a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi
    return within(c.integer(c.builder.mul(c.node(a), c.node(b))), min(corners), max(corners))


def as_power(c: Circuit, x: Int) -> Int | None:
    """The exponent of `x`, if it is sure to be a power of two."""
    if not x.terms:
        places = linear.exact_log2(x.offset)
        return None if places is None else const(places)
    atom, factor = x.terms[0]
    places = linear.exact_log2(factor)
    if len(x.terms) > 1 or x.offset or places is None or x.lo < 1:
        return None
    match atom.origin:
        case Power(exponent):
            pass
        case Choice(condition, then, otherwise, leaves) if leaves:
            first, second = as_power(c, then), as_power(c, otherwise)
            if first is None or second is None:
                return None
            exponent = choose(c, condition, first, second)
        case _:
            return None
    return within(linear.plus(exponent, places), (x.lo - 1).bit_length(), x.hi.bit_length() - 1)


def divide(c: Circuit, a: Int, b: Int) -> Int:
    """Rounds down; `b` is positive."""
    exponent = as_power(c, b)
    if b.terms and exponent is not None:
        return shift_right(c, a, exponent)
    lo, hi = min(a.lo // b.lo, a.lo // b.hi), max(a.hi // b.lo, a.hi // b.hi)
    if lo == hi:
        return const(lo)
    if b.terms:
        return within(c.integer(c.builder.div(c.node(a), c.tight_node(b))), lo, hi)
    if not linear.content(a.terms) % b.lo:
        return within(linear.form(linear.divided(a.terms, b.lo), a.offset // b.lo), lo, hi)
    dividend = c.node(a)
    node = c.builder.shr(dividend, exponent.lo) if exponent else c.builder.div(dividend, c.node(b))
    remainder = modulo(c, a, b)
    # Half of an even number that is not zero is not zero.
    left = c.facts.sharpen(remainder)
    lo, hi = -((left.hi - a.lo) // b.lo), (a.hi - left.lo) // b.lo
    return within(c.integer(node, Quotient(a, b.lo, remainder)), lo, hi)


def modulo(c: Circuit, a: Int, b: Int) -> Int:
    """`b` is positive."""
    if (exponent := as_power(c, b)) is not None:
        return low_bits(c, a, exponent)
    if a.lo >= 0 and a.hi < b.lo:
        return a
    return c.integer(c.builder.mod(c.node(a), c.tight_node(b)))


def shift_left(c: Circuit, a: Int, count: Int) -> Int:
    if a.equals(0):
        return a
    count = c.tighten(count) if count.hi > a.bits else count
    if a.bits + count.hi > MAX_WIDTH:
        raise too_wide()
    if not count.terms:
        return linear.times(a, 1 << count.lo)
    if (exponent := as_power(c, a)) is not None:
        total = linear.combine(exponent, count)
        return c.integer(c.builder.shl(c.builder.one, c.tight_node(total)), Power(total))
    shifted = c.integer(c.builder.shl(c.node(a), c.tight_node(count)))
    ends = [end << places for end in (a.lo, a.hi) for places in (count.lo, count.hi)]
    if a.lo >= 0 and count.hi > a.bits:
        # A shift that normalises goes furthest for the smallest numbers.
        with c.supposing(logic.is_nonzero(c, a)):
            length = c.tighten(linear.combine(bit_length(c, a), count))
        shifted = within(shifted, None, (1 << length.hi) - 1)
    return within(shifted, min(ends), max(ends))


def shift_right(c: Circuit, a: Int, count: Int) -> Int:
    if not count.terms or count.lo > a.bits:
        return divide(c, a, const(1 << min(count.lo, a.bits + 1)))
    shifted = c.integer(c.builder.shr(c.node(a), c.tight_node(count)))
    ends = [end >> min(places, a.bits) for end in (a.lo, a.hi) for places in (count.lo, count.hi)]
    return within(shifted, min(ends), max(ends))


def low_bits(c: Circuit, a: Int, width: Int) -> Int:
    """`a` modulo two to the power `width`."""
    if a.lo >= 0:
        if a.bits <= width.lo:
            return a
        if width.hi > MAX_WIDTH:
            width = minimum(c, width, const(a.bits))
    if width.hi > MAX_WIDTH:
        raise too_wide()
    b = c.builder
    if not width.terms:
        return c.integer(b.slice(c.node(a), 0, width.lo))
    ones = b.const(-1)
    return c.integer(b.and_(c.node(a), b.xor(b.shl(ones, c.tight_node(width)), ones)))


def power(c: Circuit, base: Int, exponent: Int) -> Int:
    """`exponent` is not negative."""
    if (places := as_power(c, base)) is not None:
        return shift_left(c, ONE, multiply(c, places, exponent))
    if (base.bits - 1) * exponent.hi > MAX_WIDTH:
        raise too_wide()
    result, digits = ONE, c.node(exponent)
    for position in range(exponent.bits):
        if position:
            base = multiply(c, base, base)
        digit = c.boolean(c.builder.bit(digits, position))
        result = multiply(c, result, choose(c, digit, base, ONE))
    return result


def bit_length(c: Circuit, a: Int) -> Int:
    """`a` is not negative."""
    length = c.integer(c.builder.bit_length(c.node(a)))
    return within(length, a.lo.bit_length(), a.hi.bit_length())


def absolute(c: Circuit, a: Int) -> Int:
    if a.lo >= 0 or a.hi <= 0:
        return a if a.lo >= 0 else linear.times(a, -1)
    least = int(logic.is_nonzero(c, a) is c.true)
    return within(c.integer(c.builder.abs(c.node(a))), least, max(-a.lo, a.hi))


def negate_if(c: Circuit, condition: Bool, a: Int) -> Int:
    """The bits are flipped and the condition added, so that it can be some adder's carry."""
    if condition.known is not None:
        return linear.times(a, -1) if condition.known else a
    if not a.terms:
        return choose(c, condition, linear.times(a, -1), a)
    b = c.builder
    flipped = c.integer(b.xor(c.node(a), b.mux(condition.node, b.const(-1), b.zero)))
    most = max(-a.lo, a.hi)
    return within(linear.combine(flipped, c.integer(condition.node)), -most, most)


def minimum(c: Circuit, a: Int, b: Int) -> Int:
    first = logic.less(c, a, b)
    return choose(c, first, within(a, None, b.hi), within(b, None, a.hi))


def choose(c: Circuit, condition: Bool, a: Int, b: Int) -> Int:
    """What the sides have in common stays outside, so `x + 1` or `x` is `x` plus a bit."""
    if condition.known is not None:
        return a if condition.known else b
    lo, hi = min(a.lo, b.lo), max(a.hi, b.hi)
    if a.same(b):
        return Int(a.terms, a.offset, lo, hi)
    terms = tuple([term for term in a.terms if term in b.terms])
    shared = linear.form(terms, a.offset if a.offset == b.offset else b.offset if terms else 0)
    a, b = linear.minus(a, shared), linear.minus(b, shared)
    first, second = _leaves(a), _leaves(b)
    origin = Choice(condition, a, b, first and second and first + second)
    chosen = c.integer(c.builder.mux(condition.node, c.node(a), c.node(b)), origin)
    chosen = within(chosen, min(a.lo, b.lo), max(a.hi, b.hi))
    total = within(linear.combine(shared, chosen), lo, hi)
    return total if len(total.terms) <= _MAX_TERMS else sealed(c, total)


def _leaves(x: Int) -> int:
    if not x.terms:
        return 1
    origin = x.terms[0][0].origin
    return origin.leaves if len(x.terms) == 1 and isinstance(origin, Choice) else 0
