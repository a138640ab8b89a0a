"""How deep each node of a netlist lies, and how many others use it."""

from collections import Counter

from specparse.verilog.netlist.bits import WIRING
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import Kind, Node

_ONE_GATE = frozenset({Kind.AND, Kind.OR, Kind.XOR, Kind.MUX})


class Shape:
    def __init__(self, netlist: Netlist) -> None:
        self._uses = Counter(root.bare for root in netlist.roots)
        self.user: dict[Node, Node] = {}
        """The last user of each node that is not a narrowing."""
        self.depth: dict[Node, int] = {}
        """Roughly, in gates from the inputs."""
        for node in netlist.nodes:
            self.depth[node] = _depth(node) + max((self.depth[a] for a in node.args), default=0)
            for operand in node.args if node.kind is not Kind.NARROW else ():
                self._uses[operand.bare] += 1
                self.user[operand.bare] = node

    def is_private(self, node: Node) -> bool:
        """Whether it has one use, so that a rewrite of its user leaves nothing of it."""
        return self._uses[node.bare] == 1


def _depth(node: Node) -> int:
    if node.kind in WIRING or not node.args:
        return 0
    if node.kind in _ONE_GATE:
        return 1
    levels = max(operand.width for operand in node.args).bit_length()
    return levels * (4 if node.kind in (Kind.MUL, Kind.DIV, Kind.MOD) else 2)
