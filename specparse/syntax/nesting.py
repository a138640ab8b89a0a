"""Refuse text that nests past `MAX_NESTING`, so that later stages may recurse over the tree."""

from collections import deque
from collections.abc import Iterator
from itertools import accumulate, repeat
from operator import attrgetter

from specparse.source.limits import MAX_NESTING
from specparse.syntax.ast import Branch, Catcher, Node, When
from specparse.syntax.lexer import Token
from specparse.syntax.refusal import TOO_DEEP, Refusal

_DEPTH_CHANGE = {"LPAR": 1, "RPAR": -1}


def too_deep(start: int) -> Refusal:
    message = f"this nests more than {MAX_NESTING:,} levels deep, which is the limit"
    return Refusal(TOO_DEEP, start, start + 1, message, "give names to some of its parts")


def check_parentheses(tokens: list[Token]) -> None:
    """Parentheses leave no node, so they are counted apart."""
    if len(tokens) > MAX_NESTING:
        terminals = map(attrgetter("type"), tokens)
        depths = list(accumulate(map(_DEPTH_CHANGE.get, terminals, repeat(0))))
        if max(depths) > MAX_NESTING:
            raise too_deep(tokens[depths.index(MAX_NESTING + 1)].start)


def check_tree(roots: list[Node]) -> None:
    """Check the depth of nodes, and make lists of the long chains that precedence.py queued.

    Each level takes at least a character, so only nodes with a long text need be visited.
    """
    pending = [(root, 1) for root in roots if root.end - root.start >= MAX_NESTING]
    while pending:
        node, depth = pending.pop()
        if depth > MAX_NESTING:
            raise too_deep(node.start)
        room = MAX_NESTING - depth
        inner = depth if isinstance(node, Branch | When | Catcher) else depth + 1
        pending += [(part, inner) for part in children(node) if part.end - part.start > room]


def children(node: Node) -> Iterator[Node]:
    names: tuple[str, ...] = node.__struct_fields__
    for name in names:
        value = getattr(node, name)
        if isinstance(value, deque):
            setattr(node, name, value := list(value))
        if isinstance(value, Node):
            yield value
        elif isinstance(value, list):
            for item in value:
                if isinstance(item, tuple):
                    yield from item
                else:
                    yield item
