"""The interval and known bits of an operation, from those of its operands."""

from collections.abc import Callable
from typing import Any

from specparse.verilog.netlist.nodes import Kind, Node, mask, range_of, trailing_zeros, wrap

Facts = tuple[int, int, int, int]
"""The least value, the greatest, the bits known to be 0 and the bits known to be 1."""

_ANY_BOOLEAN: Facts = 0, 1, -2, 0


def facts_of(kind: Kind, args: tuple[Node, ...], detail: Any) -> Facts:
    """Each half is sharpened by the other. The least exceeds the greatest if no value fits."""
    lo, hi, zeros, ones = _TRANSFERS[kind](detail, *args)
    if lo == ones == 0 and hi == 1 and zeros in (0, -2):
        return _ANY_BOOLEAN
    if zeros < 0:
        lo, hi = max(lo, ones), min(hi, ~zeros)
    elif ones < 0:
        lo, hi = max(lo, ones), min(hi, ~zeros, -1)
    if zeros & 1 and zeros != -1:
        step = trailing_zeros(~zeros)
        lo, hi = -(-lo >> step) << step, hi >> step << step
    if (lo < 0) == (hi < 0):
        shared = -1 << (lo ^ hi).bit_length()
        zeros, ones = zeros | ~lo & shared, ones | lo & shared
    return lo, hi, zeros, ones


def _slice(field: tuple[int, int, bool], a: Node) -> Facts:
    low, width, signed = field
    lo, hi = a.lo >> low, a.hi >> low
    first, last = wrap(lo, width, signed), wrap(hi, width, signed)
    if last - first != hi - lo:
        first, last = range_of(width, signed)
    zeros, ones = wrap(a.zeros >> low, width, signed), wrap(a.ones >> low, width, signed)
    return first, last, zeros if signed else zeros | -1 << width, ones


def _concat(width: int, high: Node, low: Node) -> Facts:
    zeros = high.zeros << width | low.zeros & mask(width)
    return (
        high.lo << width | low.lo,
        high.hi << width | low.hi,
        zeros,
        high.ones << width | low.ones,
    )


def _known_low_bits(value: int, a: Node, b: Node) -> tuple[int, int]:
    """For sums and products, whose low bits depend on the operands' low bits alone."""
    known = (a.zeros | a.ones) & (b.zeros | b.ones)
    run = known & ~(known + 1)
    return ~value & run, value & run


def _add(_: None, a: Node, b: Node) -> Facts:
    return a.lo + b.lo, a.hi + b.hi, *_known_low_bits(a.ones + b.ones, a, b)


def _sub(_: None, a: Node, b: Node) -> Facts:
    return a.lo - b.hi, a.hi - b.lo, *_known_low_bits(a.ones - b.ones, a, b)


def _mul(_: None, a: Node, b: Node) -> Facts:
    corners = (a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi)
    lo = max(min(corners), 0) if a is b else min(corners)
    return lo, max(corners), mask(a.low_zeros + b.low_zeros), 0


def _div(_: None, a: Node, b: Node) -> Facts:
    return min(a.lo // b.lo, a.lo // b.hi), max(a.hi // b.lo, a.hi // b.hi), 0, 0


def _mod(_: None, a: Node, b: Node) -> Facts:
    return 0, b.hi - 1 if a.signed else min(a.hi, b.hi - 1), 0, 0


def _either_range(a: Node, b: Node) -> tuple[int, int]:
    if a.signed or b.signed:
        return range_of(max(a.width + (not a.signed), b.width + (not b.signed)), True)
    return 0, mask(max(a.width, b.width))


def _and(_: None, a: Node, b: Node) -> Facts:
    if a.signed and b.signed:
        lo, hi = _either_range(a, b)
    else:
        lo, hi = 0, a.hi if b.signed else b.hi if a.signed else min(a.hi, b.hi)
    return lo, hi, a.zeros | b.zeros, a.ones & b.ones


def _or(_: None, a: Node, b: Node) -> Facts:
    lo, hi = _either_range(a, b)
    if lo == 0:
        lo, hi = max(a.lo, b.lo), min(hi, a.hi + b.hi)
    return lo, hi, a.zeros & b.zeros, a.ones | b.ones


def _xor(_: None, a: Node, b: Node) -> Facts:
    lo, hi = _either_range(a, b)
    if b.equals(-1):
        lo, hi = ~a.hi, ~a.lo
    elif lo == 0 and b.equals(hi):
        lo, hi = hi - a.hi, hi - a.lo
    return lo, hi, a.zeros & b.zeros | a.ones & b.ones, a.zeros & b.ones | a.ones & b.zeros


def _shl(_: None, a: Node, count: Node) -> Facts:
    lo = a.lo << (count.hi if a.lo < 0 else count.lo)
    hi = a.hi << (count.lo if a.hi < 0 else count.hi)
    return lo, hi, mask(a.low_zeros + count.lo), 0


def _shr(_: None, a: Node, count: Node) -> Facts:
    lo = a.lo >> (count.lo if a.lo < 0 else count.hi)
    hi = a.hi >> (count.hi if a.hi < 0 else count.lo)
    return lo, hi, mask(max(a.low_zeros - count.hi, 0)), 0


def _eq(_: None, a: Node, b: Node) -> Facts:
    differ = a.hi < b.lo or b.hi < a.lo or a.zeros & b.ones or a.ones & b.zeros
    return int(a is b), int(not differ), 0, 0


def _lt(_: None, a: Node, b: Node) -> Facts:
    return int(a.hi < b.lo), int(a.lo < b.hi and a is not b), 0, 0


def _mux(_: None, __: Node, a: Node, b: Node) -> Facts:
    return min(a.lo, b.lo), max(a.hi, b.hi), a.zeros & b.zeros, a.ones & b.ones


def _trailing_zeros(for_zero: int, a: Node) -> Facts:
    if a.ones:
        return a.low_zeros, trailing_zeros(a.ones), 0, 0
    return a.low_zeros, a.width - 1 if a.lo else for_zero, 0, 0


def _table(entries: tuple[int, ...], index: Node) -> Facts:
    reached = set(entries[index.lo : index.hi + 1])
    zeros = ones = -1
    for entry in reached:
        zeros, ones = zeros & ~entry, ones & entry
    return min(reached), max(reached), zeros, ones


_TRANSFERS: dict[Kind, Callable[..., Facts]] = {
    Kind.INPUT: lambda port: (*range_of(port[1], port[2]), 0, 0),
    Kind.NARROW: lambda to, a: (max(to[0], a.lo), min(to[1], a.hi), a.zeros, a.ones),
    Kind.SLICE: _slice,
    Kind.CONCAT: _concat,
    Kind.ADD: _add,
    Kind.SUB: _sub,
    Kind.MUL: _mul,
    Kind.DIV: _div,
    Kind.MOD: _mod,
    Kind.AND: _and,
    Kind.OR: _or,
    Kind.XOR: _xor,
    Kind.SHL: _shl,
    Kind.SHR: _shr,
    Kind.EQ: _eq,
    Kind.LT: _lt,
    Kind.MUX: _mux,
    Kind.BIT_LENGTH: lambda _, a: (a.lo.bit_length(), a.hi.bit_length(), 0, 0),
    Kind.TRAILING_ZEROS: _trailing_zeros,
    Kind.BIT_COUNT: lambda _, a: (a.ones.bit_count(), (~a.zeros).bit_count(), 0, 0),
    Kind.TABLE: _table,
    Kind.INSTANCE: lambda netlist, *_: (0, mask(netlist.output_width), 0, 0),
}
