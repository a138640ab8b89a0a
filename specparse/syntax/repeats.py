"""Parse a repeated statement once, and copy its tree after that.

Generated test code is long and straight, and most of its statements have been seen before. A run
of such statements reaches the parser as one token that already holds their nodes.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import astuple

from specparse.source.limits import MAX_NESTING
from specparse.syntax import ast, grammar, lexer
from specparse.syntax.outline import COMMENT_OR_STRING
from specparse.syntax.refusal import Refusal

_SHORTEST_TEXT = 2_000
_STATEMENTS_PER_BRANCH = 10
_MAX_REMEMBERED = 100_000
# The text up to the next semicolon that is outside comments and strings.
_PIECE = rf"""(?s){lexer.TRIVIA}((?:[^;"/]++|{COMMENT_OR_STRING}|/)*+(?:;|\Z))"""

_Copier = Callable[[int], Any]
"""Makes a new tree for text that starts at a given offset."""

_seen: set[str] = set()
_copiers: dict[str, _Copier | None] = {}


class ParsedRun(NamedTuple):
    statements: list[ast.Statement]
    start: int
    type: str = "PARSED_RUN"


def is_long_and_straight(text: str, start: int, end: int) -> bool:
    if end - start < _SHORTEST_TEXT:
        return False
    return text.count(";", start, end) > _STATEMENTS_PER_BRANCH * text.count("end;", start, end)


def tokens(text: str, start: int, end: int) -> list[Any]:
    """As `lexer.tokens`, with a `ParsedRun` in place of each run of known statements."""
    found: list[Any] = []
    run: list[ast.Statement] = []
    unlexed = start
    in_run = False
    for match in re.compile(_PIECE).finditer(text, start, end):
        copy = _copiers.get(piece := match[1]) or _learn(piece)
        if copy is None:
            in_run = False
            continue
        if not in_run:
            in_run, run = True, []
            found += lexer.tokens(text, unlexed, match.start())
            found.append(ParsedRun(run, match.start(1)))
        run.append(copy(match.start(1)))
        unlexed = match.end()
    rest = lexer.tokens(text, unlexed, end)
    # The parser needs a real token last. Text that ends in a statement is faulty in any case.
    return found + rest if rest else lexer.tokens(text, start, end)


def _learn(piece: str) -> _Copier | None:
    """Tries a piece as a statement when it is seen for the second time."""
    if len(piece) >= MAX_NESTING or piece in _copiers:
        return None
    if piece not in _seen:
        if len(_seen) >= _MAX_REMEMBERED:
            _seen.clear()
            _copiers.clear()
        _seen.add(piece)
        return None
    _copiers[piece] = None
    with suppress(Refusal, grammar.Stuck):
        _copiers[piece] = _copier(grammar.run(lexer.tokens(piece, 0, len(piece)), "statement"))
    return _copiers[piece]


def _copier(value: Any) -> _Copier:
    if isinstance(value, ast.Node):
        return _node_copier(value)
    if not isinstance(value, list | tuple):
        return lambda _: value
    items, kind = list(map(_copier, value)), type(value)
    return (lambda at: kind([item(at) for item in items])) if items else lambda _: []


def _node_copier(node: ast.Node) -> _Copier:
    kind: Any = type(node)
    start, end, *values = astuple(node)
    if not any(isinstance(value, ast.Node | list) for value in values):
        return lambda at: kind(start + at, end + at, *values)
    parts = list(map(_copier, values))
    return lambda at: kind(start + at, end + at, *[part(at) for part in parts])
