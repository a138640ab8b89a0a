"""Split a file into its declarations without parsing it, so that each can be parsed on demand.

No block is counted. Functions do not nest and no other declaration holds an `end`, so a function
stops at the last `end;` before the next function starts.
"""

import re
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from specparse.source.files import SourceFile


class Declaration(Struct, frozen=True):
    """Where one top-level declaration lies, and what it declares.

    `kind` is its keyword (`func`, `accessor`, `type`, `let`, `var`, `constant`, `config`,
    `pragma`), or `unknown` for text that starts no declaration. `names` has its own name first,
    then any enumeration labels; it is empty for the last two kinds. `body_start` is the offset of
    a subprogram's `begin`, and otherwise equals `end`.
    """

    kind: str
    names: tuple[str, ...]
    start: int
    body_start: int
    end: int
    override: str = ""


_OPENERS = "pure|readonly|noreturn|impdef|implementation|func|accessor|type|constant|config"
COMMENT_OR_STRING = r'/(?:/[^\n]*|\*.*?(?:\*/|\Z))|"(?:[^"\\]++|\\.)*+"?'
_SPACE = r"[ \r\n]*"
_NAME = r"[A-Za-z_]\w*"
_HEAD = (
    r"(?:(?:pure|readonly|noreturn|(impdef|implementation))\s+)*+"
    r"(func|accessor|type|let|var|constant|config|pragma)\s+([A-Za-z_]\w*(?:\s*,\s*\w+)*)"
)
_LABELS = r"\s+of\s+enumeration\s*\{([^}]*)"
_HEADER_END = r"begin\b(?<!\wbegin)|;|func\b(?<!\wfunc)"
_SIMPLE_END = rf";|(?=\b(?:{_OPENERS}|let|var|pragma)\b)|\Z"
_NEXT_IN_MARGIN = rf"(?=\n(?:{_OPENERS}|let|var|pragma)\b)|\Z"
_BLOCK_END = r"(?<!\w)end\s*;"
_WHOLE_WORD = r"(?<!\w)(?:begin|func)\b"
_ANY_SPACE = r"\s*"

# Compiled on use: a run that finds every outline in the cache imports this module all the same.
_regex = cache(partial(re.compile, flags=re.ASCII | re.DOTALL))


def outline(source: SourceFile) -> tuple[Declaration, ...]:
    """The declarations of a file, which between them cover all text outside comments."""
    code = _regex(COMMENT_OR_STRING).sub(_blank, source.text)
    found: list[Declaration] = []
    position = _skip_space(code, 0)
    while position < len(code):
        declaration = _declaration_at(code, position)
        if declaration.kind == "unknown" and code[position] != "\t":
            _add_stray_text(found, declaration)
        else:
            found.append(declaration)
        position = _skip_space(code, declaration.end)
    return tuple(found)


def _blank(match: re.Match[str]) -> str:
    """Filler of the same length: spaces for a sound comment, and else something to be parsed."""
    text = match[0]
    if text[0] == '"' or (text[1] == "*" and not text.endswith("*/", 2)):
        return '"' * len(text)
    return ("\t" if "\t" in text else " ") * len(text)


def _add_stray_text(found: list[Declaration], stray: Declaration) -> None:
    """Text after a function may be the rest of its body, when that lacks an `end`: join them."""
    last = len(found) - 1
    while last >= 0 and found[last].kind in ("let", "var", "pragma"):
        last -= 1
    if last >= 0 and found[last].kind in ("func", "accessor", "unknown"):
        found[last:] = [replace(found[last], end=stray.end)]
    else:
        found.append(stray)


def _declaration_at(code: str, start: int) -> Declaration:
    head = _regex(_HEAD).match(code, start)
    if head is None:
        if code[start] == "\t":
            end = _end_of(_ANY_SPACE, code, start)
        else:
            end = _end_of(_NEXT_IN_MARGIN, code, start)
        return Declaration("unknown", (), start, end, end)
    override, kind, written = head.groups("")
    names = _regex(_NAME).findall(written) if kind != "pragma" else []
    if kind in ("func", "accessor"):
        return Declaration(kind, (names[0],), start, *_body(code, head.end()), override)
    if kind == "type" and (labels := _regex(_LABELS).match(code, head.end())):
        names += _regex(_NAME).findall(labels[1])
    end = _end_of(_SIMPLE_END, code, head.end())
    return Declaration(kind, tuple(names), start, end, end, override)


def _body(code: str, position: int) -> tuple[int, int]:
    """The start and end of the body of the subprogram whose header is at `position`."""
    begin = _regex(_HEADER_END).search(code, position)
    if begin is None or begin[0] != "begin":
        end = _end_of(_NEXT_IN_MARGIN, code, position)
        return end, end
    limit = _find_word(code, "begin", begin.end(), len(code))
    limit = _find_word(code, "func", begin.end(), limit)
    while (limit := code.rfind("end", begin.end(), limit)) >= 0:
        if closing := _regex(_BLOCK_END).match(code, limit):
            return begin.start(), closing.end()
    return begin.start(), _end_of(_NEXT_IN_MARGIN, code, begin.end())


def _find_word(code: str, word: str, position: int, limit: int) -> int:
    """`str.find` is many times faster than a regular expression over a long body."""
    while (position := code.find(word, position, limit)) >= 0:
        if _regex(_WHOLE_WORD).match(code, position):
            return position
        position += len(word)
    return limit


def _skip_space(code: str, position: int) -> int:
    return _end_of(_SPACE, code, position)


def _end_of(pattern: str, code: str, position: int) -> int:
    match = _regex(pattern).search(code, position)
    return match.end() if match else len(code)
