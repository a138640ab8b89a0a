"""Generic traversal and rewriting of IR nodes. The sizes inside types are not visited."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias, TypeVar

from msgspec.structs import replace

from specparse.ir import nodes as n

Node: TypeAlias = n.Expr | n.Stmt | n.Arm | n.Catcher
_N = TypeVar("_N", bound=Node | n.Function)

# The fields that hold operands, in the order in which they run. A local that a node declares is
# not an operand.
_OPERANDS: dict[type, tuple[str, ...]] = {
    n.Const: (),
    n.Local: (),
    n.GlobalRef: (),
    n.Default: (),
    n.Prim: ("args",),
    n.Call: ("args",),
    n.And: ("operands",),
    n.Or: ("operands",),
    n.Select: ("condition", "then", "otherwise"),
    n.Let: ("value", "body"),
    n.Narrow: ("value",),
    n.Guard: ("condition", "value"),
    n.Index: ("array", "index"),
    n.Field: ("base",),
    n.MakeTuple: ("items",),
    n.MakeRecord: ("fields",),
    n.Fill: ("length", "element"),
    n.Declare: ("value",),
    n.Unpack: ("value",),
    n.Assign: ("value", "target"),
    n.Evaluate: ("value",),
    n.Arm: ("condition", "body"),
    n.If: ("arms", "otherwise"),
    n.For: ("first", "last", "limit", "body"),
    n.While: ("limit", "condition", "body"),
    n.Repeat: ("limit", "body", "until"),
    n.Return: ("value",),
    n.Assert: ("condition",),
    n.Fail: (),
    n.Throw: ("value",),
    n.Catcher: ("body",),
    n.Try: ("body", "catchers"),
    n.Print: ("parts",),
    n.Function: ("recursion_limit", "body"),
}


def children(node: Node | n.Function) -> list[Node]:
    """The direct operands and sub-statements of a node."""
    if isinstance(node, n.MakeRecord):
        return [value for _, value in node.fields]
    found: list[Node] = []
    for name in _OPERANDS[type(node)]:
        operand = getattr(node, name)
        if type(operand) is tuple:
            found += operand
        elif operand is not None:
            found.append(operand)
    return found


def walk(*roots: Node) -> Iterator[Node]:
    """The roots and all below them, each parent before its children, without recursion."""
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        yield node
        if _OPERANDS[type(node)]:
            pending += reversed(children(node))


def map_children(node: _N, change: Callable[[Any], Any]) -> _N:
    """`node` with each child changed; `node` itself if none differs.

    A statement may change into a tuple of statements, which is spliced into its block.
    """
    if isinstance(node, n.MakeRecord):
        fields = tuple((position, change(value)) for position, value in node.fields)
        return node if fields == node.fields else replace(node, fields=fields)
    changes: dict[str, Any] = {}
    for name in _OPERANDS[type(node)]:
        old = getattr(node, name)
        if old is not None:
            new = _splice(map(change, old)) if type(old) is tuple else change(old)
            if new != old:
                changes[name] = new
    return replace(node, **changes) if changes else node


def rewrite(node: _N, change: Callable[[Any], Any]) -> _N:
    """Applies `change` to everything below `node`, children first."""

    def visit(child: Node) -> Any:
        return change(map_children(child, visit))

    return map_children(node, visit)


def _splice(items: Iterable[Any]) -> tuple[Any, ...]:
    flat: list[Any] = []
    for item in items:
        if type(item) is tuple:
            flat += item
        else:
            flat.append(item)
    return tuple(flat)
