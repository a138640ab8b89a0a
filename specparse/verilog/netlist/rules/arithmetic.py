"""Simplifies sums, products, quotients and counts."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from specparse.verilog.netlist.nodes import Kind, Node, trailing_zeros
from specparse.verilog.netlist.rules.logic import stacked

if TYPE_CHECKING:
    from specparse.verilog.netlist.builder import Builder


_CANCELLATION_DEPTH = 3


def _terms(node: Node, sign: int, depth: int) -> list[tuple[Node, int]]:
    inner = node.bare
    if not depth or inner.kind not in (Kind.ADD, Kind.SUB):
        return [(node, sign)]
    second = sign if inner.kind is Kind.ADD else -sign
    return _terms(inner.args[0], sign, depth - 1) + _terms(inner.args[1], second, depth - 1)


def _cancelled(b: Builder, x: Node, y: Node, sign: int) -> Node | None:
    """x + sign * y, if what is left after cancelling needs one adder at most."""
    terms = _terms(x, 1, _CANCELLATION_DEPTH) + _terms(y, sign, _CANCELLATION_DEPTH)
    constant = sum(term.lo * weight for term, weight in terms if term.is_const)
    variables = [(term, weight) for term, weight in terms if not term.is_const]
    left: list[tuple[Node, int]] = []
    for term, weight in variables:
        twin = next((pair for pair in left if pair[0].bare is term.bare), None)
        if twin and twin[1] == -weight:
            left.remove(twin)
        else:
            left.append((term, weight))
    if len(left) == len(variables) or len(left) > 2:
        return None
    total = b.const(constant)
    for term, weight in sorted(left, key=lambda pair: -pair[1]):
        total = b.add(total, term) if weight > 0 else b.sub(total, term)
    return total


def _common_zeros(b: Builder, kind: Kind, x: Node, y: Node) -> Node | None:
    zeros = trailing_zeros(~(x.zeros & y.zeros))
    return b.shl(b.make(kind, (b.shr(x, zeros), b.shr(y, zeros))), zeros) if zeros else None


def _add(b: Builder, _: None, x: Node, y: Node) -> Node | None:
    if y.equals(0):
        return x
    if x is y:
        return b.shl(x, 1)
    inner = x.bare
    if y.is_const and inner.kind is Kind.ADD and inner.args[1].is_const:
        return b.add(inner.args[0], b.add(inner.args[1], y))
    if y.is_const and inner.kind is Kind.SUB and inner.args[0].is_const:
        return b.sub(b.add(inner.args[0], y), inner.args[1])
    if y.is_const and x.kind is Kind.MUX and x.args[1].is_const and x.args[2].is_const:
        return b.mux(x.args[0], b.add(x.args[1], y), b.add(x.args[2], y))
    for kept, negative in ((x, y), (y, x)):
        if negative.kind is Kind.SUB and negative.args[0].equals(0):
            return b.sub(kept, negative.args[1])
    return stacked(b, x, y) or _cancelled(b, x, y, 1) or _common_zeros(b, Kind.ADD, x, y)


def _sub(b: Builder, _: None, x: Node, y: Node) -> Node | None:
    if y.is_const:
        return b.add(x, b.const(-y.lo))
    inner = y.bare
    if inner.kind is Kind.SUB and inner.args[0].is_const and (x.is_const or inner.args[0].lo == 0):
        return b.add(b.sub(x, inner.args[0]), inner.args[1])
    if x.is_const and inner.kind is Kind.ADD and inner.args[1].is_const:
        return b.sub(b.sub(x, inner.args[1]), inner.args[0])
    if x.is_const and y.kind is Kind.MUX and y.args[1].is_const and y.args[2].is_const:
        return b.mux(y.args[0], b.sub(x, y.args[1]), b.sub(x, y.args[2]))
    return _cancelled(b, x, y, -1) or _common_zeros(b, Kind.SUB, x, y)


def _mul(b: Builder, _: None, x: Node, y: Node) -> Node | None:
    if y.equals(1):
        return x
    if y.equals(-1):
        return b.neg(x)
    if zeros := x.low_zeros + y.low_zeros:
        return b.shl(b.mul(b.shr(x, x.low_zeros), b.shr(y, y.low_zeros)), zeros)
    for factor, other in ((x, y), (y, x)):
        if factor.is_boolean:
            return b.mux(factor, other, b.zero)
        if factor.kind is Kind.SHL and factor.args[0].equals(1):
            return b.shl(other, factor.args[1])
    return None


def _div(b: Builder, _: None, x: Node, y: Node) -> Node | None:
    if y.is_const and y.lo.bit_count() == 1:
        return b.shr(x, y.width - 1)
    if y.low_zeros:
        return b.div(b.shr(x, y.low_zeros), b.shr(y, y.low_zeros))
    if y.kind is Kind.SHL and y.args[0].equals(1):
        return b.shr(x, y.args[1])
    return None


def _mod(b: Builder, _: None, x: Node, y: Node) -> Node | None:
    if y.is_const and y.lo.bit_count() == 1:
        return b.slice(x, 0, y.width - 1)
    if y.kind is Kind.SHL and y.args[0].equals(1):
        return b.and_(x, b.xor(b.shl(b.const(-1), y.args[1]), b.const(-1)))
    return x if x.lo >= 0 and x.hi < y.lo else None


def _count(b: Builder, _: None, x: Node) -> Node | None:
    return x if x.is_boolean else None


RULES: dict[Kind, Callable[..., Node | None]] = {
    Kind.ADD: _add,
    Kind.SUB: _sub,
    Kind.MUL: _mul,
    Kind.DIV: _div,
    Kind.MOD: _mod,
    Kind.BIT_LENGTH: _count,
    Kind.BIT_COUNT: _count,
}
