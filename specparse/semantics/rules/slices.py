"""Reading and writing slices of bitvectors and integers."""

from collections.abc import Iterable, Sequence
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from specparse.ir import nodes as n
from specparse.ir.build import prim
from specparse.ir.ops import Op
from specparse.ir.types import BOOL, INT
from specparse.ir.walk import walk
from specparse.semantics import errors
from specparse.semantics.rules.requirements import (
    check_size,
    mismatch,
    require,
    require_constrained,
    sized_bits,
)
from specparse.semantics.scope import Scope, Shared, Typed
from specparse.semantics.symbolic.terms import Operation, Term, lower, normalise, number
from specparse.semantics.types import INTEGER, BitField, Bits, bits
from specparse.source.files import Span
from specparse.source.limits import MAX_PARTS
from specparse.syntax import ast

_SHALLOW_JOIN = 16


class Piece(NamedTuple):
    """One slice. `known_low` is its position, where the checker can tell."""

    low: n.Expr
    length: Term
    known_low: int | None


def check_slices(scope: Scope, nodes: Iterable[ast.Slice], anchor: ast.Node) -> list[Piece]:
    return [_piece(scope, node, anchor) for node in nodes]


def _piece(scope: Scope, node: ast.Slice, anchor: ast.Node) -> Piece:
    if isinstance(node, ast.RangeSlice):
        return _range(scope, node, anchor)
    start = node.low if isinstance(node, ast.LengthSlice) else node
    low = scope.check_readonly(start, "the position of a slice")
    require(scope, low, "integer", "the position of a slice", start)
    length: Term = 1
    if isinstance(node, ast.LengthSlice):
        length = check_size(scope, node.length, "the length of a slice", anchor)
    return Piece(low.expr, length, None if low.term is None else number(low.term))


def _range(scope: Scope, node: ast.RangeSlice, anchor: ast.Node) -> Piece:
    """Both ends decide the width, so both are held to the rules of a length."""
    role = "each end of a slice `high:low`"
    high, low = scope.check_fixed(node.high, role), scope.check_fixed(node.low, role)
    top, bottom = scope.term(high, node.high), scope.term(low, node.low)
    if (
        type(top) is int
        and type(bottom) is int
        and INTEGER not in (high.type.shape, low.type.shape)
    ):
        return Piece(low.expr, top - bottom + 1, bottom)
    for end in (high, low):
        require(scope, end, "integer", role, node)
        require_constrained(scope, end.type, role, scope.near(anchor, node))
    # The low end is lowered twice, as the position and within the length.
    if next(islice(walk(low.expr), MAX_PARTS, None), None):
        message = f"written out, this has more parts than the limit of {MAX_PARTS}"
        scope.fail(errors.TOO_LARGE, node.low, message, "name some of them with `let`")
    span = scope.span(node)
    length = normalise(Operation("+", (Operation("-", (top, bottom), span), 1), span))
    return Piece(low.expr, length, number(bottom))


def field_pieces(fields: Iterable[BitField]) -> list[Piece]:
    return [Piece(lower(low), length, low) for field in fields for low, length in field.slices]


def total_width(lengths: Iterable[Term], span: Span) -> Term:
    total: Term = 0
    for length in lengths:
        if isinstance(total, int) and isinstance(length, int):
            total += length
        else:
            total = length if total == 0 else normalise(Operation("+", (total, length), span))
    return total


def check_sliced(scope: Scope, node: ast.Sliced) -> Typed:
    base = scope.check(node.base)
    if base.type.family not in ("bits", "integer"):
        if base.type.family == "array":
            message = "an array cannot be sliced"
            scope.fail(errors.TYPE_MISMATCH, node, message, "an element is written `a[[i]]`")
        mismatch(scope, base.type, "a bitvector or an integer", "a sliced value", node)
    return read(scope, base, check_slices(scope, node.slices, node), node)


def read(scope: Scope, base: Typed, pieces: Sequence[Piece], node: ast.Node) -> Typed:
    span = scope.span(node)
    type = sized_bits(scope, total_width([piece.length for piece in pieces], span), node)
    if len(pieces) == 1:
        return Typed(_slice(base, pieces[0].low, type, span), type)
    shared = Shared(scope)
    whole = Typed(shared(base.expr), base.type)
    parts = [(_slice(whole, low, bits(length), span), bits(length)) for low, length, _ in pieces]
    return Typed(shared.around(join(parts, span)[0]), type)


def _slice(base: Typed, low: n.Expr, part: Bits, span: Span) -> n.Expr:
    shape = base.type.shape
    if isinstance(shape, Bits):
        operands = (shape.lowered_width, base.expr, low, part.lowered_width)
        return prim(Op.SLICE, operands, part.ir, span)
    return prim(Op.INT_SLICE, (base.expr, low, part.lowered_width), part.ir, span)


def join(parts: Sequence[tuple[n.Expr, Bits]], span: Span) -> tuple[n.Expr, Bits]:
    """The concatenation of bitvectors, most significant first."""
    if len(parts) == 1:
        return parts[0]
    split = len(parts) - 1 if len(parts) <= _SHALLOW_JOIN else len(parts) // 2
    (high, high_type), (low, low_type) = join(parts[:split], span), join(parts[split:], span)
    type = bits(total_width((high_type.width, low_type.width), span))
    return prim(Op.CONCAT, (low_type.lowered_width, high, low), type.ir, span), type


def split(value: n.Expr, parts: Sequence[Bits], span: Span) -> list[n.Expr]:
    """Undoes `join`. `value` is used once for each part."""
    whole = Typed(value, bits(total_width([part.width for part in parts], span)))
    found: list[n.Expr] = []
    below: Term = 0
    for part in reversed(parts):
        found.append(_slice(whole, lower(below), part, span))
        below = total_width((below, part.width), span)
    return found[::-1]


def write(scope: Scope, base: Typed, pieces: Sequence[Piece], value: n.Expr, span: Span) -> n.Expr:
    """`base` with `value` in the place of the pieces."""
    shape = base.type.shape
    assert isinstance(shape, Bits)
    shared = Shared(scope)
    parts = [value]
    if len(pieces) > 1:
        parts = split(shared(value), [bits(piece.length) for piece in pieces], span)
        pieces = [piece._replace(low=shared(piece.low)) for piece in pieces]
    result = base.expr
    for piece, part in zip(pieces, parts, strict=True):
        operands = (shape.lowered_width, result, piece.low, lower(piece.length), part)
        result = prim(Op.INSERT, operands, shape.ir, span)
    pairs = () if all(map(_known, pieces)) else combinations(pieces, 2)
    apart = tuple(_apart(*pair, span) for pair in pairs if not all(map(_known, pair)))
    if apart:
        condition = n.And(apart, BOOL) if len(apart) > 1 else apart[0]
        result = n.Guard(condition, result, "the assigned slices overlap", shape.ir, span)
    return shared.around(result)


def _apart(first: Piece, second: Piece, span: Span) -> n.Expr:
    def below(this: Piece, that: Piece) -> n.Expr:
        stop = prim(Op.ADD, (this.low, lower(this.length)), INT, span)
        return prim(Op.LE, (stop, that.low), BOOL, span)

    return n.Or((below(first, second), below(second, first)), BOOL)


def _known(piece: Piece) -> tuple[int, int] | None:
    length = number(piece.length)
    return None if piece.known_low is None or length is None else (piece.known_low, length)


def require_writable(scope: Scope, pieces: Sequence[Piece], node: ast.Node) -> None:
    if len(pieces) > 1:
        require_disjoint(scope, list(filter(None, map(_known, pieces))), "this target", node)


def require_disjoint(
    scope: Scope, pieces: Sequence[tuple[int, int]], owner: str, node: ast.Node
) -> None:
    if any(length <= 0 for _, length in pieces):
        message = f"{owner} has a slice with no bits"
        scope.fail(errors.BAD_SLICE, node, message, "a range is written `high:low`")
    for (low, length), (following, _) in pairwise(sorted(pieces)):
        if low + length > following:
            scope.fail(errors.BAD_SLICE, node, f"the slices of {owner} overlap at bit {following}")
