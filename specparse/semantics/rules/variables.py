"""Declarations of local variables."""

from specparse.ir import nodes as n
from specparse.semantics.rules.annotations import resolve_type, resolve_with_value
from specparse.semantics.rules.base_values import initial_value
from specparse.semantics.rules.requirements import coerce, mismatch, require_inferable
from specparse.semantics.scope import VARIES, Scope
from specparse.semantics.types import Tuple, Type
from specparse.source.diagnostics import SpecError
from specparse.syntax import ast


def check_local(scope: Scope, node: ast.Local, out: list[n.Stmt]) -> None:
    try:
        _declare(scope, node, out)
    except SpecError:
        _declare_anyway(scope, node)
        raise


def check_variables(scope: Scope, node: ast.Variables, out: list[n.Stmt]) -> None:
    for name in node.names:
        single = ast.Local(name.start, name.end, "var", name, node.type, None)
        scope.attempt(check_local, scope, single, out)


def _declare(scope: Scope, node: ast.Local, out: list[n.Stmt]) -> None:
    mutable, definition = node.keyword == "var", None
    if node.value is None:
        assert node.type is not None
        type = resolve_type(scope, node.type, node)
        expr = initial_value(scope, type, node)
    else:
        value, effects = scope.observe(scope.check, node.value)
        if node.type is None:
            type, expr = value.type, value.expr
            require_inferable(scope, type, node)
        else:
            type = resolve_with_value(scope, node.type, value.type, node)
            expr = coerce(scope, value, type, "the initial value", node, node.value)
        if not mutable and not effects & VARIES:
            definition = value.term
    if isinstance(node.target, ast.Name):
        local = scope.declare(
            node.target.name, type, scope.near(node, node.target), mutable, definition
        )
        out.append(n.Declare(local, expr, scope.span(node)))
    else:
        out.append(n.Unpack(_declare_items(scope, node, node.target, type), expr, scope.span(node)))


def _declare_items(
    scope: Scope, node: ast.Local, target: ast.TupleTarget, type: Type
) -> tuple[n.Local | None, ...]:
    shape = type.shape
    if not isinstance(shape, Tuple) or len(shape.items) != len(target.items):
        mismatch(scope, type, f"a tuple of {len(target.items)} items", "the initial value", node)
    return tuple(
        scope.declare(name.name, item, scope.near(node, name), node.keyword == "var")
        if isinstance(name, ast.Name)
        else None
        for name, item in zip(target.items, shape.items, strict=True)
    )


def _declare_anyway(scope: Scope, node: ast.Local) -> None:
    """Keeps later uses of the names from being reported, or checks them if the type is sound."""
    targets = node.target.items if isinstance(node.target, ast.TupleTarget) else [node.target]
    for name in targets:
        if isinstance(name, ast.Name) and name.name not in scope.locals:
            try:
                if node.type is None or name is not node.target:
                    raise SpecError
                type = resolve_type(scope, node.type, node)
                scope.declare(name.name, type, name, node.keyword == "var")
            except SpecError:
                scope.locals[name.name] = None
