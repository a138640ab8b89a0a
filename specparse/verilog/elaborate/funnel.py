"""A shifter that rounds down, and says whether it dropped any set bit."""

from specparse.verilog.elaborate import linear
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.linear import const
from specparse.verilog.elaborate.refusal import too_wide
from specparse.verilog.elaborate.values import Int
from specparse.verilog.netlist.builder import MAX_WIDTH
from specparse.verilog.netlist.nodes import Node, mask


def scale(c: Circuit, value: Node, exponent: Int, lo: int, hi: int, top: int) -> tuple[Node, Node]:
    """The floor of `value * 2^exponent`, which is below `2^top`, and whether it is inexact.

    The exponent is in `lo..hi`, unless the value is zero. The longest step comes first, so each
    stage is only as wide as the result and the steps still to come.
    """
    b = c.builder
    if value.width + hi > MAX_WIDTH:
        raise too_wide()
    stages = min(hi - lo, max(value.width + hi, 0)).bit_length()
    start = _free_start(exponent, lo, hi, stages)
    distance = c.node(linear.minus(const(start), exponent))
    beyond = b.le(b.const(1 << stages), distance) if start - lo >> stages else b.false
    if start >= 0:
        value, sticky = b.shl(value, start), b.false
    else:
        value, sticky = b.shr(value, -start), _any_below(c, value, -start)
    for stage in reversed(range(stages)):
        moves, places = b.or_(beyond, b.bit(distance, stage)), 1 << stage
        sticky = b.or_(sticky, b.and_(moves, _any_below(c, value, places)))
        value = b.mux(moves, b.shr(value, places), value)
        value = b.narrow(value, -1 << top + places - 1, mask(top + places - 1))
    return b.narrow(value, -1 << top, mask(top)), sticky


def _free_start(exponent: Int, lo: int, hi: int, stages: int) -> int:
    """The largest exponent to shift down from: one that spares an adder, if there is room."""
    for start in (exponent.offset, exponent.offset + mask(stages)):
        if hi <= start <= lo + mask(stages):
            return start
    return hi


def _any_below(c: Circuit, value: Node, places: int) -> Node:
    b = c.builder
    return b.ne(b.slice(value, 0, min(places, value.width)), b.zero)
