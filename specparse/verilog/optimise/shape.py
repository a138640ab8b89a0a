"""How deep each node of a netlist lies, and how many others use it."""

from collections import Counter
from functools import cached_property

from specparse.verilog.netlist.bits import WIRING
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import Kind, Node

_ONE_GATE = frozenset({Kind.AND, Kind.OR, Kind.XOR, Kind.MUX})


class Shape:
    """Each measure is taken only if a pass asks for it."""

    def __init__(self, netlist: Netlist) -> None:
        self._netlist = netlist

    @cached_property
    def depth(self) -> dict[Node, int]:
        """Roughly, in gates from the inputs."""
        depth: dict[Node, int] = {}
        for node in self._netlist.nodes:
            depth[node] = _depth(node) + max(map(depth.__getitem__, node.args)) if node.args else 0
        return depth

    @cached_property
    def user(self) -> dict[Node, Node]:
        """The last user of each node that is not a narrowing."""
        return dict(self._edges)

    @cached_property
    def _edges(self) -> list[tuple[Node, Node]]:
        users = (node for node in self._netlist.nodes if not node.is_narrow)
        return [(operand.bare, node) for node in users for operand in node.args]

    @cached_property
    def _uses(self) -> Counter[Node]:
        roots = [root.bare for root in self._netlist.roots]
        return Counter(roots + [operand for operand, _ in self._edges])

    def is_private(self, node: Node) -> bool:
        """Whether it has one use, so that a rewrite of its user leaves nothing of it."""
        return self._uses[node.bare] == 1


def _depth(node: Node) -> int:
    if node.kind in WIRING:
        return 0
    if node.kind in _ONE_GATE:
        return 1
    levels = max(operand.width for operand in node.args).bit_length()
    return levels * (4 if node.kind in (Kind.MUL, Kind.DIV, Kind.MOD) else 2)
