"""The value of a variable that is declared without one, and of `ARBITRARY`."""

from specparse.ir import nodes as n
from specparse.ir import types as ir
from specparse.ir.build import prim
from specparse.ir.defaults import base_value, nearest_zero
from specparse.ir.ops import Op
from specparse.semantics import errors
from specparse.semantics.scope import Scope
from specparse.semantics.symbolic.terms import lower
from specparse.semantics.types import Array, Bits, Integer, Record, Tuple, Type
from specparse.source.files import Span
from specparse.syntax import ast

_ZERO = lower(0)


def initial_value(scope: Scope, type: Type, node: ast.Node) -> n.Expr:
    lacking = _without_base_value(type)
    if lacking is not None:
        symbolic = isinstance(lacking, Integer) and lacking.domain.symbolic
        reason = "its constraints are not all numbers" if symbolic else "it has no values"
        message = f"`{lacking}` has no base value, as {reason}"
        scope.fail(errors.NO_BASE_VALUE, node, message, "give the variable a value")
    return any_value(type.ir, scope.span(node))


def _without_base_value(type: Type) -> Type | None:
    match type.shape:
        case Integer(constraints=tuple(), domain=(known, symbolic)) if symbolic or not known:
            return type.shape
        case Bits(width=int(width)) if width < 0:
            return type.shape
        case Array(element=element):
            return _without_base_value(element)
        case Tuple(items=items):
            return next(filter(None, map(_without_base_value, items)), None)
        case Record(fields=fields):
            return next(filter(None, map(_without_base_value, fields.values())), None)
    return None


def any_value(type: ir.Type, span: Span) -> n.Expr:
    """The base value; a dynamic error if the type proves to have no values."""
    match type:
        case ir.IntType(tuple() as ranges):
            return _integer(type, ranges, span)
        case ir.BitsType(width) if not (isinstance(width, int) and width >= 0):
            return prim(Op.INT_SLICE, (_ZERO, _ZERO, _expression(width)), type, span)
        case ir.ArrayType(length, element):
            first = any_value(element, span)
            if isinstance(length, int) and length >= 0 and _is_fixed(first):
                return n.Default(type)
            return n.Fill(_expression(length), first, type, span)
        case ir.TupleType(item_types):
            items = tuple(any_value(item, span) for item in item_types)
            return n.Default(type) if all(map(_is_fixed, items)) else n.MakeTuple(items, type)
        case ir.RecordType(_, field_types):
            fields = [any_value(field, span) for _, field in field_types]
            if all(map(_is_fixed, fields)):
                return n.Default(type)
            return n.MakeRecord(tuple(enumerate(fields)), type)
    return n.Const(base_value(type), type)


def _integer(type: ir.IntType, ranges: tuple[tuple[ir.Size, ir.Size], ...], span: Span) -> n.Expr:
    known = [(low, high) for low, high in ranges if isinstance(low, int) and isinstance(high, int)]
    if len(known) == len(ranges) and any(low <= high for low, high in known):
        return n.Const(nearest_zero(known), type)
    value: n.Expr = n.Guard(n.Const(False, ir.BOOL), _ZERO, "this type has no values", type, span)
    for ends in reversed(ranges):
        low, high = map(_expression, ends)
        at_most_zero = n.Select(
            prim(Op.LT, (high, _ZERO), ir.BOOL, span), high, _ZERO, ir.INT, span
        )
        nearest = n.Select(prim(Op.GT, (low, _ZERO), ir.BOOL, span), low, at_most_zero, type, span)
        value = n.Select(prim(Op.LE, (low, high), ir.BOOL, span), nearest, value, type, span)
    return value


def _is_fixed(expr: n.Expr) -> bool:
    return isinstance(expr, n.Const | n.Default)


def _expression(size: ir.Size) -> n.Expr:
    return lower(size) if isinstance(size, int) else size
