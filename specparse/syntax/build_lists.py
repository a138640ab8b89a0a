"""Grammar actions for lists and optional parts, and helpers that all actions share."""

from typing import Any, TypeVar

from specparse.syntax import ast
from specparse.syntax.lexer import Token
from specparse.syntax.literals import literal

Symbols = list[Any]
"""What a rule matched, in order: a token for each terminal, and the value of each inner rule."""

_Item = TypeVar("_Item")


def as_written(s: Symbols) -> Symbols:
    return s


def only(s: list[_Item]) -> _Item:
    return s[0]


def optional(s: list[_Item]) -> _Item | None:
    return s[-1] if s else None


def two(s: Symbols) -> Symbols:
    return [s[0], s[2]]


def append(s: Symbols) -> Symbols:
    items: Symbols = s[0]
    items.append(s[-1])
    return items


def enclosed(s: Symbols) -> Symbols:
    """The list between brackets; it is empty if it or they are left out."""
    items: Symbols = s[1] if len(s) > 2 else []
    return items


def two_names(s: Symbols) -> list[ast.Name]:
    return [name_of(s[0]), name_of(s[2])]


def append_name(s: Symbols) -> Symbols:
    return append([s[0], name_of(s[2])])


def leaf_of(token: Token) -> ast.Expression:
    """The value of `(NAME | LITERAL)`."""
    if token.type == "NAME":
        return ast.Name(token.start, token.end, token.text)
    return literal([token])


def block_of(symbol: ast.Statement | list[ast.Statement]) -> list[ast.Statement]:
    """The value of `(statement | block)`."""
    return symbol if isinstance(symbol, list) else [symbol]


def name_of(token: Token) -> ast.Name:
    return ast.Name(token.start, token.end, token.text)


def names_of(symbol: Token | list[ast.Name]) -> list[ast.Name]:
    """The value of `(NAME | names)`."""
    return symbol if isinstance(symbol, list) else [name_of(symbol)]


def expressions_of(symbol: Any) -> list[ast.Expression]:
    """The value of `(expression | expressions)?`; where that is absent, a token is in its place."""
    if isinstance(symbol, list):
        return symbol
    return [] if isinstance(symbol, Token) else [symbol]
