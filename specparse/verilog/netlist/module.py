"""A netlist with its ports, and how ASL values lie in those ports."""

from __future__ import annotations

from functools import cached_property
from typing import Literal

from msgspec import Struct

from specparse.ir.types import Type
from specparse.source.files import Span
from specparse.verilog.netlist.nodes import Node, cone


class Port(Struct, frozen=True):
    """One port, at least a bit wide, and the part of an ASL value that it carries.

    `name` is as the ASL gives it (`control_saturating`); keywords and clashes are settled later.
    The part is found by starting at the parameter or global `root` (or at the result) and taking
    the fields, items or elements at the positions in `path`. Its `type` has only numbers for
    sizes, and ranges on every integer. An array packs element 0 lowest, and a record or tuple in
    an array its first field lowest. A real is the port's number times two to the power `scale`.
    """

    name: str
    width: int
    signed: bool
    type: Type
    role: Literal["argument", "result", "state"]
    root: str = ""
    path: tuple[int, ...] = ()
    scale: int = 0


class Netlist(Struct, frozen=True, eq=False, dict=True):
    """The logic of one function, for one choice of its width parameters.

    An input's node is `Builder.input` of the port's name, width and sign. An output is the low
    bits of its node, which is defined wherever `fault` is 0. `fault` is always defined.
    """

    symbol: str
    widths: tuple[int, ...]
    inputs: tuple[tuple[Port, Node], ...]
    outputs: tuple[tuple[Port, Node], ...]
    fault: Node
    span: Span

    @property
    def roots(self) -> list[Node]:
        """The nodes of the outputs, then `fault`."""
        return [*(node for _, node in self.outputs), self.fault]

    @cached_property
    def nodes(self) -> list[Node]:
        """Every node that an output depends on, operands first."""
        return cone(self.roots)

    @property
    def output_width(self) -> int:
        """The bits of all outputs and `fault`."""
        return sum(port.width for port, _ in self.outputs) + 1
