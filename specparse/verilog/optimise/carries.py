"""Shortens the longest carry chains, where that costs few gates."""

from specparse.verilog.netlist.builder import Builder
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import Kind, Node
from specparse.verilog.optimise.rebuild import Copy, rebuild

_LONG_INCREMENT = 16
_NEGATION_BLOCK = 24


def shorten_carries(netlist: Netlist) -> Netlist:
    return rebuild(netlist, _shortened)


def _shortened(copy: Copy, old: Node) -> Node | None:
    b = copy.b
    if old.kind is Kind.ADD and old.width >= _LONG_INCREMENT:
        for value, step in (old.args, old.args[::-1]):
            # The bit that says whether to round up comes late, so it only chooses.
            if step.is_boolean and not step.is_const and not value.is_const:
                return b.mux(copy(step), b.add(copy(value), b.one), copy(value))
    if old.kind is Kind.SUB and old.args[0].equals(0) and old.width > _NEGATION_BLOCK * 3 // 2:
        return _negate_in_blocks(b, copy(old.args[1]))
    return None


def _negate_in_blocks(b: Builder, value: Node) -> Node:
    """A block is negated if all below it is zero, and complemented otherwise."""
    count = -(-value.width // _NEGATION_BLOCK)
    size = -(-value.width // count)
    result = b.slice(b.neg(b.slice(value, 0, size)), 0, size)
    for low in range(size, value.width, size):
        is_top = low + size >= value.width
        block = b.shr(value, low) if is_top else b.slice(value, low, size)
        carries = b.eq(b.slice(value, 0, low), b.zero)
        chosen = b.mux(carries, b.neg(block), b.xor(block, b.const(-1)))
        result = b.concat(chosen if is_top else b.slice(chosen, 0, size), result, low)
    return result
