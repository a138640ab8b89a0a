"""Demands that many rules make of a checked value."""

from collections.abc import Iterable
from typing import NoReturn

from specparse.ir import nodes as n
from specparse.ir import types as ir
from specparse.semantics import errors
from specparse.semantics.scope import Scope, Shared, Typed
from specparse.semantics.subtyping import satisfies
from specparse.semantics.symbolic.terms import Term, normalise
from specparse.semantics.types import Bits, Integer, Type, bits, describe, is_collection
from specparse.source.diagnostics import suggest
from specparse.source.limits import MAX_BITS, MAX_PARTS
from specparse.syntax import ast

MAX_TYPE_DEPTH = 100
"""The Python model writes such a type as one expression, and CPython allows 200 brackets."""


def coerce(
    scope: Scope, value: Typed, wanted: Type, role: str, anchor: ast.Node, node: ast.Node
) -> n.Expr:
    """The value as one of the wanted type, which it must satisfy."""
    if value.type is wanted:
        return value.expr
    if not satisfies(value.type, wanted):
        message = f"{role} must be {describe(wanted)}, not {describe(value.type)}"
        scope.fail(errors.TYPE_MISMATCH, scope.near(anchor, node), message, _remedy(value, wanted))
    if wanted.family in ("integer", "bits"):
        return value.expr
    return relayout(scope, value.expr, wanted.ir, node)


def _remedy(value: Typed, wanted: Type) -> str:
    if value.type.family == wanted.family == "integer" and not isinstance(value.expr, n.Const):
        return f"write `as {wanted}` to check the value when it runs"
    return ""


def relayout(scope: Scope, expr: n.Expr, wanted: ir.Type, node: ast.Node) -> n.Expr:
    """Rebuilds records that change their name, since their fields may be in another order."""
    given = expr.type
    if _same_layout(given, wanted):
        return expr
    shared = Shared(scope)
    whole = shared(expr)
    if isinstance(given, ir.TupleType) and isinstance(wanted, ir.TupleType):
        items = (n.Field(whole, position, item) for position, item in enumerate(given.items))
        changed = (relayout(scope, *pair, node) for pair in zip(items, wanted.items, strict=True))
        return shared.around(n.MakeTuple(tuple(changed), wanted))
    if isinstance(given, ir.RecordType) and isinstance(wanted, ir.RecordType):
        old = {name: n.Field(whole, at, type) for at, (name, type) in enumerate(given.fields)}
        fields = (relayout(scope, old[name], type, node) for name, type in wanted.fields)
        return shared.around(n.MakeRecord(tuple(enumerate(fields)), wanted))
    message = "an array cannot be converted to an array of another record type"
    scope.fail(errors.BAD_CONVERSION, node, message, "convert its elements in a loop")


def _same_layout(given: ir.Type, wanted: ir.Type) -> bool:
    match given, wanted:
        case ir.RecordType(name), ir.RecordType(other):
            return name == other
        case ir.TupleType(these), ir.TupleType(those):
            return all(map(_same_layout, these, those))
        case ir.ArrayType(_, this), ir.ArrayType(_, that):
            return _same_layout(this, that)
    return True


def require(scope: Scope, value: Typed, family: str, role: str, node: ast.Node) -> n.Expr:
    if value.type.family != family:
        mismatch(scope, value.type, f"`{family}`", role, node)
    return value.expr


def mismatch(scope: Scope, given: Type, wanted: str, role: str, node: ast.Node) -> NoReturn:
    scope.fail(errors.TYPE_MISMATCH, node, f"{role} must be {wanted}, not {describe(given)}")


def require_constrained(scope: Scope, type: Type, role: str, node: ast.Node) -> None:
    if not isinstance(type.shape, Integer):
        mismatch(scope, type, "`integer`", role, node)
    if type.shape.constraints is None:
        message = f"{role} must be a constrained integer, not {describe(type)}"
        remedy = "give it a type such as `integer{0..64}`, or write `as integer{0..64}`"
        scope.fail(errors.UNCONSTRAINED_INTEGER, node, message, remedy)


def check_size(scope: Scope, node: ast.Expression, role: str, anchor: ast.Node) -> Term:
    """A length, bound or limit: a constrained integer that cannot change."""
    if type(node) is ast.IntLiteral:
        return node.value
    value = scope.check_fixed(node, role)
    require_constrained(scope, value.type, role, scope.near(anchor, node))
    return normalise(scope.term(value, node))


def within_type_limits(scope: Scope, type: Type, node: ast.Node) -> Type:
    if type.parts > MAX_PARTS:
        scope.fail(
            errors.TOO_LARGE, node, f"this type has more parts than the limit of {MAX_PARTS}"
        )
    if type.depth > MAX_TYPE_DEPTH:
        message = f"arrays and tuples nest more than {MAX_TYPE_DEPTH} deep here, which is the limit"
        scope.fail(errors.TOO_LARGE, node, message, "put some of the levels in a record")
    return type


def sized_bits(scope: Scope, width: Term, node: ast.Node) -> Bits:
    type = bits(width)
    if isinstance(type.ir.width, int) and type.ir.width > MAX_BITS:
        scope.fail(errors.TOO_LARGE, node, f"`{type}` is wider than the limit of {MAX_BITS} bits")
    return type


def require_inferable(scope: Scope, type: Type, node: ast.Node) -> None:
    """For a declaration that takes its type from its value."""
    if isinstance(type, Integer) and type.imprecise:
        message = "this value's constraints are too many to infer exactly"
        scope.fail(errors.IMPRECISE_CONSTRAINT, node, message, "declare its type")
    if is_collection(type):
        message = "a collection cannot be copied; only its fields can be read"
        scope.fail(errors.MISPLACED_COLLECTION, node, message)


def require_distinct(scope: Scope, names: Iterable[str], what: str, node: ast.Node) -> None:
    seen: set[str] = set()
    for name in names:
        if name in seen:
            scope.fail(errors.DUPLICATE_NAME, node, f"{what} `{name}` appears twice")
        seen.add(name)


def unknown_field(
    scope: Scope, type: Type, name: str, known: Iterable[str], node: ast.Node
) -> NoReturn:
    scope.fail(errors.UNKNOWN_FIELD, node, f"`{type}` has no field `{name}`", suggest(name, known))
