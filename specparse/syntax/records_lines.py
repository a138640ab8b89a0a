"""Parse one marker line with the grammar in `records.lark`."""

from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import lark

from specparse.source.cache_folder import cache_folder


@cache
def _parser() -> lark.Lark:
    with suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True)
    grammar = Path(__file__).with_name("records.lark").read_text(encoding="utf-8")
    return lark.Lark(grammar, parser="lalr", cache=str(cache_folder() / "records-grammar"))


@lru_cache(maxsize=256)  # Most lines are the same few, such as `DOC-BEGIN: decode`.
def parse_marker(text: str) -> tuple[str, ...] | None:
    """The words that the grammar keeps from a comment's text, or None if it refuses the text."""
    try:
        return tuple(map(str, _parser().parse(text).children))
    except lark.UnexpectedInput:
        return None
