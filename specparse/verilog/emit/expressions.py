"""The Verilog expression for one cell.

Every operand is unsigned and already has the width that the operator works at, so Verilog's rules
for extension and signedness never decide a value. Signed operators say `$signed` on the spot.
"""

from collections.abc import Callable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from specparse.verilog.netlist.bits import Bits
from specparse.verilog.netlist.cells import Cell, drivers, is_signed_product
from specparse.verilog.netlist.nodes import Kind, mask

_MAX_LITERAL_BITS = 1024
"""The simulators' scanners overflow on much longer tokens."""
_MAX_COPIES = 8192
"""Verilator takes a longer replication for a mistake."""
_PARTS_PER_LINE = 8


class Form(IntEnum):
    """The outermost operator of an expression, which decides where it needs brackets."""

    PRIMARY = auto()
    UNARY = auto()
    SUM = auto()
    AND = auto()
    OR = auto()
    CHOICE = auto()
    OTHER = auto()
    SIZED_BY_WIRE = auto()
    """Right only as the whole value of a wire."""


class Text(NamedTuple):
    code: str
    form: Form = Form.PRIMARY
    opposite: str = ""
    """For a comparison, the code of its complement."""

    def operand(self, *bare: Form) -> str:
        """The code, in brackets unless it binds tightly or has one of the given forms."""
        return self.code if self.form <= Form.UNARY or self.form in bare else f"({self.code})"


def literal(value: int, width: int) -> str:
    if width == 1:
        return f"1'b{value}"
    if value.bit_length() > _MAX_LITERAL_BITS:
        starts = reversed(range(0, width, _MAX_LITERAL_BITS))
        parts = ((start, min(width - start, _MAX_LITERAL_BITS)) for start in starts)
        return concatenation([literal(value >> low & mask(size), size) for low, size in parts])
    return f"{width}'d{value}" if value < 1000 else f"{width}'h{value:x}"


def concatenation(parts: Sequence[str]) -> str:
    """A long one takes several lines, which some tools insist on."""
    starts = range(0, len(parts), _PARTS_PER_LINE)
    lines = (", ".join(parts[start : start + _PARTS_PER_LINE]) for start in starts)
    return "{" + ",\n      ".join(lines) + "}"


def replication(copies: int, code: str) -> str:
    if copies > _MAX_COPIES:
        return concatenation([replication(n, code) for n in (_MAX_COPIES, copies - _MAX_COPIES)])
    return f"{{{copies}{{{code}}}}}"


def bit_range(low: int, width: int) -> str:
    """The range in a declaration; a scalar has none."""
    return f"[{low + width - 1}:{low}]" if low or width > 1 else ""


def expression(cell: Cell, read: Callable[[Bits], Text]) -> Text:
    """`read` gives the text of an operand. Tables and instances are not expressions."""
    match cell.node.kind:
        case Kind.ADD | Kind.SUB:
            return _sum(cell, read)
        case Kind.EQ | Kind.LT:
            return _comparison(cell, read)
        case Kind.XOR if _constant(cell.operands[1]) == mask(cell.width):
            return _complement(read(cell.operands[0]))
    a, b, *rest = map(read, cell.operands)
    match cell.node.kind:
        case Kind.MUX:
            last = rest[0].operand(Form.CHOICE)
            return Text(f"{a.operand()} ? {b.operand()} : {last}", Form.CHOICE)
        case Kind.AND:
            return Text(f"{a.operand(Form.AND)} & {b.operand(Form.AND)}", Form.AND)
        case Kind.OR:
            return Text(f"{a.operand(Form.OR)} | {b.operand(Form.OR)}", Form.OR)
        case Kind.MUL if is_signed_product(cell.node, cell.width):
            return Text(f"$signed({a.code}) * $signed({b.code})", Form.SIZED_BY_WIRE)
        case Kind.MUL:
            return Text(f"{_sealed(a)} * {_sealed(b)}", Form.SIZED_BY_WIRE)
        case Kind.XOR:
            return Text(f"{a.operand()} ^ {b.operand()}", Form.OTHER)
    return _shift(cell, a, b)


def _sealed(a: Text) -> str:
    """Braces keep an expression unsigned and at its own width, whatever stands around it."""
    return a.code if a.form is Form.PRIMARY else concatenation([a.code])


def _shift(cell: Cell, value: Text, count: Text) -> Text:
    sources = [bits.node for bits in drivers(cell.operands[1:])]
    # In a block, Icarus 11 takes a count that selects all of a signed port to be signed.
    is_port = len(sources) == 1 and sources[0].kind is Kind.INPUT and sources[0].signed
    places = concatenation([count.code]) if is_port else _sealed(count)
    if cell.node.kind is Kind.SHL:
        return Text(f"{value.operand()} << {places}", Form.OTHER)
    if cell.node.args[0].signed:
        return Text(f"$signed({value.code}) >>> {places}", Form.SIZED_BY_WIRE)
    return Text(f"{value.operand()} >> {places}", Form.OTHER)


def _constant(bits: Bits) -> int | None:
    return bits.node.lo >> bits.low & mask(bits.width) if bits.node.is_const else None


def _complement(a: Text) -> Text:
    if a.opposite:
        return Text(a.opposite, Form.OTHER, a.code)
    return Text(f"~{a.code}" if a.form is Form.PRIMARY else f"~({a.code})", Form.UNARY)


def _sum(cell: Cell, read: Callable[[Bits], Text]) -> Text:
    first, second = cell.operands
    if first.node.equals(0):
        negated = read(second)
        code = negated.code if negated.form is Form.PRIMARY else f"({negated.code})"
        return Text(f"-{code}", Form.SUM)
    left = read(first).operand(Form.SUM)
    if second.node.is_const and second.node.lo < 0:
        return Text(f"{left} - {literal(-second.node.lo & mask(cell.width), cell.width)}", Form.SUM)
    operator = "+" if cell.node.kind is Kind.ADD else "-"
    return Text(f"{left} {operator} {read(second).operand()}", Form.SUM)


def _comparison(cell: Cell, read: Callable[[Bits], Text]) -> Text:
    ordered = cell.node.kind is Kind.LT
    if ordered and any(a.signed for a in cell.node.args):
        a, b = (_signed(bits, read) for bits in cell.operands)
    else:
        a, b = (read(bits).operand() for bits in cell.operands)
    holds, fails = ("<", ">=") if ordered else ("==", "!=")
    return Text(f"{a} {holds} {b}", Form.OTHER, f"{a} {fails} {b}")


def _signed(bits: Bits, read: Callable[[Bits], Text]) -> str:
    value = bits.node.lo
    if bits.node.is_const and abs(value) < 1 << min(bits.width - 1, 32):
        return f"{'-' * (value < 0)}{bits.width}'sd{abs(value)}"
    return f"$signed({read(bits).code})"
