"""Copies a netlist into a new builder, letting a pass replace any node on the way."""

from collections.abc import Callable

from msgspec.structs import replace

from specparse.verilog.netlist.builder import RULES, Builder, Rules
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import Node


class Copy:
    """The new graph. Calling it gives the copy of an old node, which it makes on demand."""

    def __init__(self, rules: Rules, rewrite: "Rewrite | None") -> None:
        self.b = Builder(rules)
        self._rewrite = rewrite
        self._copies: dict[Node, Node] = {}

    def __call__(self, old: Node) -> Node:
        new = self._copies.get(old)
        if new is None:
            b, outer = self.b, self.b.span
            b.span = old.span or outer
            new = (self._rewrite and self._rewrite(self, old)) or self.plain(old)
            # A new form may prove less than the old, and users rely on the range.
            if new.lo < old.lo or new.hi > old.hi:
                new = b.narrow(new, old.lo, old.hi)
            self._copies[old] = new
            b.span = outer
            if old.name:
                b.label(new, old.name)
        return new

    def plain(self, old: Node) -> Node:
        """The same operation on the copies of its operands."""
        if old.is_const:
            return self.b.const(old.lo)
        if old.is_narrow:
            return self(old.args[0])
        made = self._copies.get
        return self.b.make(old.kind, tuple([made(a) or self(a) for a in old.args]), old.detail)


Rewrite = Callable[[Copy, Node], Node | None]
"""Gives the new form of an old node, or `None` to copy it as it is."""


def rebuild(netlist: Netlist, rewrite: Rewrite | None = None, rules: Rules = RULES) -> Netlist:
    copy = Copy(rules, rewrite)
    inputs = tuple((port, copy(node)) for port, node in netlist.inputs)
    # In order, so that recursion stays shallow and the Verilog follows the source.
    for node in netlist.nodes:
        copy(node)
    outputs = tuple((port, copy(node)) for port, node in netlist.outputs)
    return replace(netlist, inputs=inputs, outputs=outputs, fault=copy(netlist.fault))
