"""Operations on bitvectors, whose widths, like their positions, may depend on the inputs."""

from specparse.verilog.elaborate import integers, linear, logic
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.integers import low_bits, shift_left, shift_right
from specparse.verilog.elaborate.linear import ONE, ZERO, const, within
from specparse.verilog.elaborate.values import Int
from specparse.verilog.netlist.nodes import Kind


def bitwise(c: Circuit, kind: Kind, a: Int, b: Int) -> Int:
    return c.integer(c.builder.make(kind, (c.node(a), c.node(b))))


def invert(c: Circuit, width: Int, a: Int) -> Int:
    return bitwise(c, Kind.XOR, a, low_bits(c, const(-1), width))


def signed(c: Circuit, width: Int, a: Int) -> Int:
    if a.bits < width.lo or a.equals(0):
        return a
    if not width.terms:
        return c.integer(c.builder.as_signed(c.node(a), width.lo))
    sign = shift_right(c, shift_left(c, ONE, width), ONE)
    return linear.combine(a, bitwise(c, Kind.AND, a, sign), -2)


def extract(c: Circuit, a: Int, low: Int, length: Int) -> Int:
    """`a` may be any integer."""
    is_top = a.lo >= 0 and low.lo + length.lo >= a.bits
    if low.terms or length.terms or low.lo == 0 or is_top:
        return low_bits(c, shift_right(c, a, low), length)
    return c.integer(c.builder.slice(c.node(a), min(low.lo, a.bits + 1), length.lo))


def concatenate(c: Circuit, low_width: Int, high: Int, low: Int) -> Int:
    if low_width.terms:
        return bitwise(c, Kind.OR, shift_left(c, high, low_width), low)
    joined = c.integer(c.builder.concat(c.node(high), c.node(low), low_width.lo))
    return within(joined, (high.lo << low_width.lo) + low.lo, (high.hi << low_width.lo) + low.hi)


def insert(c: Circuit, a: Int, low: Int, length: Int, part: Int) -> Int:
    if not low.terms and not length.terms:
        above = extract(c, a, const(low.lo + length.lo), const(a.bits))
        return concatenate(c, low, concatenate(c, length, above, part), low_bits(c, a, low))
    field = shift_left(c, low_bits(c, const(-1), length), low)
    kept = bitwise(c, Kind.AND, a, bitwise(c, Kind.XOR, field, const(-1)))
    return bitwise(c, Kind.OR, kept, shift_left(c, part, low))


def shift_left_within(c: Circuit, width: Int, a: Int, count: Int) -> Int:
    if count.lo >= width.hi:
        return ZERO
    if count.hi > width.hi:
        a, count = c.integer(c.builder.shl_within(c.node(a), c.node(count), width.hi)), ZERO
    return low_bits(c, shift_left(c, a, count), width)


def replicate(c: Circuit, new_width: Int, width: Int, a: Int) -> Int:
    if width.equals(1) and not new_width.terms:
        ones = low_bits(c, const(-1), new_width)
        return integers.choose(c, logic.is_nonzero(c, a), ones, ZERO)
    while width.lo < new_width.hi:
        a = low_bits(c, concatenate(c, width, a, a), const(new_width.hi))
        width = integers.minimum(c, linear.times(width, 2), const(new_width.hi))
    return low_bits(c, a, new_width)


def lowest_set_bit(c: Circuit, width: Int, a: Int) -> Int:
    position = c.integer(c.builder.trailing_zeros(c.node(a), width.hi))
    if width.terms:
        return integers.minimum(c, position, width)
    return within(position, 0, width.lo - 1 if a.lo else None)
