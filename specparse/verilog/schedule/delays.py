"""The delay model: about how many two-input gates deep each cell is."""

from math import log2

from specparse.verilog.netlist.cells import Cell
from specparse.verilog.netlist.nodes import Kind


def delay(cell: Cell) -> int:
    operands = cell.operands
    varying = [bits for bits in operands if not bits.node.is_const]
    match cell.node.kind:
        case Kind.INPUT:
            return 0
        case Kind.AND | Kind.OR | Kind.XOR:
            return len(varying) - 1
        case Kind.ADD | Kind.SUB:
            is_increment = min(bits.node.width for bits in varying) == 1 or len(varying) == 1
            return 1 + _levels(cell.width) if is_increment else _carry_chain(cell.width)
        case Kind.MUL:
            rows = min(b.node.lo.bit_count() if b.node.is_const else b.width for b in operands)
            return 1 + round(4 * log2(max(rows / 2, 1))) + _carry_chain(cell.width)
        case Kind.EQ:
            return len(varying) - 1 + _levels(operands[0].width)
        case Kind.LT:
            return len(varying) * _levels(operands[0].width) + 1
        case Kind.SHL | Kind.SHR:
            return operands[1].width + 1
        case Kind.TABLE:
            return operands[0].width + 1
        case _:
            return 1


def _levels(width: int) -> int:
    return (width - 1).bit_length()


def _carry_chain(width: int) -> int:
    return 1 + round(2.5 * log2(width))
