"""Makes one node of those that differ only in what is promised about their operands.

Two paths that each narrow `x` and then compute `x * y` get one multiplier, as wide as either needs.
"""

from functools import partial

from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import COMMUTATIVE, Kind, Node
from specparse.verilog.optimise.rebuild import Copy, rebuild

_GATES = frozenset({Kind.AND, Kind.OR})


def merge(netlist: Netlist) -> Netlist:
    leader: dict[Node, Node] = {}
    operands_of: dict[Node, list[tuple[Node, ...]]] = {}
    leaders: dict[object, Node] = {}
    for node in netlist.nodes:
        if node.is_narrow:
            leader[node] = leader[node.bare]
            continue
        args = node.args
        if node.kind in COMMUTATIVE and leader[args[0]].serial > leader[args[1]].serial:
            args = args[::-1]
        # A gate on booleans hides an undefined operand, which one on words would not.
        is_gate = node.kind in _GATES and args[0].is_boolean and args[1].is_boolean
        key = node.kind, tuple(map(leader.__getitem__, args)), node.detail, is_gate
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
        twins = zip(*operands_of.get(first, ()), strict=True)
        args = tuple([copy.b.narrow(widest[leader[each[0]]], *_hull(each)) for each in twins])
        widest[first] = copy.b.make(first.kind, args, first.detail) if args else copy.plain(first)
    return widest[first]


def _hull(nodes: tuple[Node, ...]) -> tuple[int, int]:
    if len(nodes) == 1:
        return nodes[0].lo, nodes[0].hi
    return min(node.lo for node in nodes), max(node.hi for node in nodes)
