"""The ways in which a block can end without an error or an exception. Conditions are not read."""

from collections.abc import Collection, Sequence

from specparse.syntax import ast

FALLS_THROUGH = 1
RETURNS = 2


def endings(block: Sequence[ast.Statement], stops: Collection[ast.Node]) -> int:
    """`stops` holds the calls that never come back."""
    found = 0
    for statement in block:
        ending = _ending(statement, stops)
        found |= ending & RETURNS
        if not ending & FALLS_THROUGH:
            return found
    return found | FALLS_THROUGH


def _ending(node: ast.Statement, stops: Collection[ast.Node]) -> int:
    match node:
        case ast.Return():
            return RETURNS
        case ast.If():
            blocks = [*(branch.body for branch in node.branches), node.otherwise]
        case ast.Case():
            blocks = [*(arm.body for arm in node.arms), *filter(None, [node.otherwise])]
        case ast.Try():
            handlers = [catcher.body for catcher in node.catchers]
            blocks = [node.body, *handlers, *filter(None, [node.otherwise])]
        case ast.For() | ast.While():
            blocks = [node.body, []]
        case ast.Repeat():
            blocks = [node.body]
        case _:
            stopped = isinstance(node, ast.Throw | ast.Unreachable) or node in stops
            return 0 if stopped else FALLS_THROUGH
    found = 0
    for block in blocks:
        found |= endings(block, stops)
    return found
