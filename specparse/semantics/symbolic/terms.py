"""Integer expressions as types hold them: as written, with no folding.

ASL1 decides equality by reducing both sides to polynomials and, failing that, by comparing their
shapes. What reduces is part of the language: `2 ^ 3` is 8, but `2 ^ (4 - 1)` stays a formula.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from itertools import repeat
from math import lcm
from typing import Any, TypeAlias

from specparse.ir import nodes as n
from specparse.ir.build import prim
from specparse.ir.ops import Op
from specparse.ir.types import INT, IntType, Size
from specparse.ir.walk import children, map_children
from specparse.semantics.symbolic import numbers, polynomials
from specparse.semantics.symbolic.polynomials import Polynomial
from specparse.source.files import Span

Term: TypeAlias = "int | Variable | Operation | Opaque"
Constraint: TypeAlias = "Term | tuple[Term, Term]"
"""One value, or an inclusive range."""

INTEGER_OPS = {
    "+": Op.ADD,
    "-": Op.SUB,
    "*": Op.MUL,
    "DIV": Op.DIV,
    "DIVRM": Op.DIVRM,
    "MOD": Op.MOD,
    "<<": Op.SHL,
    ">>": Op.SHR,
    "^": Op.POW,
}

_UNREDUCED: Any = object()


class Variable:
    """Integer storage. `definition` is what a `let` was given, if that can never change.

    The `storage` of a `config` is its value: the back ends know it, though the type rules do not.
    """

    __slots__ = ("constraints", "definition", "name", "reduced", "span", "storage")

    def __init__(
        self,
        name: str,
        storage: n.Expr,
        constraints: tuple[Constraint, ...] | None,
        definition: Term | None,
        span: Span,
    ) -> None:
        self.name = name
        self.storage = storage
        self.constraints = constraints
        self.definition = definition
        self.span = span
        self.reduced: Polynomial | None = _UNREDUCED


class Operation:
    """A binary operator; `neg` of one operand; `if` of a condition and two values; or `as` of a
    value and of the same value checked."""

    __slots__ = ("args", "op", "reduced", "span", "weight")

    def __init__(self, op: str, args: tuple[Term, ...], span: Span) -> None:
        self.op = op
        self.args = args
        self.span = span
        self.reduced: Polynomial | None = _UNREDUCED
        self.weight: int | None = None


class Opaque:
    """Any other expression. A call also keeps its arguments, which are compared as terms."""

    __slots__ = ("args", "expr", "reduced", "span")

    def __init__(self, expr: n.Expr, span: Span, args: tuple[Term, ...] = ()) -> None:
        self.expr = expr
        self.span = span
        self.args = args
        self.reduced: Polynomial | None = None


def bounds(constraint: Constraint) -> tuple[Term, Term]:
    return constraint if isinstance(constraint, tuple) else (constraint, constraint)


def polynomial(term: Term) -> Polynomial | None:
    if isinstance(term, int):
        return polynomials.constant(term)
    if term.reduced is _UNREDUCED:
        if isinstance(term, Variable):
            term.reduced = _reduce_variable(term)
        elif isinstance(term, Operation):
            term.reduced = _reduce_operation(term)
    return term.reduced


def _reduce_variable(variable: Variable) -> Polynomial | None:
    if variable.definition is not None:
        defined = polynomial(variable.definition)
        if defined is not None:
            return defined
    match variable.constraints:
        case (only,) if not isinstance(only, tuple):
            return polynomial(only)
    return {(variable,): 1}


_ARITHMETIC = {
    "+": polynomials.add,
    "-": polynomials.subtract,
    "*": polynomials.multiply,
    "DIV": polynomials.divide,
}


def _reduce_operation(operation: Operation) -> Polynomial | None:
    match operation.op, operation.args:
        case "as", (value, _):
            return polynomial(value)
        case "neg", (value,):
            return _combine("-", 0, value)
        case ("*", (Operation(op="DIV", args=(a, divisor)), b)) | (
            "*",
            (a, Operation(op="DIV", args=(b, divisor))),
        ):
            # Dividing last lets `(a DIV n) * n` cancel.
            return _combine("DIV", Operation("*", (a, b), operation.span), divisor)
        case op, (left, right) if op in _ARITHMETIC:
            return _combine(op, left, right)
        case "<<", (left, int() as count):
            factor = numbers.compute("<<", 1, count)
            return None if factor is None else _combine("*", left, factor)
        case op, (int() as left, int() as right):
            result = numbers.compute(op, left, right)
            return None if result is None else polynomials.constant(result)
    return None


def _combine(op: str, left: Term, right: Term) -> Polynomial | None:
    first, second = polynomial(left), polynomial(right)
    return None if first is None or second is None else _ARITHMETIC[op](first, second)


def number(term: Term) -> int | None:
    """The number that a term reduces to, if it does."""
    if isinstance(term, int):
        return term
    reduced = polynomial(term)
    return None if reduced is None else polynomials.as_number(reduced)


def normalise(term: Term) -> Term:
    """The term as a sum of products, over a common divisor; itself if it is no polynomial."""
    if isinstance(term, int):
        return term
    reduced = polynomial(term)
    if reduced is None:
        return term
    span = term.span
    divisor = lcm(*(coefficient.denominator for coefficient in reduced.values()))
    total: Term = 0
    for monomial in sorted(reduced, key=lambda m: [factor.name for factor in m], reverse=True):
        coefficient = (reduced[monomial] * divisor).numerator
        product: Term = coefficient if total == 0 else abs(coefficient)
        for factor in monomial:
            product = factor if product == 1 else Operation("*", (product, factor), span)
        sign = "+" if coefficient > 0 else "-"
        total = product if total == 0 else Operation(sign, (total, product), span)
    return total if divisor == 1 else Operation("DIV", (total, divisor), span)


def unchecked(term: Term) -> Term:
    """The width of a value that exists, less any `as` or `DIV` that the type rules see through.

    Those rules let `bits((N DIV 2) * 2)` hold a `bits(N)`, so it must not fail for an odd `N`.
    """
    return normalise(term) if _has_check(term) else term


def _has_check(term: Term) -> bool:
    if not isinstance(term, Operation):
        return False
    return term.op in ("as", "DIV") or any(map(_has_check, term.args))


def equal(first: Term, second: Term) -> bool:
    if first == second:
        return True
    left, right = polynomial(first), polynomial(second)
    if left is not None and right is not None:
        return left == right
    match first, second:
        case Operation(op=op, args=these), Operation(args=those):
            return op == second.op and _all_equal(these, those)
        case Opaque(expr=n.Call() as this, args=these), Opaque(expr=n.Call() as that) if these:
            return this.symbol == that.symbol and _all_equal(these, second.args)
        case Opaque(expr=this_expr), Opaque(expr=that_expr):
            return _same_expression(this_expr, that_expr, {})
    return False


def identity(term: Term) -> Hashable:
    """A key that only equal terms share."""
    if isinstance(term, int):
        return term
    reduced = polynomial(term)
    if reduced is not None:
        return frozenset(reduced.items())
    if not isinstance(term, Operation):
        return term
    return term.op, *map(identity, term.args)


def weight(term: Term) -> int:
    """The number of operations in a term, as written out."""
    if not isinstance(term, Operation):
        return 0
    if term.weight is None:
        term.weight = 1 + sum([weight(arg) for arg in term.args])
    return term.weight


def _all_equal(these: tuple[Term, ...], those: tuple[Term, ...]) -> bool:
    return len(these) == len(those) and all(map(equal, these, those))


def _same_expression(first: Any, second: Any, twins: dict[n.Local, n.Local]) -> bool:
    """`twins` pairs the temporaries of the two sides, whose names differ."""
    if type(first) is not type(second):
        return False
    if isinstance(first, n.Let):
        twins[first.local] = second.local
    elif isinstance(first, n.Local) and first in twins:
        return twins[first] is second
    elif isinstance(first, n.MakeRecord) and [*dict(first.fields)] != [*dict(second.fields)]:
        return False
    if isinstance(first, n.Const):
        return bool(first.value == second.value)
    for detail in ("op", "symbol", "position", "name"):
        if getattr(first, detail, None) != getattr(second, detail, None):
            return False
    these, those = children(first), children(second)
    return len(these) == len(those) and all(map(_same_expression, these, those, repeat(twins)))


def substitute(term: Term, values: Mapping[Variable, Term]) -> Term:
    if isinstance(term, int):
        return term
    if isinstance(term, Variable):
        return values.get(term, term)
    args = tuple(substitute(arg, values) for arg in term.args)
    if isinstance(term, Operation):
        return Operation(term.op, args, term.span)
    bound = {variable.storage: lower(value) for variable, value in values.items()}
    return Opaque(substitute_storage(term.expr, bound, term.span), term.span, args)


def substitute_storage(expr: n.Expr, values: Mapping[n.Expr, n.Expr], span: Span) -> n.Expr:
    """`expr` with variables replaced, and folded anew."""
    if isinstance(expr, n.Local | n.GlobalRef):
        return values.get(expr, expr)
    if isinstance(expr, n.Prim):
        args = tuple(substitute_storage(arg, values, span) for arg in expr.args)
        return prim(expr.op, args, expr.type, span)
    return map_children(expr, lambda child: substitute_storage(child, values, span))


def lower(term: Term) -> n.Expr:
    """An expression that computes the term at run time."""
    value = number(term)
    if value is not None:
        return n.Const(value, IntType(((value, value),)))
    assert not isinstance(term, int)
    if isinstance(term, Variable):
        return term.storage
    if isinstance(term, Opaque):
        return term.expr
    args = tuple(map(lower, term.args))
    match term.op, args:
        case "as", (_, checked):
            return checked
        case "if", (n.Const(holds), then, otherwise):
            return then if holds else otherwise
        case "if", (condition, then, otherwise):
            return n.Select(condition, then, otherwise, INT, term.span)
    return prim(INTEGER_OPS.get(term.op, Op.NEG), args, INT, term.span)


def size(term: Term) -> Size:
    """The term as the IR's types hold it: a number wherever it folds to one."""
    if isinstance(term, int):
        return term
    expr = lower(term)
    return expr.value if isinstance(expr, n.Const) and isinstance(expr.value, int) else expr


def show(term: Term, bracketed: bool = False) -> str:
    """The term for a message."""
    if isinstance(term, int):
        return str(term) if term.bit_length() <= 256 else f"<{term.bit_length()}-bit number>"
    if isinstance(term, Variable):
        return term.name
    if isinstance(term, Opaque):
        return " ".join(term.span.text.split())
    if term.op == "if" and isinstance(known := lower(term.args[0]), n.Const):
        return show(term.args[1 if known.value else 2], bracketed)
    args = [show(arg, bracketed=True) for arg in term.args]
    if term.op == "as":
        return args[0]
    if term.op == "neg":
        return f"-{args[0]}"
    text = "if {} then {} else {}".format(*args) if term.op == "if" else f" {term.op} ".join(args)
    return f"({text})" if bracketed else text
