"""Literals, choices and aggregates, and the table of every expression's rule."""

from functools import lru_cache

from specparse.ir import nodes as n
from specparse.semantics import errors, types
from specparse.semantics.rules import access, calls, conversions, operators, patterns, slices
from specparse.semantics.rules.annotations import named_type, resolve_type
from specparse.semantics.rules.base_values import any_value
from specparse.semantics.rules.requirements import (
    coerce,
    mismatch,
    relayout,
    require,
    require_distinct,
    sized_bits,
    within_type_limits,
)
from specparse.semantics.scope import READS_GLOBAL, VARIES, Rules, Scope, Typed
from specparse.semantics.subtyping import any_of_integers, common_ancestor
from specparse.semantics.symbolic.terms import Opaque, Operation
from specparse.semantics.types import Type, describe
from specparse.syntax import ast

_BOOLEANS = [Typed(n.Const(value, types.BOOLEAN.ir), types.BOOLEAN) for value in (False, True)]


def _integer(scope: Scope, node: ast.IntLiteral) -> Typed:
    return _number(node.value)


@lru_cache(maxsize=2**14)
def _number(value: int) -> Typed:
    type = types.integer((value,))
    return Typed(n.Const(value, type.ir), type, value)


def _boolean(scope: Scope, node: ast.BoolLiteral) -> Typed:
    return _BOOLEANS[node.value]


def _real(scope: Scope, node: ast.RealLiteral) -> Typed:
    from fractions import Fraction

    return Typed(n.Const(Fraction(node.numerator, node.denominator), types.REAL.ir), types.REAL)


def _bits(scope: Scope, node: ast.BitsLiteral) -> Typed:
    type = sized_bits(scope, node.width, node)
    return Typed(n.Const(node.value, type.ir), type)


def _string(scope: Scope, node: ast.StringLiteral) -> Typed:
    return Typed(n.Const(node.value, types.STRING.ir), types.STRING)


def _conditional(scope: Scope, node: ast.Conditional) -> Typed:
    conditions: list[n.Expr] = []
    values: list[Typed] = []
    for condition, value in node.arms:
        place = scope.near(node, condition) if not conditions else condition
        conditions.append(require(scope, scope.check(condition), "boolean", "a condition", place))
        values.append(scope.check(value))
    last = scope.check(node.otherwise)
    type = _type_of_choice(scope, node, [*(value.type for value in values), last.type])
    span = scope.span(node)
    expr, term = relayout(scope, last.expr, type.ir, node), scope.term(last, node.otherwise)
    for (written, side), test, then in reversed(
        list(zip(node.arms, conditions, values, strict=True))
    ):
        expr = n.Select(test, relayout(scope, then.expr, type.ir, node), expr, type.ir, span)
        if type.family == "integer":
            parts = (Opaque(test, scope.span(written)), scope.term(then, side), term)
            term = Operation("if", parts, span)
    return Typed(expr, type, term if type.family == "integer" else None)


def _type_of_choice(scope: Scope, node: ast.Conditional, choices: list[Type]) -> Type:
    distinct = list(dict.fromkeys(choices))
    integers = [type for type in distinct if isinstance(type, types.Integer)]
    if len(integers) == len(distinct) > 2:
        return any_of_integers(integers)
    result = choices[-1]
    for position in reversed(range(len(node.arms))):
        ancestor = common_ancestor(choices[position], result)
        if ancestor is None:
            sides = f"{describe(choices[position])} and {describe(result)}"
            place = node.arms[position][0] if position else node
            scope.fail(errors.TYPE_MISMATCH, place, f"the sides of this `if` are {sides}")
        result = ancestor
    return result


def _tuple(scope: Scope, node: ast.TupleValue) -> Typed:
    items = [scope.check(item) for item in node.items]
    type = types.Tuple(tuple([item.type for item in items]))
    within_type_limits(scope, type, node)
    return Typed(n.MakeTuple(tuple([item.expr for item in items]), type.ir), type)


def _record(scope: Scope, node: ast.RecordValue) -> Typed:
    effects = scope.effects
    type = named_type(scope, node.name, node, node)
    scope.effects = effects
    record = type.shape
    if not isinstance(record, types.Record):
        mismatch(scope, type, "a record or an exception", "the type before `{`", node)
    fields = []
    for name, written in node.fields:
        value = scope.check(written)
        wanted = access.look_up(scope, type, record.fields, name.name, scope.near(node, name))
        expr = coerce(scope, value, wanted, f"field `{name.name}`", node, written)
        fields.append((record.positions[name.name], expr))
    given = [name.name for name, _ in node.fields]
    require_distinct(scope, given, "field", node)
    if len(given) < len(record.fields):
        missing = ", ".join(f"`{name}`" for name in record.fields if name not in given)
        scope.fail(errors.MISSING_FIELD, node, f"this `{type}` has no value for {missing}")
    return Typed(n.MakeRecord(tuple(fields), record.ir), type)


def _arbitrary(scope: Scope, node: ast.Arbitrary) -> Typed:
    type = resolve_type(scope, node.type, node)
    scope.effects |= READS_GLOBAL | VARIES
    return Typed(any_value(type.ir, scope.span(node)), type)


RULES: Rules = {
    ast.Name: access.check_name,
    ast.IntLiteral: _integer,
    ast.BoolLiteral: _boolean,
    ast.RealLiteral: _real,
    ast.BitsLiteral: _bits,
    ast.StringLiteral: _string,
    ast.Unary: operators.check_unary,
    ast.Binary: operators.check_binary,
    ast.Conditional: _conditional,
    ast.Call: calls.check_function_call,
    ast.Sliced: slices.check_sliced,
    ast.Index: access.check_index,
    ast.Field: access.check_field,
    ast.Fields: access.check_fields,
    ast.As: conversions.check_as,
    ast.In: patterns.check_in,
    ast.Arbitrary: _arbitrary,
    ast.RecordValue: _record,
    ast.TupleValue: _tuple,
}
