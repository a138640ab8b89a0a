"""The Lark parser for asl.lark, joined to our lexer and to the actions that build the tree."""

import sys
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import lark
from msgspec.structs import astuple

from specparse.syntax import (
    build_declarations,
    build_expressions,
    build_lists,
    build_statements,
    literals,
)
from specparse.syntax.lexer import Token
from specparse.syntax.table_cache import table_file

_ACTIONS = (literals, build_lists, build_expressions, build_statements, build_declarations)
_loaded: list[lark.Lark] = []


class Stuck(Exception):
    """No rule accepts the token at `index`, which is past the last one if the text ended early."""

    def __init__(self, index: int, expected: set[str]) -> None:
        super().__init__(index, expected)
        self.index = index
        self.expected = expected


class _LastToken(Token, frozen=True):
    """Lark copies these from the last token to its own mark for the end of the text."""

    start_pos = end_pos = line = end_line = column = end_column = None


class _Prelexed(lark.lexer.Lexer):
    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[Token]:  # type: ignore[override]
        return iter(tokens)


def run(tokens: list[Token], start: str) -> Any:
    """The value of the rule named `start` over all the tokens."""
    if tokens:
        tokens[-1] = _LastToken(*astuple(tokens[-1]))
    try:
        return lark_parser().parse(tokens, start)
    except lark.UnexpectedToken as error:
        index = len(tokens) if error.token.type == "$END" else tokens.index(error.token)
        raise Stuck(index, error.accepts) from None


def lark_parser(use_cache: bool = True) -> lark.Lark:
    """The process's one parser; `use_cache` matters on the first call alone."""
    if not _loaded:
        _loaded.append(_load(use_cache))
    return _loaded[0]


def _load(use_cache: bool) -> lark.Lark:
    grammar = Path(__file__).with_name("asl.lark").read_text(encoding="utf-8")
    actions = {name: value for module in _ACTIONS for name, value in vars(module).items()}
    with table_file(grammar + lark.__version__ + sys.version, use_cache) as file:
        parser = lark.Lark(
            grammar,
            parser="lalr",
            lexer=_Prelexed,
            start=["declarations", "header", "statement", "expression"],
            keep_all_tokens=True,
            transformer=SimpleNamespace(**actions),
            cache=file,
        )
    for rule in parser.rules:
        # Lark looks the name up at each reduction, and a plain string compares much faster.
        rule.origin.name = str(rule.origin.name)
    return parser
