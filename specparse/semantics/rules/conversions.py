"""`value as type`: proved where the constraints allow, and otherwise checked when it runs."""

from specparse.ir import nodes as n
from specparse.ir.build import prim
from specparse.ir.ops import Op
from specparse.ir.types import BOOL
from specparse.semantics import errors
from specparse.semantics.rules.annotations import resolve_type
from specparse.semantics.rules.requirements import relayout
from specparse.semantics.scope import Scope, Shared, Typed, unbracketed
from specparse.semantics.subtyping import fits, same_structure, width_fits
from specparse.semantics.symbolic.terms import Opaque, Operation
from specparse.semantics.types import Bits, Integer, Tuple, Type, describe
from specparse.syntax import ast


def check_as(scope: Scope, node: ast.As) -> Typed:
    value = scope.check(node.value)
    effects = scope.effects
    type = resolve_type(scope, node.type, node)
    if fits(value.type, type) and type.family in ("integer", "bits"):
        # Nothing in the type has to be evaluated.
        scope.effects = effects
        return Typed(value.expr, type, value.term)
    if not _convertible(value.type.shape, type.shape):
        message = f"{describe(value.type)} cannot be converted to {describe(type)}"
        scope.fail(errors.BAD_CONVERSION, node, message)
    expr = _convert(scope, value, type.shape, node)
    if type.family != "integer":
        return Typed(expr, type)
    span = scope.span(node)
    return Typed(expr, type, Operation("as", (scope.term(value, node), Opaque(expr, span)), span))


def _convertible(given: Type, wanted: Type) -> bool:
    if given.family == wanted.family and given.family in ("integer", "bits"):
        return True
    if isinstance(given, Tuple) and isinstance(wanted, Tuple):
        pairs = zip(given.items, wanted.items, strict=False)
        same_length = len(given.items) == len(wanted.items)
        return same_length and all(_convertible(a.shape, b.shape) for a, b in pairs)
    return same_structure(given, wanted)


def _convert(scope: Scope, value: Typed, wanted: Type, node: ast.As) -> n.Expr:
    given, span = value.type.shape, scope.span(unbracketed(node))
    if isinstance(wanted, Integer):
        return value.expr if fits(given, wanted) else n.Narrow(value.expr, wanted.ir, span)
    shared = Shared(scope)
    if isinstance(given, Bits) and isinstance(wanted, Bits):
        if width_fits(given.width, wanted.width):
            return value.expr
        same = prim(Op.EQ, (given.lowered_width, wanted.lowered_width), BOOL, span)
        message = f"a value of type `{given}` is not `{wanted}`"
        return shared.around(n.Guard(same, shared(value.expr), message, wanted.ir, span))
    if isinstance(given, Tuple) and isinstance(wanted, Tuple):
        whole = shared(value.expr)
        items = [Typed(n.Field(whole, at, item.ir), item) for at, item in enumerate(given.items)]
        pairs = zip(items, wanted.items, strict=True)
        converted = tuple(_convert(scope, item, type.shape, node) for item, type in pairs)
        return shared.around(n.MakeTuple(converted, wanted.ir))
    return relayout(scope, value.expr, wanted.ir, node)
