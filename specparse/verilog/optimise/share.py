"""Gives the two sides of a choice one operator, by choosing its operands instead.

c ? a * b : x * y  becomes  (c ? a : x) * (c ? b : y)
"""

from functools import partial

from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import COMMUTATIVE, Kind, Node, width_of
from specparse.verilog.optimise.rebuild import Copy, rebuild
from specparse.verilog.optimise.shape import Shape

_COSTLY = frozenset({Kind.MUL, Kind.DIV, Kind.MOD, Kind.SHL, Kind.SHR})
_WORTH_IT_WITH_A_COMMON_OPERAND = frozenset({Kind.ADD, Kind.SUB})
_SLACK = 4
"""Gates by which the condition may come after the operands."""


def share(netlist: Netlist) -> Netlist:
    return rebuild(netlist, partial(_shared, Shape(netlist)))


def _shared(shape: Shape, copy: Copy, old: Node) -> Node | None:
    if old.kind is not Kind.MUX:
        return None
    condition, first, second = old.args[0], old.args[1].bare, old.args[2].bare
    if first.kind is not second.kind or first.kind not in _COSTLY | _WORTH_IT_WITH_A_COMMON_OPERAND:
        return None
    ready = max(shape.depth[operand] for operand in (*first.args, *second.args))
    if shape.depth[condition] > ready + _SLACK or not all(map(shape.is_private, (first, second))):
        return None
    orders = (second.args, second.args[::-1]) if first.kind in COMMUTATIVE else (second.args,)
    pairs = min((list(zip(first.args, order, strict=True)) for order in orders), key=_cost)
    if first.kind in _COSTLY:
        separate = sum(_cost([(a, a) for a in side.args])[1] for side in (first, second))
        is_smaller = _cost(pairs)[1] < 0.75 * separate
    else:
        is_smaller = _cost(pairs)[0] < 2
    # A constant operand makes an operator cheap, and a choice of two would not.
    if not is_smaller or any((a.is_const or b.is_const) and a is not b for a, b in pairs):
        return None
    chosen = (copy.b.mux(copy(condition), copy(a), copy(b)) for a, b in pairs)
    return copy.b.make(first.kind, tuple(chosen))


def _cost(pairs: list[tuple[Node, Node]]) -> tuple[int, int]:
    """The choices needed, and the product of the operands' widths."""
    widths = [width_of(min(a.lo, b.lo), max(a.hi, b.hi)) for a, b in pairs]
    return sum(a.bare is not b.bare for a, b in pairs), widths[0] * widths[1]
