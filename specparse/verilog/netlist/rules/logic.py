"""Simplifies bitwise operations, equality and choices."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from specparse.verilog.netlist.nodes import Kind, Node, mask, trailing_zeros

if TYPE_CHECKING:
    from specparse.verilog.netlist.builder import Builder


def negated(a: Node) -> Node | None:
    """The boolean of which `a` is the complement."""
    if a.kind is Kind.XOR and a.is_boolean and a.args[1].equals(1) and a.args[0].is_boolean:
        return a.args[0]
    return None


def _opposite(x: Node, y: Node) -> bool:
    return (y in x.args and negated(x) is y) or (x in y.args and negated(y) is x)


def _is_gate(node: Node, kind: Kind) -> bool:
    return node.kind is kind and node.args[0].is_boolean and node.args[1].is_boolean


def _absorb(b: Builder, kind: Kind, x: Node, y: Node) -> Node | None:
    """The laws that `AND` and `OR` of booleans share, such as x | (x & y) = x."""
    dual, decided = (Kind.OR, b.false) if kind is Kind.AND else (Kind.AND, b.true)
    if _opposite(x, y):
        return decided
    for single, gate in ((x, y), (y, x)):
        same = _is_gate(gate, kind)
        if same or _is_gate(gate, dual):
            for one, other in (gate.args, gate.args[::-1]):
                if one is single:
                    return gate if same else single
                if _opposite(one, single):
                    return decided if same else b.make(kind, (single, other))
    if _is_gate(x, dual) and _is_gate(y, dual):
        for shared, rest in (x.args, x.args[::-1]):
            if shared in y.args and _opposite(rest, y.args[y.args[0] is shared]):
                return shared
    return None


def _and(b: Builder, _: None, x: Node, y: Node) -> Node | None:
    if x is y or x.zeros | y.ones == -1:
        return x
    if y.zeros | x.ones == -1:
        return y
    if x.is_boolean and y.is_boolean:
        return _absorb(b, Kind.AND, x, y)
    if y.is_const and y.lo > 0:
        low = trailing_zeros(y.lo)
        if y.lo >> low == mask(y.width - low):
            return b.shl(b.slice(x, low, y.width - low), low)
    return None


def stacked(b: Builder, x: Node, y: Node) -> Node | None:
    """The sum of two values whose bits cannot overlap, as wiring."""
    for high, low in ((x, y), (y, x)):
        if not low.signed and low.width <= high.low_zeros:
            return b.concat(b.shr(high, high.low_zeros), low, high.low_zeros)
    return None


def _or(b: Builder, _: None, x: Node, y: Node) -> Node | None:
    if x is y or x.ones | y.zeros == -1:
        return x
    if y.ones | x.zeros == -1:
        return y
    if x.is_boolean and y.is_boolean:
        return _absorb(b, Kind.OR, x, y)
    return stacked(b, x, y)


def _xor(b: Builder, _: None, x: Node, y: Node) -> Node | None:
    if x is y:
        return b.zero
    if y.equals(0):
        return x
    if y.is_const and x.kind is Kind.XOR and x.args[1].is_const:
        return b.xor(x.args[0], b.const(x.args[1].lo ^ y.lo))
    return None


def _eq(b: Builder, _: None, x: Node, y: Node) -> Node | None:
    if x.bare is y.bare:
        return b.true
    if y.is_const and x.is_boolean:
        return x if y.lo else b.not_(x)
    if y.is_const and x.kind is Kind.MUX and x.args[1].is_const and x.args[2].is_const:
        return b.mux(x.args[0], b.eq(x.args[1], y), b.eq(x.args[2], y))
    return None


def _mux(b: Builder, _: None, condition: Node, then: Node, otherwise: Node) -> Node | None:
    if condition.is_const:
        return then if condition.lo else otherwise
    if then.bare is otherwise.bare:
        return then.bare
    if (positive := negated(condition)) is not None:
        return b.mux(positive, otherwise, then)
    if then.equals(-1) and otherwise.equals(0):
        return b.as_signed(condition, 1)
    if then.equals(0) and otherwise.equals(-1):
        return b.as_signed(b.not_(condition), 1)
    if then.is_boolean and otherwise.is_boolean:
        if then is condition or then.equals(1):
            return b.or_(condition, otherwise)
        if otherwise is condition or otherwise.equals(0):
            return b.and_(condition, then)
        if then.equals(0):
            return b.and_(b.not_(condition), otherwise)
        if otherwise.equals(1):
            return b.or_(b.not_(condition), then)
    return _nested_mux(b, condition, then, otherwise)


def _nested_mux(b: Builder, condition: Node, then: Node, otherwise: Node) -> Node | None:
    if then.kind is Kind.MUX:
        inner, first, second = then.args
        if inner is condition:
            return b.mux(condition, first, otherwise)
        if second is otherwise:
            return b.mux(b.and_(condition, inner), first, otherwise)
        if first is otherwise:
            return b.mux(b.and_(condition, b.not_(inner)), second, otherwise)
    if otherwise.kind is Kind.MUX:
        inner, first, second = otherwise.args
        if inner is condition:
            return b.mux(condition, then, second)
        if first is then:
            return b.mux(b.or_(condition, inner), then, second)
        if second is then:
            return b.mux(b.or_(condition, b.not_(inner)), then, first)
    return None


RULES: dict[Kind, Callable[..., Node | None]] = {
    Kind.AND: _and,
    Kind.OR: _or,
    Kind.XOR: _xor,
    Kind.EQ: _eq,
    Kind.MUX: _mux,
}
