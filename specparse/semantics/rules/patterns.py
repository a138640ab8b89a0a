"""Patterns, as `IN` and `case` use them."""

from typing import NoReturn

from specparse.ir import nodes as n
from specparse.ir.build import prim
from specparse.ir.ops import Op
from specparse.ir.types import BOOL
from specparse.semantics import errors
from specparse.semantics.rules.operators import are_alike, comparison
from specparse.semantics.scope import Scope, Shared, Typed
from specparse.semantics.subtyping import satisfies
from specparse.semantics.types import BOOLEAN, bits, describe
from specparse.syntax import ast


def check_in(scope: Scope, node: ast.In) -> Typed:
    value = scope.check(node.value)
    shared = Shared(scope)
    patterns = node.patterns.patterns
    if len(patterns) > 1 or not isinstance(patterns[0], ast.Mask):
        value = Typed(shared(value.expr), value.type)
    return Typed(shared.around(matches(scope, value, node.patterns, node)), BOOLEAN)


def matches(scope: Scope, subject: Typed, node: ast.PatternSet, anchor: ast.Node) -> n.Expr:
    """The test of a subject that can be used many times. Every pattern's operands are run."""
    matcher = _Matcher(scope, subject, anchor)
    tests = tuple([matcher.test(pattern) for pattern in node.patterns])
    test = tests[0] if len(tests) == 1 else n.Or(tests, BOOL)
    if node.negated:
        test = prim(Op.NOT, (test,), BOOL, scope.span(node))
    return matcher.operands.around(test)


class _Matcher:
    def __init__(self, scope: Scope, subject: Typed, anchor: ast.Node) -> None:
        self.scope = scope
        self.subject = subject
        self.anchor = anchor
        self.operands = Shared(scope)

    def test(self, pattern: ast.Pattern) -> n.Expr:
        match pattern:
            case ast.Name() | ast.IntLiteral():
                return self._compare("==", pattern)
            case ast.Discard():
                return n.Const(True, BOOL)
            case ast.Mask():
                return self._mask(pattern)
            case ast.AtMost():
                return self._compare("<=", pattern.bound)
            case ast.AtLeast():
                return self._compare(">=", pattern.bound)
            case ast.Range():
                ends = (self._compare(">=", pattern.low), self._compare("<=", pattern.high))
                return n.And(ends, BOOL)
        return self._compare("==", pattern)

    def _compare(self, symbol: str, node: ast.Expression) -> n.Expr:
        value, type = self.scope.check_fixed(node, "a pattern"), self.subject.type
        if not are_alike(type, value.type):
            self._refuse(node, f"a pattern of type {describe(value.type)}")
        if symbol != "==" and type.family not in ("integer", "real"):
            self._refuse(node, "a range")
        operands = (self.subject.expr, self.operands(value.expr))
        return prim(comparison(symbol, type), operands, BOOL, self.scope.span(node))

    def _mask(self, mask: ast.Mask) -> n.Expr:
        type, span = bits(mask.width), self.scope.span(mask)
        if not satisfies(self.subject.type, type):
            self._refuse(mask, f"a mask of {mask.width} bits")
        cared = prim(Op.BITS_AND, (self.subject.expr, n.Const(mask.care, type.ir)), type.ir, span)
        return prim(Op.EQ, (cared, n.Const(mask.value, type.ir)), BOOL, span)

    def _refuse(self, node: ast.Node, pattern: str) -> NoReturn:
        message = f"{pattern} cannot match {describe(self.subject.type)}"
        self.scope.fail(errors.BAD_PATTERN, self.scope.near(self.anchor, node), message)
