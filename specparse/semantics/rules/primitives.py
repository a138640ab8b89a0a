"""The standard library's way to primitive operations: `return __name(operands);`.

A call of a function that is just that statement becomes the operation itself, at the caller's
place, so `UInt(x)` costs nothing and `Zeros{8}` is a constant.
"""

from typing import TypeGuard

from specparse.ir import nodes as n
from specparse.ir import types as ir
from specparse.ir.build import prim
from specparse.ir.ops import Op
from specparse.semantics.interfaces import Instance, Signature
from specparse.semantics.scope import Binding, Scope, Shared, Typed
from specparse.semantics.types import Type, integer
from specparse.source.files import Span
from specparse.syntax import ast


def is_primitive(node: ast.Node | None) -> TypeGuard[ast.Call]:
    return isinstance(node, ast.Call) and node.name.startswith("__")


def check_primitive(scope: Scope, node: ast.Call, result: Type) -> n.Expr:
    operands = tuple([scope.check(arg).expr for arg in node.args])
    return prim(Op[node.name[2:].upper()], operands, result.ir, scope.span(node))


class _AtCaller(Scope):
    """The scope of a library function whose code takes the place of a call."""

    def __init__(self, caller: Scope, signature: Signature, span: Span) -> None:
        super().__init__(signature.entity.resolver, signature.entity, caller.rules)
        self._caller = caller
        self._span = span

    def span(self, node: ast.Node) -> Span:
        return self._span

    def temporary(self, type: ir.Type, mutable: bool = False) -> n.Local:
        return self._caller.temporary(type, mutable)


def inline(
    scope: Scope, signature: Signature, instance: Instance, operands: list[n.Expr], node: ast.Call
) -> Typed | None:
    if signature.primitive is None or instance.result is None:
        return None
    body, mentions = signature.primitive
    inner = _AtCaller(scope, signature, scope.span(node))
    count = len(instance.values)
    types = [*(integer((value,)) for value in instance.values), *instance.args]
    values = [*instance.values, *[None] * len(instance.args)]
    shared = Shared(scope)
    costly = [
        name
        for position, (name, operand) in enumerate(zip(signature.locals, operands, strict=True))
        if not isinstance(operand, n.Const | n.Local) and (position >= count or name in mentions)
    ]
    if [name for name in mentions if name in costly] != costly:
        operands = list(map(shared, operands))
    for name, operand, type, value in zip(signature.locals, operands, types, values, strict=True):
        inner.locals[name] = Binding(operand, type, value, 0)
    return Typed(shared.around(check_primitive(inner, body, instance.result)), instance.result)
