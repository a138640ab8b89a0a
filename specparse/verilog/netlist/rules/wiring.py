"""Simplifies slices, concatenations and shifts."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from specparse.verilog.netlist.nodes import Kind, Node, range_of, wrap

if TYPE_CHECKING:
    from specparse.verilog.netlist.builder import Builder


def _slice(b: Builder, field: tuple[int, int, bool], a: Node) -> Node | None:
    low, width, signed = field
    least, greatest = range_of(width, signed)
    if least <= a.lo >> low and a.hi >> low <= greatest:
        if low == 0:
            return a
        if field != (min(low, a.width), max(a.width - low, 1), a.signed):
            return b.shr(a, low)
    match a.kind:
        case Kind.NARROW if low + width <= a.width:
            return b.slice(a.bare, low, width, signed)
        case Kind.SLICE:
            return _slice_of_slice(b, field, a)
        case Kind.CONCAT:
            return _slice_of_concat(b, field, a)
        case Kind.MUX if a.args[1].is_const and a.args[2].is_const:
            return b.mux(a.args[0], *(b.slice(arm, *field) for arm in a.args[1:]))
        case Kind.AND | Kind.OR | Kind.XOR if a.args[1].is_const:
            constant = wrap(a.args[1].lo >> low, width, signed)
            if width == 1 or wrap(constant, width, True) == -(a.kind is Kind.AND):
                return b.make(a.kind, (b.slice(a.args[0], *field), b.const(constant)))
    return None


def _slice_of_slice(b: Builder, field: tuple[int, int, bool], a: Node) -> Node | None:
    low, width, signed = field
    start, length, extends_sign = a.detail
    if low + width <= length:
        return b.slice(a.args[0], start + low, width, signed)
    if low < length and (signed or not extends_sign):
        return b.slice(a.args[0], start + low, length - low, extends_sign)
    return None


def _slice_of_concat(b: Builder, field: tuple[int, int, bool], a: Node) -> Node:
    low, width, signed = field
    while a.kind is Kind.CONCAT:
        high, rest = a.args
        if low >= a.detail:
            low, a = low - a.detail, high
        elif low + width <= a.detail:
            a = rest
        else:
            below = a.detail - low
            upper = b.slice(high, 0, width - below, signed)
            return b.concat(upper, b.slice(rest, low, below), below)
    return b.slice(a, low, width, signed)


def _concat(b: Builder, width: int, high: Node, low: Node) -> Node | None:
    if high.kind is Kind.SLICE and high.detail[0] >= width:
        start, length, signed = high.detail
        if b.slice(high.args[0], start - width, width).bare is low.bare:
            return b.slice(high.args[0], start - width, length + width, signed)
    if high.kind is Kind.CONCAT and high.args[1].is_const and low.is_const:
        return b.concat(high.args[0], b.concat(high.args[1], low, width), high.detail + width)
    return None


def _shl(b: Builder, _: None, a: Node, count: Node) -> Node | None:
    if count.is_const:
        return b.shl(a, count.lo)
    if a.low_zeros:
        return b.shl(b.shl(b.shr(a, a.low_zeros), count), a.low_zeros)
    return None


def _shr(b: Builder, _: None, a: Node, count: Node) -> Node | None:
    return b.shr(a, count.lo) if count.is_const else None


RULES: dict[Kind, Callable[..., Node | None]] = {
    Kind.SLICE: _slice,
    Kind.CONCAT: _concat,
    Kind.SHL: _shl,
    Kind.SHR: _shr,
}
