"""The Lark parser for asl.lark, joined to our lexer and to the actions that build the tree."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import lark

from specparse.source.cache_folder import cache_folder
from specparse.syntax import (
    build_declarations,
    build_expressions,
    build_lists,
    build_statements,
    literals,
)
from specparse.syntax.lexer import Token


class _Prelexed(lark.lexer.Lexer):
    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[Any]:  # type: ignore[override]
        return iter(tokens)


@cache
def lark_parser() -> lark.Lark:
    actions = SimpleNamespace()
    for module in (literals, build_lists, build_expressions, build_statements, build_declarations):
        vars(actions).update(vars(module))
    with suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True)
    return lark.Lark(
        Path(__file__).with_name("asl.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer=_Prelexed,
        start=["declarations", "header", "expression"],
        keep_all_tokens=True,
        transformer=actions,
        cache=str(cache_folder() / "asl-grammar"),
    )


class Stuck(Exception):
    """No rule accepts the token at `index`, which is past the last one if the text ended early."""

    def __init__(self, index: int, expected: set[str]) -> None:
        super().__init__(index, expected)
        self.index = index
        self.expected = expected


def run(tokens: list[Token], start: str) -> Any:
    """The value of the rule named `start` over all the tokens."""
    session = lark_parser().parse_interactive("", start)
    feed = session.feed_token
    try:
        for token in tokens:
            feed(token)
        return session.feed_eof()
    except lark.UnexpectedToken as error:
        index = len(tokens) if error.token.type == "$END" else tokens.index(error.token)
        raise Stuck(index, session.accepts()) from None
