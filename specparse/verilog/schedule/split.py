"""Halves the adders and multipliers that slow a pipeline, so that a stage can end inside them."""

from collections.abc import Mapping
from functools import partial

from specparse.verilog.netlist.builder import Builder
from specparse.verilog.netlist.cells import cells_for, output_bits
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import Kind, Node
from specparse.verilog.optimise.carries import add_with_carry
from specparse.verilog.optimise.rebuild import Copy, rebuild
from specparse.verilog.schedule.delays import delay
from specparse.verilog.schedule.stages import clock_period

_ROUNDS = 4
_SLOW = 0.8
"""The share of the period past which a cell is split."""
_WORTHWHILE = 0.92
_NARROWEST_SUM = 24
_DSP_OPERAND = 19
"""A factor this wide, sign included, fits a DSP block, and is never split."""


def split_slow_cells(netlist: Netlist, stages: int) -> Netlist:
    best, best_period = netlist, 0
    for _ in range(_ROUNDS + 1):
        cells = cells_for(output_bits(netlist)[:-1])
        period = clock_period(cells, stages)
        if not best_period or period <= _WORTHWHILE * best_period:
            best, best_period = netlist, period
        slow = {node: c.width for node, c in cells.items() if delay(c).total > _SLOW * period}
        slow = {node: width for node, width in slow.items() if _can_split(node, width)}
        if not slow:
            break
        netlist = rebuild(netlist, partial(_split, slow))
    return best


def _can_split(node: Node, width: int) -> bool:
    if node.kind is Kind.MUL:
        return min(max(a.width + (not a.signed) for a in node.args), width) > _DSP_OPERAND + 1
    return node.kind in (Kind.ADD, Kind.SUB) and width >= _NARROWEST_SUM


def _split(widths: Mapping[Node, int], copy: Copy, old: Node) -> Node | None:
    if old not in widths:
        return None
    x, y = map(copy, old.args)
    if old.kind is Kind.MUL:
        narrow, wide = (x, y) if x.width < y.width else (y, x)
        return _product(copy.b, narrow, wide, widths[old])
    start = min(max(operand.low_zeros for operand in (x, y)), widths[old] - 2)
    return _sum(copy.b, old.kind, x, y, (start + widths[old]) // 2)


def _sum(b: Builder, kind: Kind, x: Node, y: Node, at: int) -> Node:
    low = b.make(kind, (b.slice(x, 0, at), b.slice(y, 0, at)))
    carry, x, y = b.bit(low, at), b.shr(x, at), b.shr(y, at)
    if kind is Kind.ADD:
        return b.concat(add_with_carry(b, x, y, carry), low, at)
    return b.concat(b.shr(b.sub(b.shl(x, 1), b.concat(y, carry, 1)), 1), low, at)


def _product(b: Builder, narrow: Node, wide: Node, width: int) -> Node:
    at = min(wide.width, width) // 2
    low, high = b.mul(narrow, b.slice(wide, 0, at)), b.mul(narrow, b.shr(wide, at))
    return b.concat(b.add(high, b.shr(low, at)), low, at)
