"""Give each operator its proper operand.

The grammar hands over `a * (b + c)` for `a * b + c`: an operator, and all the text to its right
already rightly grouped. The operator sinks down the left edge of that tree, below every operator
that binds no tighter than it does.
"""

from collections import deque
from typing import Any, Literal, TypeVar

from specparse.source.limits import MAX_NESTING
from specparse.syntax import ast
from specparse.syntax.nesting import too_deep
from specparse.syntax.refusal import AMBIGUOUS_OPERATORS, Refusal

_Item = TypeVar("_Item")

_LOOSEST_FIRST = (
    "&& || ==> <=> as",
    "== !=",
    "< <= > >=",
    "+ - OR XOR AND :: ++",
    "* / DIV DIVRM MOD << >>",
    "^",
    "prefix",
    "postfix",
)
_LEVEL = {op: level for level, ops in enumerate(_LOOSEST_FIRST) for op in ops.split()}
_ASSOCIATIVE = frozenset(("&&", "||", "<=>", "+", "OR", "XOR", "AND", "::", "++", "*"))
_LEFT_OPERAND = {
    ast.Binary: "operands",
    ast.As: "value",
    ast.In: "value",
    ast.Sliced: "base",
    ast.Index: "base",
    ast.Field: "base",
    ast.Fields: "base",
}


def join(left: ast.Expression, op: str, right: ast.Expression) -> ast.Expression:
    """`left op right`, where `right` is everything after the operator."""
    if type(right) not in _LEFT_OPERAND or not (edge := _looser_edge(right, _LEVEL[op])):
        return ast.Binary(left.start, right.end, op, [left, right])
    parent = edge[-1]
    if type(parent) is ast.Binary and _LEVEL[parent.op] == _LEVEL[op]:
        if op != parent.op or op not in _ASSOCIATIVE:
            raise _ambiguous(left, op, parent)
        parent.operands = prepend(left, parent.operands)
    else:
        operand = _left_operand(parent)
        _replace_left_operand(parent, ast.Binary(left.start, operand.end, op, [left, operand]))
    for node in edge:
        node.start = left.start
    return right


def prefix(start: int, op: Literal["!", "-", "NOT"], right: ast.Expression) -> ast.Expression:
    """`op right`, where `right` is everything after the operator."""
    if type(right) not in _LEFT_OPERAND or not (edge := _looser_edge(right, _LEVEL["prefix"])):
        return ast.Unary(start, right.end, op, right)
    operand = _left_operand(edge[-1])
    _replace_left_operand(edge[-1], ast.Unary(start, operand.end, op, operand))
    for node in edge:
        node.start = start
    return right


def prepend(item: _Item, chain: Any) -> list[_Item]:
    """Grow a chain leftwards in constant time: a long one is a queue until `check_tree`."""
    if len(chain) == MAX_NESTING:
        chain = deque(chain)
    chain.insert(0, item)
    return chain  # type: ignore[no-any-return]


def _looser_edge(node: ast.Expression, level: int) -> list[ast.Expression]:
    """The left edge of a tree, down to its last operator that binds no tighter than `level`."""
    edge: list[ast.Expression] = []
    looser = 0
    while type(node) in _LEFT_OPERAND:
        operand = _left_operand(node)
        if operand.start != node.start:  # It is in parentheses.
            break
        edge.append(node)
        if _level(node) <= level:
            looser = len(edge)
        if len(edge) > MAX_NESTING:
            raise too_deep(node.start)
        node = operand
    return edge[:looser]


def _level(node: ast.Expression) -> int:
    if type(node) is ast.Binary:
        return _LEVEL[node.op]
    if type(node) is ast.As:
        return _LEVEL["as"]
    if type(node) is ast.In and node.patterns.patterns[0].end == node.end:
        return _LEVEL["=="]  # With no closing brace, it is a comparison with a mask.
    return _LEVEL["postfix"]


def _left_operand(node: ast.Expression) -> ast.Expression:
    if type(node) is ast.Binary:
        return node.operands[0]
    operand: ast.Expression = getattr(node, _LEFT_OPERAND[type(node)])
    return operand


def _replace_left_operand(node: ast.Expression, operand: ast.Expression) -> None:
    if type(node) is ast.Binary:
        node.operands[0] = operand
    else:
        setattr(node, _LEFT_OPERAND[type(node)], operand)


def _ambiguous(left: ast.Expression, op: str, rest: ast.Binary) -> Refusal:
    if op == rest.op:
        message = f"`{op}` is not associative, so it cannot be chained"
    else:
        message = f"`{op}` and `{rest.op}` have the same priority, so their order must be written"
    remedy = f"add parentheses: `(a {op} b) {rest.op} c` or `a {op} (b {rest.op} c)`"
    return Refusal(AMBIGUOUS_OPERATORS, left.start, rest.operands[1].end, message, remedy)
