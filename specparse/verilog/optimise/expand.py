"""Spells out the operations that Verilog lacks, or has only as one piece that no stage can cut."""

from collections.abc import Mapping
from functools import partial

from specparse.source.diagnostics import Code, SpecError
from specparse.source.files import Span
from specparse.verilog.netlist.builder import Builder
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import Kind, Node, mask
from specparse.verilog.optimise.rebuild import Copy, rebuild

DIVIDER_TOO_LARGE = Code("SP553", "divider-too-large")
MAX_DIVIDER = 2**22
"""Bits of a quotient times bits of its divisor."""


def expand(netlist: Netlist) -> Netlist:
    for node in netlist.nodes:
        if node.kind in (Kind.DIV, Kind.MOD) and not node.args[1].is_const:
            _check_divider(node.span or netlist.span, *node.args)
    return rebuild(netlist, partial(_expanded, _room_below(netlist)))


def _check_divider(span: Span, dividend: Node, divisor: Node) -> None:
    if (dividend.width - divisor.lo.bit_length() + 1) * divisor.width > MAX_DIVIDER:
        message = f"dividing {dividend.width} bits by {divisor.width} needs too large a divider"
        raise SpecError(DIVIDER_TOO_LARGE.at(span, message, "bound the operands with `assert`"))


def _room_below(netlist: Netlist) -> dict[Node, int]:
    """For each bit length that steers a shifter, the zeros below the value that is shifted."""
    room: dict[Node, int] = {}
    for node in netlist.nodes:
        if node.kind is Kind.MUX and (moves := node.args[0].bare).kind is Kind.SLICE:
            length = moves.args[0].bare
            if length.kind is Kind.BIT_LENGTH:
                room.setdefault(length, max(node.args[2].low_zeros - length.args[0].low_zeros, 0))
    return room


def _expanded(room: Mapping[Node, int], copy: Copy, old: Node) -> Node | None:
    b = copy.b
    match old.kind:
        case Kind.BIT_LENGTH:
            return _bit_length(b, copy(old.args[0]), room.get(old) or 1)
        case Kind.TRAILING_ZEROS:
            return _trailing_zeros(b, copy(old.args[0]), old.detail)
        case Kind.BIT_COUNT:
            value = copy(old.args[0])
            return _bit_count(b, value, value.width)
        case Kind.DIV | Kind.MOD:
            quotient, remainder = _divide(b, *map(copy, old.args))
            return quotient if old.kind is Kind.DIV else remainder
        case Kind.SHR:
            return _shift_right(b, *map(copy, old.args))
    return None


def _bit_length(b: Builder, value: Node, room: int) -> Node:
    """Shifts the value down into `room` bits below it, by each power of two that leaves a one.

    A shifter that normalises the value has the same steps, so the two become one.
    """
    rest, found = b.shl(value, room), []
    for level in reversed(range(value.width.bit_length())):
        places = 1 << level
        found.append(b.ne(b.shr(rest, room + places - 1), b.zero))
        rest = b.narrow(b.mux(found[-1], b.shr(rest, places), rest), 0, mask(room + places - 1))
    return b.join([(bit, 1) for bit in reversed(found)])


def _trailing_zeros(b: Builder, value: Node, for_zero: int) -> Node:
    rest, found = value, []
    for level in reversed(range((value.width - 1).bit_length())):
        lower = b.slice(rest, 0, 1 << level)
        found.append(b.eq(lower, b.zero))
        rest = b.mux(found[-1], b.slice(rest, 1 << level, 1 << level), lower)
    return b.mux(rest, b.join([(bit, 1) for bit in reversed(found)]), b.const(for_zero))


def _bit_count(b: Builder, value: Node, width: int) -> Node:
    if width == 1:
        return value
    half = width // 2
    upper = _bit_count(b, b.slice(value, half, width - half), width - half)
    return b.add(upper, _bit_count(b, b.slice(value, 0, half), half))


def _divide(b: Builder, dividend: Node, divisor: Node) -> tuple[Node, Node]:
    """For a negative dividend, floor(a / d) is ~(~a / d), and ~a is not negative."""
    sign = b.shr(dividend, dividend.width)
    magnitude = b.narrow(b.xor(dividend, sign), 0, max(dividend.hi, ~dividend.lo))
    by = _divide_by_constant if divisor.is_const else _divide_in_steps
    quotient, remainder = by(b, magnitude, divisor)
    return b.xor(quotient, sign), b.add(b.xor(remainder, sign), b.and_(divisor, sign))


def _divide_by_constant(b: Builder, dividend: Node, divisor: Node) -> tuple[Node, Node]:
    """Multiplies by the shortest reciprocal whose error cannot reach the next quotient."""
    shift = 0
    while -(1 << shift) % divisor.lo * dividend.hi >= 1 << shift:
        shift += 1
    quotient = b.shr(b.mul(dividend, b.const(-(-(1 << shift) // divisor.lo))), shift)
    return quotient, b.narrow(b.sub(dividend, b.mul(quotient, divisor)), 0, divisor.lo - 1)


def _divide_in_steps(b: Builder, dividend: Node, divisor: Node) -> tuple[Node, Node]:
    """Restoring division: a subtraction and a choice for each bit of the quotient."""
    steps = (dividend.hi // divisor.lo).bit_length()
    remainder, bits = b.shr(dividend, steps), []
    for position in reversed(range(steps)):
        partial = b.concat(remainder, b.bit(dividend, position), 1)
        reduced = b.sub(partial, divisor)
        bits.append(b.le(b.zero, reduced))
        choices = (b.narrow(value, 0, divisor.hi - 1) for value in (reduced, partial))
        remainder = b.mux(bits[-1], *choices)
    return b.join([(bit, 1) for bit in reversed(bits)]), remainder


def _shift_right(b: Builder, value: Node, count: Node) -> Node:
    """The shifter sees only the bits of the count that can leave something."""
    useful = (value.width - 1).bit_length()
    if count.width <= useful + 1:
        return b.shr(value, count)
    is_near = b.eq(b.shr(count, useful), b.zero)
    return b.mux(is_near, b.shr(value, b.slice(count, 0, useful)), b.shr(value, value.width))
