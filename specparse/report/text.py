"""Small pieces of wording, and the escapes that keep a user's text from being read as markup."""

import re
from collections.abc import Iterable, Sequence

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# An underscore between letters or digits is never emphasis, so identifiers can stay legible.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~#$!]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], limit: int) -> str:
    rest = f" and {len(items) - limit:,} more" if len(items) > limit else ""
    return ", ".join(items[:limit]) + rest


def printable(text: str) -> str:
    """Without characters that would steer a terminal, or that XML and UTF-8 cannot hold."""
    return _CONTROL.sub("\ufffd", text)


def spelt_out(text: str) -> str:
    """With an escape for each character that cannot be seen, for text that may be at fault."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def markdown(text: str) -> str:
    """Text for a table cell or the middle of a line. A word joiner keeps `@name` from notifying."""
    return _MARKDOWN.sub(r"\\\g<0>", printable(one_line(text))).replace("@", "@&#8288;")


def markdown_table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> list[str]:
    cells = [header, ["---"] * len(header), *([markdown(str(c)) for c in row] for row in rows)]
    return [f"| {' | '.join(row)} |" for row in cells]


def columns(rows: Sequence[Sequence[str]], indent: str = "  ") -> list[str]:
    """Rows as aligned lines."""
    rows = [list(map(spelt_out, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)) for row in rows)
    return [(indent + line).rstrip() for line in lines]
