"""What a module's template lays out, and the choice between wires and `always` blocks.

An event-driven simulator evaluates a wire again for every glitch of its operands, which in a large
design takes thousands of times longer than running each statement of a block once.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct, field

from specparse.verilog.netlist.bits import Bits
from specparse.verilog.netlist.cells import Cell, drivers
from specparse.verilog.netlist.nodes import Kind, Node

_MOST_WIRES = 500
_MOST_BITS_COPIED = 256 * 256
_MOST_GLITCHES = 10_000
_MOST_CHAINED_SUMS = 30
_SETTLING = frozenset({Kind.AND, Kind.OR, Kind.XOR, Kind.MUX})
"""Icarus lets the operands of these settle first. Arithmetic passes every glitch straight on."""
_NAME = re.compile(r"(?<![\w'$])[A-Za-z_]\w*(?![\w(])")


class Statement(NamedTuple):
    """A signal and its value; or, with a `module`, a wire that the instance `value` drives."""

    name: str
    range: str
    value: str
    comment: str = ""
    module: str = ""
    connections: Sequence[tuple[str, str]] = ()


class Table(NamedTuple):
    name: str
    range: str
    argument: str
    argument_range: str
    rows: Sequence[tuple[str, str]]
    default: str


class Block(NamedTuple):
    """Statements that run in order when a trigger changes; with no triggers, they are wires."""

    statements: Sequence[Statement]
    triggers: Sequence[str] = ()


class Stage(Struct):
    """Logic, then the registers that take its results."""

    statements: list[Statement] = field(default_factory=list)
    registers: list[Statement] = field(default_factory=list)

    def blocks(self, start: str) -> Iterator[Block]:
        """`start` names the signal that runs each block once at time 0; if empty, all are wires."""
        for is_instance, run in groupby(self.statements, lambda statement: bool(statement.module)):
            statements = list(run)
            as_wires = is_instance or not start
            yield Block(statements, () if as_wires else [start, *_read(statements)])


def _read(statements: Sequence[Statement]) -> list[str]:
    written = {statement.name for statement in statements}
    names = dict.fromkeys(_NAME.findall(" ".join(statement.value for statement in statements)))
    return [name for name in names if name not in written]


def is_long_concatenation(pieces: Sequence[Bits]) -> bool:
    """As a wire, it is copied whole each time that one of its pieces changes."""
    changes = sum(bits.copies for bits in pieces)
    width = sum(bits.copies * bits.width for bits in pieces)
    return (changes - 1) * width >= _MOST_BITS_COPIED


def is_slow_as_wires(cells: Mapping[Node, Cell], outputs: Sequence[Bits]) -> bool:
    read = [*(cell.reads for cell in cells.values()), *(drivers([bits]) for bits in outputs)]
    if len(cells) > _MOST_WIRES or any(map(is_long_concatenation, read)):
        return True
    glitches: dict[Node, int] = {}
    sums: dict[Node, int] = {}
    for node, cell in cells.items():
        arriving = sum(glitches[bits.node] for bits in cell.reads)
        glitches[node] = 1 if node.kind in _SETTLING else arriving or 1
        before = max((sums[bits.node] for bits in cell.reads), default=0)
        sums[node] = before + (node.kind in (Kind.ADD, Kind.SUB))
    # Along a chain, each sum is worked out again whenever an earlier one settles.
    is_chain = max(sums.values(), default=0) > _MOST_CHAINED_SUMS
    return is_chain or sum(glitches.values()) > _MOST_GLITCHES
