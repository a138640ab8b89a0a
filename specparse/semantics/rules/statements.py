"""Blocks and the statements that steer them. An error stops only the part that holds it."""

from collections.abc import Callable, Sequence
from typing import Any

from specparse.ir import nodes as n
from specparse.ir import types as ir
from specparse.semantics import errors, types
from specparse.semantics.rules import primitives
from specparse.semantics.rules.annotations import resolve_type
from specparse.semantics.rules.assignment import check_assign
from specparse.semantics.rules.calls import check_call
from specparse.semantics.rules.patterns import matches
from specparse.semantics.rules.requirements import (
    check_size,
    coerce,
    mismatch,
    require,
    require_inferable,
)
from specparse.semantics.rules.strings import as_text
from specparse.semantics.rules.variables import check_local, check_variables
from specparse.semantics.scope import CHANGES_STATE, Scope, Typed, unbracketed
from specparse.semantics.symbolic.terms import lower, normalise
from specparse.source.diagnostics import SpecError
from specparse.syntax import ast

_NEWLINE = n.Const("\n", ir.STRING)
_FAULTY = n.Const(False, ir.BOOL)
"""Stands in for an expression with errors; a function that has any is never handed out."""


class Body(Scope):
    """The scope of a subprogram's statements."""

    result: types.Type | None
    forbidden: int
    """The effects that its qualifier rules out."""
    offender: ast.Node | None = None
    """The first statement that has one."""
    stops: set[ast.Node]
    """The calls of `noreturn` procedures."""


def check_block(scope: Body, nodes: Sequence[ast.Statement]) -> n.Block:
    outer = len(scope.locals)
    out: list[n.Stmt] = []
    for node in nodes:
        try:
            _RULES[type(node)](scope, node, out)
        except SpecError as error:
            scope.record(error)
        if scope.effects & scope.forbidden and scope.offender is None:
            scope.offender = node
    if len(scope.locals) > outer:
        scope.forget_since(outer)
    return tuple(out)


def _condition(scope: Scope, node: ast.Expression, anchor: ast.Node | None = None) -> n.Expr:
    try:
        value = scope.check(node)
        if value.type.family != "boolean":
            require(scope, value, "boolean", "a condition", scope.near(anchor or node, node))
        return value.expr
    except SpecError as error:
        scope.record(error)
        return _FAULTY


def check_limit(scope: Scope, node: ast.Expression | None, anchor: ast.Node) -> n.Expr | None:
    limit = scope.attempt(check_size, scope, node, "a limit", anchor) if node else None
    return None if limit is None else lower(limit)


def _pass(scope: Body, node: ast.Pass, out: list[n.Stmt]) -> None:
    pass


def check_pragma(scope: Scope, node: ast.Pragma, out: list[n.Stmt]) -> None:
    for arg in node.args:
        scope.check(arg)


def _call(scope: Body, node: ast.Call, out: list[n.Stmt]) -> None:
    scope.stops.add(node)  # Until it is known, so that a faulty call causes no second error.
    call, signature = check_call(scope, node, "procedure")
    if signature.qualifier != "noreturn":
        scope.stops.remove(node)
    out.append(n.Evaluate(call.expr, scope.span(node)))


def _return(scope: Body, node: ast.Return, out: list[n.Stmt]) -> None:
    result, written, value = scope.result, node.value, None
    if result is None and written is not None:
        scope.fail(errors.BAD_RETURN, node, f"`{scope.entity.name}` has no result to return")
    if result is not None:
        if written is None:
            scope.fail(errors.BAD_RETURN, node, f"a value of type `{result}` must be returned")
        if primitives.is_primitive(written):
            value = primitives.check_primitive(scope, written, result)
        else:
            value = coerce(scope, scope.check(written), result, "the result", node, written)
    out.append(n.Return(value, scope.span(node)))


def _assert(scope: Body, node: ast.Assert, out: list[n.Stmt]) -> None:
    value = scope.check_readonly(node.condition, "an assertion")
    if value.type.family != "boolean":
        require(scope, value, "boolean", "an assertion", scope.near(node, node.condition))
    out.append(n.Assert(value.expr, scope.span(unbracketed(node.condition))))


def _if(scope: Body, node: ast.If, out: list[n.Stmt]) -> None:
    arms = [
        n.Arm(_condition(scope, each.condition), check_block(scope, each.body), scope.span(each))
        for each in node.branches
    ]
    otherwise = check_block(scope, node.otherwise) if node.otherwise else ()
    out.append(n.If(tuple(arms), otherwise, scope.span(node)))


def _case(scope: Body, node: ast.Case, out: list[n.Stmt]) -> None:
    subject = scope.attempt(_subject, scope, node, out)
    arms = [_arm(scope, subject, arm) for arm in node.arms]
    otherwise: n.Block = (n.Fail("no `when` matches this value", scope.span(node.subject)),)
    if node.otherwise:
        otherwise = check_block(scope, node.otherwise)
    out.append(n.If(tuple(arms), otherwise, scope.span(node)))


def _arm(scope: Body, subject: Typed | None, node: ast.When) -> n.Arm:
    start = len(scope.uses)
    test = subject and scope.attempt(matches, scope, subject, node.patterns, node.patterns)
    condition, end = test or _FAULTY, len(scope.uses)
    if node.guard is not None:
        condition = n.And((condition, _condition(scope, node.guard, node.patterns)), ir.BOOL)
    arm = n.Arm(condition, check_block(scope, node.body), scope.span(node))
    if start < end < len(scope.uses) and not node.patterns.negated:
        scope.arms.append((scope.uses[start:end], scope.uses[end:]))
    return arm


def _subject(scope: Body, node: ast.Case, out: list[n.Stmt]) -> Typed:
    """A name without brackets is read anew for each arm, so a `where` can change it."""
    written = node.subject
    subject = scope.check(written)
    if not isinstance(written, ast.Name) or written.end - written.start > len(written.name):
        require_inferable(scope, subject.type, written)
    elif isinstance(subject.expr, n.Local) or any(arm.guard for arm in node.arms):
        return subject
    local = scope.temporary(subject.type.ir)
    out.append(n.Declare(local, subject.expr, scope.span(written)))
    return Typed(local, subject.type)


def _while(scope: Body, node: ast.While, out: list[n.Stmt]) -> None:
    condition, limit = _condition(scope, node.condition), check_limit(scope, node.limit, node)
    out.append(n.While(limit, condition, check_block(scope, node.body), scope.span(node)))


def _repeat(scope: Body, node: ast.Repeat, out: list[n.Stmt]) -> None:
    body, limit = check_block(scope, node.body), check_limit(scope, node.limit, node)
    out.append(n.Repeat(limit, body, _condition(scope, node.condition), scope.span(node)))


def _for(scope: Body, node: ast.For, out: list[n.Stmt]) -> None:
    first, last = (scope.attempt(_bound, scope, end, node) for end in (node.first, node.last))
    limit = check_limit(scope, node.limit, node)
    type = _counter_type(scope, node, first, last) if first and last else None
    counter, body = _block_with(scope, node.index, type, node.body, node)
    if first and last and counter:
        step = -1 if node.downward else 1
        out.append(n.For(counter, first.expr, last.expr, step, limit, body, scope.span(node)))


def _bound(scope: Body, node: ast.Expression, loop: ast.For) -> Typed:
    value = scope.check_readonly(node, "the bound of a loop")
    require(scope, value, "integer", "the bound of a loop", scope.near(loop, node))
    return value


def _counter_type(scope: Body, node: ast.For, first: Typed, last: Typed) -> types.Type:
    if types.INTEGER in (first.type.shape, last.type.shape):
        return types.INTEGER
    start, stop = normalise(scope.term(first, node.first)), normalise(scope.term(last, node.last))
    return types.integer(((stop, start) if node.downward else (start, stop),))


def _block_with(
    scope: Body,
    name: ast.Name,
    type: types.Type | None,
    nodes: Sequence[ast.Statement],
    anchor: ast.Node,
) -> tuple[n.Local | None, n.Block]:
    """A block that starts with one more local; it has no `type` if that had errors."""
    outer = len(scope.locals)
    place = scope.near(anchor, name)
    local = scope.attempt(scope.declare, name.name, type, place) if type else None
    scope.locals.setdefault(name.name, None)
    body = check_block(scope, nodes)
    scope.forget_since(outer)
    return local, body


def _throw(scope: Body, node: ast.Throw, out: list[n.Stmt]) -> None:
    value = scope.check(node.value)
    if value.type.family != "exception":
        mismatch(scope, value.type, "an exception", "a thrown value", scope.near(node, node.value))
    scope.effects |= CHANGES_STATE
    out.append(n.Throw(value.expr, scope.span(node)))


def _try(scope: Body, node: ast.Try, out: list[n.Stmt]) -> None:
    body = check_block(scope, node.body)
    catchers = [_catcher(scope, catcher, node) for catcher in node.catchers]
    if node.otherwise:
        span = scope.span(ast.Node(node.otherwise[0].start, node.otherwise[-1].end))
        catchers.append(n.Catcher(None, None, check_block(scope, node.otherwise), span))
    out.append(n.Try(body, tuple(catchers), scope.span(node)))


def _catcher(scope: Body, node: ast.Catcher, owner: ast.Try) -> n.Catcher:
    type = scope.attempt(_caught_type, scope, node, owner)
    if node.name is None:
        local, body = None, check_block(scope, node.body)
    else:
        local, body = _block_with(scope, node.name, type, node.body, node.body[0])
    caught = type.ir if type and isinstance(type.ir, ir.RecordType) else None
    return n.Catcher(caught, local, body, scope.span(node))


def _caught_type(scope: Body, node: ast.Catcher, owner: ast.Try) -> types.Type:
    type = resolve_type(scope, node.type, owner)
    if type.family != "exception":
        mismatch(scope, type, "an exception", "a caught type", node.type)
    return type


def _print(scope: Body, node: ast.Print, out: list[n.Stmt]) -> None:
    parts = scope.each(node.args, lambda arg: as_text(scope, scope.check(arg), arg))
    scope.effects |= CHANGES_STATE
    out.append(n.Print((*parts, _NEWLINE) if node.newline else tuple(parts), scope.span(node)))


def _unreachable(scope: Body, node: ast.Unreachable, out: list[n.Stmt]) -> None:
    out.append(n.Fail("`unreachable` was reached", scope.span(node)))


_RULES: dict[type, Callable[[Body, Any, list[n.Stmt]], None]] = {
    ast.Pass: _pass,
    ast.Pragma: check_pragma,
    ast.Local: check_local,
    ast.Variables: check_variables,
    ast.Assign: check_assign,
    ast.Call: _call,
    ast.Return: _return,
    ast.Assert: _assert,
    ast.If: _if,
    ast.Case: _case,
    ast.While: _while,
    ast.Repeat: _repeat,
    ast.For: _for,
    ast.Throw: _throw,
    ast.Try: _try,
    ast.Print: _print,
    ast.Unreachable: _unreachable,
}
