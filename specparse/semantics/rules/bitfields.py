"""The bitfields that a bitvector type declares."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from specparse.ir import nodes as n
from specparse.ir.walk import walk
from specparse.semantics import errors, types
from specparse.semantics.rules.requirements import require_distinct
from specparse.semantics.rules.slices import check_slices, require_disjoint
from specparse.semantics.scope import Scope
from specparse.semantics.symbolic import terms
from specparse.semantics.types import BitField, Type
from specparse.syntax import ast

_Pieces: TypeAlias = tuple[tuple[int, int], ...]
_ResolveType: TypeAlias = Callable[[Scope, ast.Type, ast.Node], Type]


class _Placed(NamedTuple):
    """A field with its pieces counted from the bottom of the outermost bitvector."""

    path: tuple[str, ...]
    pieces: _Pieces


def constant(scope: Scope, expr: n.Expr, node: ast.Node) -> int:
    if any(isinstance(part, n.GlobalRef) for part in walk(expr)) or _has_free_local(expr):
        scope.fail(errors.BAD_BITFIELD, node, "the position of a bitfield must be a constant")
    value = scope.resolver.evaluate(expr, scope.span(node))
    assert isinstance(value, int)
    return value


def _has_free_local(expr: n.Expr) -> bool:
    parts = list(walk(expr))
    bound = {part.local for part in parts if isinstance(part, n.Let)}
    return any(isinstance(part, n.Local) and part not in bound for part in parts)


def resolve_fields(
    scope: Scope, nodes: list[ast.BitField], width: int, anchor: ast.Node, resolve: _ResolveType
) -> tuple[BitField, ...]:
    require_distinct(scope, (node.name.name for node in nodes), "bitfield", anchor)
    return tuple(scope.each(nodes, lambda node: _field(scope, node, width, anchor, resolve)))


def _field(
    scope: Scope, node: ast.BitField, width: int, anchor: ast.Node, resolve: _ResolveType
) -> BitField:
    name, place = node.name.name, scope.near(anchor, node)
    pieces = tuple(
        (constant(scope, piece.low, node), constant(scope, terms.lower(piece.length), node))
        for piece in check_slices(scope, node.slices, anchor)
    )
    require_disjoint(scope, pieces, f"bitfield `{name}`", place)
    if any(low < 0 or low + length > width for low, length in pieces):
        scope.fail(errors.BAD_BITFIELD, place, f"bitfield `{name}` lies outside {width} bits")
    total = sum(length for _, length in pieces)
    if node.fields is not None:
        inner = resolve_fields(scope, node.fields, total, anchor, resolve)
        return BitField(name, pieces, types.Bits(total, inner), "nested")
    if node.type is None:
        return BitField(name, pieces, types.bits(total), "plain")
    type = resolve(scope, node.type, anchor)
    if not isinstance(type.shape, types.Bits) or not terms.equal(type.shape.width, total):
        message = f"bitfield `{name}` has {total} bits, so it cannot be {types.describe(type)}"
        scope.fail(errors.BAD_BITFIELD, place, message)
    return BitField(name, pieces, type, "typed")


def check_alignment(scope: Scope, fields: Sequence[BitField], width: int, node: ast.Node) -> None:
    """A nested field with the name of one further out must cover the same bits."""
    by_name: dict[str, list[_Placed]] = {}
    for placed in _place(fields, _Placed((), ((0, width),))):
        by_name.setdefault(placed.path[-1], []).append(placed)
    for namesakes in by_name.values():
        for first, second in combinations(namesakes, 2):
            depth = min(len(first.path), len(second.path)) - 1
            if first.path[:depth] == second.path[:depth] and first.pieces != second.pieces:
                message = f"bitfields {_show(first)} and {_show(second)} must cover the same bits"
                scope.fail(errors.BAD_BITFIELD, node, message)


def _place(fields: Sequence[BitField], parent: _Placed) -> Iterator[_Placed]:
    for field in fields:
        pieces = [part for piece in field.slices for part in _select(parent.pieces, *piece)]
        placed = _Placed((*parent.path, field.name), _join_adjacent(pieces))
        yield placed
        if field.kind == "nested" and isinstance(field.type, types.Bits):
            yield from _place(list(field.type.fields.values()), placed)


def _select(pieces: _Pieces, low: int, length: int) -> Iterator[tuple[int, int]]:
    """The parts of `pieces` that a slice of their concatenation covers."""
    top = sum(size for _, size in pieces)
    for start, size in pieces:
        bottom = top - size
        first, stop = max(low, bottom), min(low + length, top)
        if first < stop:
            yield start + first - bottom, stop - first
        top = bottom


def _join_adjacent(pieces: Sequence[tuple[int, int]]) -> _Pieces:
    joined: list[tuple[int, int]] = []
    for low, length in pieces:
        if joined and joined[-1][0] == low + length:
            length += joined.pop()[1]
        joined.append((low, length))
    return tuple(joined)


def _show(placed: _Placed) -> str:
    ranges = ", ".join(f"{low + length - 1}:{low}" for low, length in placed.pieces)
    return f"`{'.'.join(placed.path)}` [{ranges}]"
