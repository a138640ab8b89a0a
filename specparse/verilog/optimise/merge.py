"""Makes one node of those that differ only in what is promised about their operands.

Two paths that each narrow `x` and then compute `x * y` get one multiplier, as wide as either needs.
"""

from functools import partial

from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import COMMUTATIVE, Kind, Node
from specparse.verilog.optimise.rebuild import Copy, rebuild


def merge(netlist: Netlist) -> Netlist:
    leader: dict[Node, Node] = {}
    operands_of: dict[Node, list[tuple[Node, ...]]] = {}
    leaders: dict[object, Node] = {}
    for node in netlist.nodes:
        if node.kind is Kind.NARROW:
            leader[node] = leader[node.bare]
            continue
        args = node.args
        if node.kind in COMMUTATIVE:
            args = tuple(sorted(args, key=lambda operand: leader[operand].serial))
        # A gate on booleans hides an undefined operand, which one on words would not.
        is_gate = node.kind in (Kind.AND, Kind.OR) and all(a.is_boolean for a in args)
        key = node.kind, tuple(leader[a] for a in args), node.detail, is_gate
        leader[node] = leaders.setdefault(key, node)
        operands_of.setdefault(leader[node], []).append(args)
    if len(leaders) == sum(map(len, operands_of.values())):
        return netlist
    return rebuild(netlist, partial(_merged, leader, operands_of, {}))


def _merged(
    leader: dict[Node, Node],
    operands_of: dict[Node, list[tuple[Node, ...]]],
    widest: dict[Node, Node],
    copy: Copy,
    old: Node,
) -> Node:
    """`widest` holds the new node of each leader, not yet narrowed to any twin's range."""
    first = leader.get(old, old)
    if first not in widest:
        args = tuple(
            copy.b.narrow(widest[leader[each[0]]], min(a.lo for a in each), max(a.hi for a in each))
            for each in zip(*operands_of.get(first, ()), strict=True)
        )
        widest[first] = copy.b.make(first.kind, args, first.detail) if args else copy.plain(first)
    return widest[first]
