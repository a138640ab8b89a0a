"""The text of a value, for printing and for `++`."""

from specparse.ir import nodes as n
from specparse.ir import types as ir
from specparse.ir.build import prim
from specparse.ir.ops import Op
from specparse.semantics import errors
from specparse.semantics.scope import Scope, Typed
from specparse.semantics.types import STRING, Bits, Enumeration
from specparse.syntax import ast

_SHOW = {"boolean": Op.SHOW_BOOL, "integer": Op.SHOW_INT, "real": Op.SHOW_REAL}


def as_text(scope: Scope, value: Typed, node: ast.Node) -> n.Expr:
    shape, span = value.type.shape, scope.span(node)
    if shape is STRING:
        return value.expr
    if isinstance(shape, Bits):
        return prim(Op.SHOW_BITS, (shape.lowered_width, value.expr), ir.STRING, span)
    if isinstance(shape, Enumeration):
        labels = shape.ir.labels
        table = n.Const(labels, ir.ArrayType(len(labels), ir.STRING))
        position = prim(Op.ORDINAL, (value.expr,), ir.IntType(((0, len(labels) - 1),)), span)
        return n.Index(table, position, ir.STRING, span)
    if shape.family not in _SHOW:
        message = f"`{value.type}` cannot be turned into text"
        scope.fail(errors.TYPE_MISMATCH, node, message, "use its parts, one by one")
    return prim(_SHOW[shape.family], (value.expr,), ir.STRING, span)
