"""Say why the parser stopped at a token: the cause if it is a known one, else what was expected."""

import re
from collections.abc import Set

from specparse.source.diagnostics import Code
from specparse.syntax import refusal
from specparse.syntax.lexer import FIXED_TOKENS, Token
from specparse.syntax.mistakes import known_mistake
from specparse.syntax.refusal import Refusal

_CONTEXT = 6
_SPELLING = {terminal: f"`{text}`" for text, terminal in FIXED_TOKENS.items()} | {
    "NAME": "a name",
    "MASK": "a mask",
    "DIRECTION": "`to` or `downto`",
    "OVERRIDE": "`impdef` or `implementation`",
    "$END": "nothing more",
}
# A terminal that only one construct starts with, its name, and all that it may start with.
_CONSTRUCTS = (
    (
        "CONFIG",
        "a declaration",
        "ACCESSOR TYPE LET VAR CONSTANT PRAGMA QUALIFIER READONLY OVERRIDE FUNC $END",
    ),
    (
        "PASS",
        "a statement",
        "LET VAR NAME LPAR MINUS RETURN ASSERT IF CASE WHILE REPEAT FOR TRY THROW "
        "PRINTER PARSED_RUN PRAGMA UNREACHABLE",
    ),
    ("ARBITRARY", "an expression", "NAME LITERAL BANG MINUS NOT IF LPAR MASK BOUND"),
    (
        "ARRAY",
        "a type",
        "NAME SIMPLE_TYPE INTEGER BITS LPAR ENUMERATION RECORD EXCEPTION COLLECTION",
    ),
    (
        "OPERATOR",
        "an operator",
        "EQUALITY BOUND MINUS BOTH_WAYS AS IN DOT LSQB OPEN_INDEX LPAR LBRACE",
    ),
)
_LINE_NUMBER = re.compile(r" *(\d+)(?:[ \t:|.].*)?")
_BAD_IN_STRING = re.compile(r'"(?:[ !#-\[\]-~\n]|\\[nt"\\])*+(\\?.?)', re.S)


def explain(text: str, tokens: list[Token], index: int, expected: Set[str]) -> Refusal:
    """The error at `tokens[index]`; past the last token, it is the end of `text`."""
    if "END" in expected and index < len(tokens) and tokens[index].type == "BARE_END":
        index, expected = index + 1, {"SEMICOLON"}
    token = tokens[index] if index < len(tokens) else Token("$END", "", len(text), len(text))
    if _is_line_number(text, token):
        message = "the lines here start with numbers, as in a pasted listing"
        return _at(token, refusal.LINE_NUMBERS, message, "remove the line numbers")
    before = [t.text for t in tokens[max(index - _CONTEXT, 0) : index]]
    after = [t.text for t in tokens[index : index + _CONTEXT]]
    if mistake := known_mistake(before, after, at_top="CONFIG" in expected):
        return _at(token, *mistake)
    if token.type == "INVALID":
        return _invalid(token)
    if token.type == "RESERVED":
        message = f"`{token.text}` is reserved, as is every name that starts with two underscores"
        return _at(token, refusal.RESERVED_WORD, message, "choose another name")
    if _is_keyword_for_name(token, after, expected):
        message = f"`{token.text}` is a reserved word, so it cannot be a name"
        return _at(token, refusal.RESERVED_WORD, message, "choose another name")
    found = f"`{_shorten(token.text)}`" if token.text else "the end of the text"
    message = f"expected {_describe(expected)}, but found {found}"
    return _at(token, refusal.SYNTAX_ERROR, message, _remedy(text, tokens, index, expected))


def _at(token: Token, code: Code, message: str, help: str = "") -> Refusal:
    return Refusal(code, token.start, token.end, message, help)


def _is_line_number(text: str, token: Token) -> bool:
    """Whether the token starts its line, and the next line starts with the next number."""
    if not token.text[:1].isdigit():
        return False
    line_start = text.rfind("\n", 0, token.start) + 1
    lines = [line for line in text[line_start : token.start + 2000].split("\n") if line.strip()]
    matches = [_LINE_NUMBER.fullmatch(line) for line in lines[:2]]
    numbers = [int(match[1][-18:]) for match in matches if match]
    return len(numbers) == 2 and numbers[0] < numbers[1]


def _is_keyword_for_name(token: Token, after: list[str], expected: Set[str]) -> bool:
    if "NAME" not in expected or not token.text.isalpha():
        return False
    only_a_name_fits = not expected & {"PASS", "ARBITRARY", "ARRAY"}
    return only_a_name_fits or after[1:2] == ["="]


def _invalid(token: Token) -> Refusal:
    text = token.text
    if text.startswith("/*") and not text.endswith("*/", 2):
        return _character(token.start, "this comment is never closed", "end it with `*/`")
    if text[0] == '"':
        return _invalid_string(token)
    if "\t" in text:
        return _tab(token.start + text.index("\t"))
    if text[0] == "'":
        message = (
            "a bitvector is written as 0, 1 and spaces between two `'`; a mask may also have x"
        )
    elif text.startswith("0x"):
        message = f"`{_shorten(text)}` is not a hexadecimal number"
    elif text[0].isascii() and text[0].isdigit():
        message = "a real is written as digits on both sides of a point, with no exponent or suffix"
    else:
        message = f"{_name_character(text[0])} is not part of ASL"
    return _at(token, refusal.INVALID_TOKEN, message)


def _invalid_string(token: Token) -> Refusal:
    match = _BAD_IN_STRING.match(token.text)
    if match is None or match[1] in ("", "\\"):
        return _character(token.start, "this string is never closed", 'end it with `"`')
    offset = token.start + match.start(1)
    if match[1] == "\t":
        return _tab(offset)
    if match[1][0] == "\\":
        return _character(offset, "unknown escape", r"the escapes are \n, \t, \" and \\")
    message = f"a string holds only printable ASCII, and not {_name_character(match[1])}"
    return _character(offset, message)


def _tab(offset: int) -> Refusal:
    message = "ASL1 does not allow tab characters"
    return Refusal(refusal.TAB, offset, offset + 1, message, "replace each tab with spaces")


def _character(offset: int, message: str, help: str = "") -> Refusal:
    return Refusal(refusal.INVALID_TOKEN, offset, offset + 1, message, help)


def _name_character(character: str) -> str:
    if character.isascii() and character.isprintable():
        return f"`{character}`"
    from unicodedata import name

    return f"U+{ord(character):04X} ({name(character, 'control character').lower()})"


def _shorten(text: str) -> str:
    line = text.partition("\n")[0]
    return line if line == text and len(text) <= 40 else line[:37] + "..."


def _describe(expected: Set[str]) -> str:
    rest = set(expected)
    constructs = []
    for telltale, name, terminals in _CONSTRUCTS:
        if telltale in rest:
            constructs.append(name)
            rest -= {telltale, *terminals.split()}
    *others, last = sorted(_SPELLING[terminal] for terminal in rest) + constructs
    return f"{', '.join(others)} or {last}" if others else last


def _remedy(text: str, tokens: list[Token], index: int, expected: Set[str]) -> str:
    next_start = tokens[index].start if index < len(tokens) else len(text)
    if index and "SEMICOLON" in expected and "\n" in text[tokens[index - 1].end : next_start]:
        return f"is a `;` missing after `{_shorten(tokens[index - 1].text)}`?"
    if "END" in expected and "PASS" in expected:
        return "is an `end;` missing?"
    return ""
