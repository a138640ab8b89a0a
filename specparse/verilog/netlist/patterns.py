"""The input bits that a netlist compares with constants, which random inputs would never match."""

from specparse.verilog.netlist.bits import Bits, resolve, whole
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import Kind, Node, mask

Pattern = tuple[int, int]
"""A mask over all inputs, packed with the first lowest, and the value of those bits."""


def patterns_of(netlist: Netlist) -> tuple[Pattern, ...]:
    offsets, offset = {}, 0
    for port, node in netlist.inputs:
        offsets[node] = offset
        offset += port.width
    makes_true: dict[Node, Pattern] = {}
    edges: list[Pattern] = []
    for node in netlist.nodes:
        if node.kind is Kind.EQ and node.args[1].is_const:
            makes_true[node] = _setting(node.args[0], node.args[1].lo, offsets)
        elif node.kind is Kind.LT:
            for value, bound in (node.args, node.args[::-1]):
                if bound.is_const:
                    edges += (_setting(value, bound.lo + step, offsets) for step in (-1, 0, 1))
        elif node.kind is Kind.AND:
            (first, a), (second, b) = (makes_true.get(arg, (0, 0)) for arg in node.args)
            makes_true[node] = first | second, a & ~second | b
    return tuple(found for found in dict.fromkeys([*makes_true.values(), *edges]) if found[0])


def _setting(node: Node, value: int, offsets: dict[Node, int]) -> Pattern:
    """Input bits that give a node a value, as far as it is wired to the inputs."""
    node, relevant = node.bare, -1
    if node.kind is Kind.AND and node.args[1].is_const:
        node, relevant = node.args[0], node.args[1].lo
    elif node.kind is Kind.ADD and node.args[1].is_const:
        node, value = node.args[0], value - node.args[1].lo
    chosen = setting = position = 0
    for piece in resolve(whole(node)):
        if isinstance(piece, Bits) and piece.node in offsets:
            field = relevant >> position & mask(piece.width)
            chosen |= field << offsets[piece.node] + piece.low
            setting |= (value >> position & field) << offsets[piece.node] + piece.low
        position += piece.length
    return chosen, setting
