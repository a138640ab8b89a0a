"""The delay model: about how many two-input gates deep each cell is.

A carry is taken to ripple, as it does in an FPGA and after synthesis for area. So the low bits of
a sum are ready early, and a second sum can start on them while the first finishes.
"""

from math import log2
from typing import NamedTuple

from specparse.verilog.netlist.bits import Bits, resolve
from specparse.verilog.netlist.cells import Cell
from specparse.verilog.netlist.nodes import Kind, Node

_SMALL_CONSTANT = 2
_MAX_SKEW = 8
"""Places by which bits may move down and still count as arriving in step with a carry."""


class Delay(NamedTuple):
    """From an operand's bit to the result's bit in the same place, and from there to the top."""

    through: int = 0
    carry: int = 0

    @property
    def total(self) -> int:
        return self.through + self.carry


def delay(cell: Cell) -> Delay:
    operands = cell.operands
    varying = [bits.node for bits in operands if not bits.node.is_const]
    match cell.node.kind:
        case Kind.INPUT:
            return Delay()
        case Kind.AND | Kind.OR | Kind.XOR:
            return Delay(len(varying) - 1)
        case Kind.ADD if len(varying) == 1 and operands[1].node.width <= _SMALL_CONSTANT:
            return Delay(1, min(round(0.7 * cell.width), 3 * _levels(cell.width)))
        case Kind.ADD | Kind.SUB if len(varying) == 1:
            return Delay(1, round(0.8 * cell.width))
        case Kind.ADD | Kind.SUB:
            start = min(max(node.low_zeros for node in varying), cell.width)
            both = min(cell.width, *(cell.width if n.signed else n.width for n in varying))
            return Delay(3, cell.width - start + round(0.85 * max(both - start, 0)))
        case Kind.MUL:
            rows = min(b.node.lo.bit_count() if b.node.is_const else b.width for b in operands)
            return Delay(round(3 * log2(rows)) + 1, round(1.4 * cell.width))
        case Kind.EQ:
            return Delay(len(varying) - 1 + _levels(operands[0].width))
        case Kind.LT:
            return Delay((len(varying) + 1) * _levels(operands[0].width) + 1)
        case Kind.SHL | Kind.SHR:
            return Delay(operands[1].width + 1)
        case Kind.TABLE:
            return Delay(operands[0].width + 1)
        case _:
            return Delay(1)


def _levels(width: int) -> int:
    return (width - 1).bit_length()


def awaited(cell: Cell) -> set[Node]:
    """The cells whose top bit must be ready before this one can start."""
    in_step = _IN_STEP.get(cell.node.kind, ())
    found = set()
    for index, operand in enumerate(cell.operands):
        place = 0
        for piece in resolve(operand):
            if isinstance(piece, Bits) and (index not in in_step or piece.low > place + _MAX_SKEW):
                found.add(piece.node)
            place += piece.length
    return found


_IN_STEP = {
    **dict.fromkeys((Kind.ADD, Kind.SUB, Kind.MUL, Kind.AND, Kind.OR, Kind.XOR), (0, 1)),
    Kind.MUX: (1, 2),
    Kind.SHL: (0,),
}
"""The operands whose high bits have no effect on the result's low bits."""
