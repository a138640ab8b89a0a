"""Shortens the longest carry chains, where that costs few gates."""

from functools import partial

from specparse.verilog.netlist.builder import Builder
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import Kind, Node
from specparse.verilog.optimise.rebuild import Copy, rebuild
from specparse.verilog.optimise.shape import Shape

_LONG_SUM = 16
_NEGATION_BLOCK = 24


def shorten_carries(netlist: Netlist) -> Netlist:
    return rebuild(netlist, partial(_shortened, Shape(netlist)))


def _shortened(shape: Shape, copy: Copy, old: Node) -> Node | None:
    b = copy.b
    if old.kind is Kind.SUB and old.args[0].equals(0) and old.width > _NEGATION_BLOCK * 3 // 2:
        return _negate_in_blocks(b, copy(old.args[1]))
    if old.kind is not Kind.ADD or old.width < _LONG_SUM:
        return None
    for inner, other in (old.args, old.args[::-1]):
        if inner.bare.kind is Kind.ADD and shape.is_private(inner):
            step, x, y = sorted((*inner.bare.args, other), key=lambda term: term.width)
            is_early = shape.depth[step] <= max(shape.depth[x], shape.depth[y])
            if _is_step(step) and is_early and not x.is_const and not y.is_const:
                return add_with_carry(b, copy(x), copy(y), copy(step))
    for value, step in (old.args, old.args[::-1]):
        # A bit that comes late, such as whether to round up, had better only choose.
        if _is_step(step) and not value.is_const and not _is_conditional_complement(value):
            return b.mux(copy(step), b.add(copy(value), b.one), copy(value))
    return None


def _is_step(node: Node) -> bool:
    return node.is_boolean and not node.is_const


def _is_conditional_complement(value: Node) -> bool:
    """Then the bit that is added is the condition, and comes early."""
    return value.bare.kind is Kind.XOR and any(a.lo == -1 and a.hi == 0 for a in value.bare.args)


def add_with_carry(b: Builder, x: Node, y: Node, carry: Node) -> Node:
    """One adder: the carry enters through an extra low bit."""
    return b.shr(b.add(b.concat(x, b.one, 1), b.concat(y, carry, 1)), 1)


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
