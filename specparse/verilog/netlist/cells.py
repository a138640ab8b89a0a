"""Sizes each operation by the bits that are used, working back from the outputs.

For `(a + b)[7:0]` of two words, the adder is eight bits wide and reads eight bits of each.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from specparse.verilog.netlist.bits import WIRING, Bits, hull, resolve, whole
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import Kind, Node, cone, width_of

MAX_SIGNED_PRODUCT = 512
"""Verilator refuses a wider signed multiplication."""


class Cell(NamedTuple):
    """The logic for bits `low` upward of a node. `reads` is `operands`, traced through wiring."""

    node: Node
    low: int
    width: int
    operands: tuple[Bits, ...]
    reads: tuple[Bits, ...]
    used: int
    """The mask of the node's bits that something reads."""


def output_bits(netlist: Netlist) -> list[Bits]:
    """What drives each output, then `fault`."""
    ports = [Bits(node, 0, port.width) for port, node in netlist.outputs]
    return [*ports, Bits(netlist.fault, 0, 1)]


def drivers(wanted: Iterable[Bits]) -> tuple[Bits, ...]:
    return tuple(piece for bits in wanted for piece in resolve(bits) if isinstance(piece, Bits))


def cells_for(outputs: Sequence[Bits]) -> dict[Node, Cell]:
    """The inputs and the logic that the outputs need, operands first."""
    used: defaultdict[Node, int] = defaultdict(int)
    for bits in drivers(outputs):
        used[bits.node] |= bits.mask
    cells = []
    for node in reversed(cone(bits.node for bits in outputs)):
        if node.kind in WIRING or node not in used:
            continue
        low, width = _window(node, used[node])
        operands = _operands(node, low, width)
        cells.append(Cell(node, low, width, operands, drivers(operands), used[node]))
        for bits in cells[-1].reads:
            used[bits.node] |= bits.mask
    return {cell.node: cell for cell in reversed(cells)}


def _window(node: Node, used: int) -> tuple[int, int]:
    match node.kind:
        case Kind.AND | Kind.OR | Kind.XOR | Kind.MUX | Kind.TABLE:
            return hull(used)
        case Kind.INPUT | Kind.INSTANCE:
            return 0, node.width
        case Kind.SHR:
            return 0, min(node.args[0].width, used.bit_length() + node.args[1].hi)
        case _:
            return 0, used.bit_length()


def _operands(node: Node, low: int, width: int) -> tuple[Bits, ...]:
    args = node.args
    match node.kind:
        case Kind.MUX:
            return Bits(args[0], 0, 1), Bits(args[1], low, width), Bits(args[2], low, width)
        case Kind.ADD | Kind.SUB | Kind.AND | Kind.OR | Kind.XOR:
            return Bits(args[0], low, width), Bits(args[1], low, width)
        case Kind.SHL | Kind.SHR:
            return Bits(args[0], 0, width), whole(args[1])
        case Kind.EQ | Kind.LT:
            common = width_of(min(a.lo for a in args), max(a.hi for a in args))
            return tuple(Bits(a, 0, common) for a in args)
        case Kind.MUL if is_signed_product(node, width):
            return tuple(Bits(a, 0, min(a.width + (not a.signed), width)) for a in args)
        case Kind.MUL:
            return tuple(Bits(a, 0, width if a.signed else min(a.width, width)) for a in args)
        case Kind.INSTANCE:
            ports = (port for port, _ in node.detail.inputs)
            return tuple(Bits(a, 0, port.width) for a, port in zip(args, ports, strict=True))
        case _:
            return tuple(whole(a) for a in args)


def is_signed_product(node: Node, width: int) -> bool:
    """Whether the low `width` bits of a product are best written with signed operands."""
    return width <= MAX_SIGNED_PRODUCT and any(a.signed and a.width < width for a in node.args)
