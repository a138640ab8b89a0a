"""Unary and binary operators."""

from collections.abc import Callable, Sequence
from typing import NoReturn, TypeAlias

from specparse.ir import nodes as n
from specparse.ir import types as ir
from specparse.ir.build import prim
from specparse.ir.ops import Op
from specparse.semantics import errors
from specparse.semantics.rules import slices
from specparse.semantics.rules.requirements import sized_bits
from specparse.semantics.rules.strings import as_text
from specparse.semantics.scope import Scope, Typed
from specparse.semantics.symbolic import constraints, numbers, terms
from specparse.semantics.symbolic.terms import INTEGER_OPS, Operation
from specparse.semantics.types import (
    BOOLEAN,
    INTEGER,
    REAL,
    STRING,
    Bits,
    Integer,
    Type,
    bits,
    describe,
    integer_within,
)
from specparse.source.files import Span
from specparse.source.limits import MAX_BITS
from specparse.syntax import ast

_Rule: TypeAlias = Callable[[Scope, ast.Binary, Typed, Typed], Typed]

_LONG_CHAIN = 32
_COMPARISONS = {"==": Op.EQ, "!=": Op.NE, "<": Op.LT, "<=": Op.LE, ">": Op.GT, ">=": Op.GE}
_REAL_COMPARISONS = {symbol: Op[f"REAL_{op.name}"] for symbol, op in _COMPARISONS.items()}
_REAL_OPS = {"+": Op.REAL_ADD, "-": Op.REAL_SUB, "*": Op.REAL_MUL, "/": Op.REAL_DIV}
_BITWISE_OPS = {"AND": Op.BITS_AND, "OR": Op.BITS_OR, "XOR": Op.BITS_XOR}
_WRAPPING_OPS = {"+": Op.BITS_ADD, "-": Op.BITS_SUB}
_HINTS = {
    ("/", "integer", "integer"): "integers divide with `DIV` (exact) or `DIVRM` (rounding down)",
    ("*", "bits", "bits"): "multiply `UInt` or `SInt` of each, and slice the result",
    ("AND", "boolean", "boolean"): "booleans combine with `&&`",
    ("OR", "boolean", "boolean"): "booleans combine with `||`",
    ("<<", "bits", "integer"): "bitvectors shift with `LSL`",
    (">>", "bits", "integer"): "bitvectors shift with `LSR` or `ASR`",
}

# Listing a product value by value is costly, and the same types meet again and again.
_numeric_results: dict[tuple[str, Type, Type], Integer] = {}


def check_unary(scope: Scope, node: ast.Unary) -> Typed:
    value = scope.check(node.operand)
    shape, span = value.type.shape, scope.span(node)
    if node.op == "!" and shape is BOOLEAN:
        return Typed(prim(Op.NOT, (value.expr,), ir.BOOL, span), BOOLEAN)
    if node.op == "NOT" and isinstance(shape, Bits):
        inverted = prim(Op.BITS_NOT, (shape.lowered_width, value.expr), shape.ir, span)
        return Typed(inverted, value.type)
    if node.op == "-" and shape is REAL:
        return Typed(prim(Op.REAL_NEG, (value.expr,), ir.REAL, span), value.type)
    if node.op == "-" and isinstance(shape, Integer):
        type = _numeric_results.get(("neg", shape, shape)) or _negated(shape, span)
        term = Operation("neg", (scope.term(value, node.operand),), span)
        return Typed(prim(Op.NEG, (value.expr,), type.ir, span), type, term)
    scope.fail(errors.BAD_OPERANDS, node, f"`{node.op}` does not apply to {describe(value.type)}")


def _negated(type: Integer, span: Span) -> Integer:
    if type.constraints is None:
        return type
    result = Integer(constraints.negate(type.constraints, span), imprecise=type.imprecise)
    if not type.domain.symbolic:
        _numeric_results["neg", type, type] = result
    return result


def check_binary(scope: Scope, node: ast.Binary) -> Typed:
    operands = node.operands
    if node.op in ("&&", "||"):
        return _short_circuit(scope, node, [scope.check(operand) for operand in operands])
    if len(operands) > 2:
        return _chain(scope, node, [scope.check(operand) for operand in operands])
    return _apply(scope, node, scope.check(operands[0]), scope.check(operands[1]))


def _chain(scope: Scope, node: ast.Binary, values: Sequence[Typed]) -> Typed:
    """Only associative operators chain, so a long chain can become a shallow tree."""
    if len(values) > _LONG_CHAIN and (
        node.op == "++" or len({value.type.family for value in values}) == 1
    ):
        half = len(values) // 2
        values = [_chain(scope, node, values[:half]), _chain(scope, node, values[half:])]
    result = values[0]
    for value in values[1:]:
        result = _apply(scope, node, result, value)
    return result


def _apply(scope: Scope, node: ast.Binary, left: Typed, right: Typed) -> Typed:
    rule = _RULES.get((node.op, left.type.family, right.type.family))
    if rule is not None:
        return rule(scope, node, left, right)
    if node.op != "++":
        _refuse(scope, node, left, right)
    parts = (as_text(scope, left, node), as_text(scope, right, node))
    return Typed(prim(Op.JOIN, parts, ir.STRING, scope.span(node)), STRING)


def _refuse(scope: Scope, node: ast.Binary, left: Typed, right: Typed) -> NoReturn:
    message = f"`{node.op}` does not apply to {describe(left.type)} and {describe(right.type)}"
    hint = _HINTS.get((node.op, left.type.family, right.type.family), "")
    scope.fail(errors.BAD_OPERANDS, node, message, hint)


def _short_circuit(scope: Scope, node: ast.Binary, values: list[Typed]) -> Typed:
    for position, value in enumerate(values):
        if value.type.shape is not BOOLEAN:
            first = max(position - 1, 0)
            _refuse(scope, node, values[first], values[first + 1])
    operands = tuple([value.expr for value in values])
    return Typed((n.And if node.op == "&&" else n.Or)(operands, ir.BOOL), BOOLEAN)


def _implies(scope: Scope, node: ast.Binary, left: Typed, right: Typed) -> Typed:
    negated = prim(Op.NOT, (left.expr,), ir.BOOL, scope.span(node))
    return Typed(n.Or((negated, right.expr), ir.BOOL), BOOLEAN)


def _compare(scope: Scope, node: ast.Binary, left: Typed, right: Typed) -> Typed:
    op = _COMPARISONS.get(node.op, Op.EQ)
    return Typed(prim(op, (left.expr, right.expr), ir.BOOL, scope.span(node)), BOOLEAN)


def _compare_alike(scope: Scope, node: ast.Binary, left: Typed, right: Typed) -> Typed:
    if left.type.shape is not right.type.shape and not are_alike(left.type, right.type):
        _refuse(scope, node, left, right)
    return _compare(scope, node, left, right)


def are_alike(first: Type, second: Type) -> bool:
    """Whether values of the two types can be tested for equality."""
    this, that = first.shape, second.shape
    if isinstance(this, Bits) and isinstance(that, Bits):
        return terms.equal(this.width, that.width)
    if this.family in ("integer", "real", "boolean", "string"):
        return this.family == that.family
    return this is that and this.family == "enumeration"


def comparison(symbol: str, type: Type) -> Op:
    return (_REAL_COMPARISONS if type.shape is REAL else _COMPARISONS)[symbol]


def _compare_reals(scope: Scope, node: ast.Binary, left: Typed, right: Typed) -> Typed:
    op = _REAL_COMPARISONS[node.op]
    return Typed(prim(op, (left.expr, right.expr), ir.BOOL, scope.span(node)), BOOLEAN)


def _integer_arithmetic(scope: Scope, node: ast.Binary, left: Typed, right: Typed) -> Typed:
    span = scope.span(node)
    type = _numeric_results.get((node.op, left.type.shape, right.type.shape))
    if type is None:
        type = _result_type(scope, node, left.type.shape, right.type.shape)
    operands = (scope.term(left, node.operands[0]), scope.term(right, node.operands[-1]))
    expr = prim(INTEGER_OPS[node.op], (left.expr, right.expr), type.ir, span)
    return Typed(expr, type, Operation(node.op, operands, span))


def _result_type(scope: Scope, node: ast.Binary, left: Type, right: Type) -> Integer:
    assert isinstance(left, Integer) and isinstance(right, Integer)
    if left.constraints is None or right.constraints is None:
        return INTEGER
    match left.ir.ranges, right.ir.ranges:
        case ((int(a), b),), ((int(c), d),) if (a, c) == (b, d):
            if numbers.result_bits(node.op, a, c) > MAX_BITS:
                message = f"this integer would exceed the limit of {MAX_BITS} bits"
                scope.fail(errors.TOO_LARGE, node, message)
    result = constraints.combine(node.op, left.constraints, right.constraints, scope.span(node))
    if result is None:
        message = f"`{node.op}` fails for every value of `{left}` and `{right}`"
        hint = "`DIV` must be exact; `DIVRM` rounds down" if node.op == "DIV" else ""
        scope.fail(errors.ALWAYS_FAILS, node, message, hint)
    imprecise = result.imprecise or left.imprecise or right.imprecise
    type = integer_within(result, imprecise)
    if not (type.domain.symbolic or left.domain.symbolic or right.domain.symbolic):
        _numeric_results[node.op, left, right] = type
    return type


def _real_arithmetic(scope: Scope, node: ast.Binary, left: Typed, right: Typed) -> Typed:
    span = scope.span(node)
    if node.op == "^":
        return Typed(prim(Op.REAL_POW, (left.expr, right.expr), ir.REAL, span), REAL)
    operands = tuple(
        value.expr if value.type.shape is REAL else prim(Op.TO_REAL, (value.expr,), ir.REAL, span)
        for value in (left, right)
    )
    return Typed(prim(_REAL_OPS[node.op], operands, ir.REAL, span), REAL)


def _bits_arithmetic(scope: Scope, node: ast.Binary, left: Typed, right: Typed) -> Typed:
    shape, other = left.type.shape, right.type.shape
    assert isinstance(shape, Bits)
    if other is not shape and isinstance(other, Bits) and not are_alike(shape, other):
        _refuse(scope, node, left, right)
    type = bits(shape.width) if shape.fields else shape
    span = scope.span(node)
    if node.op in _BITWISE_OPS:
        return Typed(prim(_BITWISE_OPS[node.op], (left.expr, right.expr), type.ir, span), type)
    operands = (type.lowered_width, left.expr, right.expr)
    return Typed(prim(_WRAPPING_OPS[node.op], operands, type.ir, span), type)


def _concatenate(scope: Scope, node: ast.Binary, left: Typed, right: Typed) -> Typed:
    high, low = left.type.shape, right.type.shape
    assert isinstance(high, Bits) and isinstance(low, Bits)
    span = scope.span(node)
    sized_bits(scope, slices.total_width((high.width, low.width), span), node)
    return Typed(*slices.join([(left.expr, high), (right.expr, low)], span))


_SIGNATURES: list[tuple[Sequence[str], str, str, _Rule]] = [
    (list(INTEGER_OPS), "integer", "integer", _integer_arithmetic),
    (list(_COMPARISONS), "integer", "integer", _compare),
    (list(_REAL_OPS), "real", "real", _real_arithmetic),
    (["*", "^"], "real", "integer", _real_arithmetic),
    (["*"], "integer", "real", _real_arithmetic),
    (list(_COMPARISONS), "real", "real", _compare_reals),
    ([*_BITWISE_OPS, *_WRAPPING_OPS], "bits", "bits", _bits_arithmetic),
    (list(_WRAPPING_OPS), "bits", "integer", _bits_arithmetic),
    (["::"], "bits", "bits", _concatenate),
    (["==", "!="], "bits", "bits", _compare_alike),
    (["==", "!="], "enumeration", "enumeration", _compare_alike),
    (["==", "!="], "string", "string", _compare),
    (["==", "!=", "<=>"], "boolean", "boolean", _compare),
    (["==>"], "boolean", "boolean", _implies),
]
_RULES = {(op, left, right): rule for ops, left, right, rule in _SIGNATURES for op in ops}
