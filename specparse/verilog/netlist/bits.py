"""Follows bits through slices, concatenations and narrowings to the logic that drives them."""

from collections.abc import Callable
from typing import NamedTuple

from specparse.verilog.netlist.nodes import Kind, Node, mask, trailing_zeros

WIRING = frozenset({Kind.NARROW, Kind.SLICE, Kind.CONCAT})


class Bits(NamedTuple):
    """`width` bits of a node from bit `low`, written `copies` times."""

    node: Node
    low: int
    width: int
    copies: int = 1

    @property
    def mask(self) -> int:
        return mask(self.width) << self.low

    @property
    def length(self) -> int:
        return self.width * self.copies


class Constant(NamedTuple):
    value: int
    length: int


Piece = Bits | Constant


def whole(node: Node) -> Bits:
    return Bits(node, 0, node.width)


def hull(bits: int) -> tuple[int, int]:
    """The lowest set bit of a mask, and the width from there to the highest."""
    low = trailing_zeros(bits)
    return low, bits.bit_length() - low


def runs(bits: int) -> list[tuple[int, int]]:
    """The lowest bit and the width of each run of ones in a mask, lowest first."""
    found = []
    while bits:
        low = trailing_zeros(bits)
        width = trailing_zeros(~(bits >> low))
        found.append((low, width))
        bits ^= mask(width) << low
    return found


def resolve(wanted: Bits, keep: Callable[[Bits], bool] | None = None) -> list[Piece]:
    """Where the bits come from, lowest first. They may reach above the node's width.

    No piece is wiring, unless `keep` says so, and none lies outside its node's width.
    """
    pieces: list[Piece] = []
    pending: list[Piece] = [wanted]
    while pending:
        piece = pending.pop()
        if isinstance(piece, Constant):
            pieces.append(piece)
        elif parts := _ends_split_off(piece):
            pending += parts
        elif piece.node.kind not in WIRING or (keep and keep(piece)):
            pieces.append(piece)
        else:
            pending += _sources(piece)
    return pieces


def _ends_split_off(bits: Bits) -> list[Piece]:
    """Separates known bits at either end, and copies of the sign; highest first."""
    node, low, width, copies = bits
    unknown = ~(node.zeros | node.ones) >> low & mask(width)
    if not unknown:
        value = node.ones >> low & mask(width)
        return [Constant(value * mask(copies), width * copies)]
    first, length = hull(unknown)
    if first:
        return [Bits(node, low + first, width - first), Bits(node, low, first)]
    if length < width:
        return [Bits(node, low + length, width - length), Bits(node, low, length)]
    if low + width <= node.width:
        return []
    if low >= node.width - 1:
        return [Bits(node, node.width - 1, 1, width * copies)]
    inside = node.width - low
    return [Bits(node, node.width - 1, 1, width - inside), Bits(node, low, inside)]


def _sources(bits: Bits) -> list[Piece]:
    """The bits of a wiring node's operands; highest first."""
    node, low, width, copies = bits
    if node.kind is not Kind.CONCAT:
        offset = node.detail[0] if node.kind is Kind.SLICE else 0
        return [Bits(node.args[0], low + offset, width, copies)]
    below = node.detail - low
    if below <= 0:
        return [Bits(node.args[0], -below, width, copies)]
    if below >= width:
        return [Bits(node.args[1], low, width, copies)]
    return [Bits(node.args[0], 0, width - below), Bits(node.args[1], low, below)]
