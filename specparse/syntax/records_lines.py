"""Parse one marker line with the grammar in `records.lark`."""

import sys
from functools import cache, lru_cache
from pathlib import Path

import lark

from specparse.syntax.records_ast import MAY_CACHE_GRAMMAR
from specparse.syntax.table_cache import table_file


@cache
def _parser() -> lark.Lark:
    grammar = Path(__file__).with_name("records.lark").read_text(encoding="utf-8")
    with table_file(grammar + lark.__version__ + sys.version, MAY_CACHE_GRAMMAR.get()) as file:
        return lark.Lark(grammar, parser="lalr", cache=file)


@lru_cache(maxsize=256)  # Most lines are the same few, such as `DOC-BEGIN: decode`.
def parse_marker(text: str) -> tuple[str, ...] | None:
    """The words that the grammar keeps from a comment's text, or None if it refuses the text."""
    try:
        return tuple(map(str, _parser().parse(text).children))
    except lark.UnexpectedInput:
        return None
