"""Text to tokens. One regular expression cuts the text, and no Python code runs for a token."""

import re
from itertools import accumulate

from msgspec import Struct

from specparse.syntax.outline import COMMENT_OR_STRING


class Token(Struct, frozen=True, gc=False):
    """`type` is a terminal of asl.lark, or `INVALID`, `RESERVED` or `BARE_END`."""

    type: str
    text: str
    start: int
    end: int


PUNCTUATION = {
    "(": "LPAR", ")": "RPAR", "[": "LSQB", "]": "RSQB", "{": "LBRACE", "}": "RBRACE",
    "[[": "OPEN_INDEX", "]]": "CLOSE_INDEX", ",": "COMMA", ";": "SEMICOLON", ":": "COLON",
    ".": "DOT", "..": "DOTS", "=": "EQUAL", "=>": "ARROW", "<=>": "BOTH_WAYS", "+:": "PLUS_COLON",
    "-": "MINUS", "!": "BANG",
}  # fmt: skip
_KEYWORDS = """
    accessor array as assert begin bits case catch collection config constant do else elsif
    enumeration exception for func getter if integer let looplimit of otherwise pass pragma readonly
    record recurselimit repeat return setter then throw try type unreachable until var when where
    while ARBITRARY IN NOT
"""
_WORD_CLASSES = {
    "OPERATOR": "&& || ==> < > + ++ :: * / << >> ^ AND OR XOR DIV DIVRM MOD",
    "EQUALITY": "== !=",
    "BOUND": "<= >=",
    "LITERAL": "TRUE FALSE",
    "SIMPLE_TYPE": "bit boolean real string",
    "QUALIFIER": "pure noreturn",
    "OVERRIDE": "impdef implementation",
    "PRINTER": "print println",
    "DIRECTION": "to downto",
    "END": "end;",
    "BARE_END": "end",
}
FIXED_TOKENS = (
    PUNCTUATION
    | {word: word.upper() for word in _KEYWORDS.split()}
    | {word: terminal for terminal, words in _WORD_CLASSES.items() for word in words.split()}
)

# A comment that holds a tab is left to be a token, as is whatever else ASL1 forbids.
TRIVIA = r"[ \r\n]*+(?:/(?:/[^\n\t]*+(?!\t)|\*(?:[^*\t]++|\*(?!/))*+\*/)[ \r\n]*+)*+"
_TOKEN = rf"""
    [(),;{{}}] | end{TRIVIA}; | [A-Za-z_]\w*+
    | 0x\w*+ | \d[\d_]*+(?:\.(?!\.)(?:\d[\d_]*+[A-Za-z]?)?)?
    | '[01x ()]*+' | =(?:=>?|>)? | \[\[? | \]\]? | \.\.? | ::? | \+[+:]? | && | \|\| | != | >[>=]?
    | <(?:=>?|<|->)? | --> | \*: | {COMMENT_OR_STRING} | '[^'\n]*+'
    | .
"""
_LEADING_TRIVIA = re.compile(TRIVIA)
_TOKEN_AND_TRIVIA = re.compile(f"({_TOKEN})({TRIVIA})", re.A | re.S | re.X)
_OPEN_CLASSES = re.compile(
    r"""
    (?P<RESERVED> __\w* )
    | (?P<NAME> [A-Za-z_]\w* )
    | (?P<LITERAL> \d[\d_]*(?:\.\d[\d_]*)? | 0x[\da-fA-F][\da-fA-F_]* | '[01 ]*'
        | "(?:[ !\#-\[\]-~\n]++|\\[nt"\\])*+" )
    | (?P<END> end\W(?s:.*) )
    | (?P<MASK> '(?:[01x ]|\([01 ]+\))*+' )
    """,
    re.A | re.X,
)
_MAX_REMEMBERED = 100_000


class _Terminals(dict[str, str]):
    """The terminal of each spelling, worked out when it is first seen."""

    def __missing__(self, text: str) -> str:
        match = _OPEN_CLASSES.fullmatch(text)
        terminal = (match and match.lastgroup) or "INVALID"
        if len(self) < _MAX_REMEMBERED:
            self[text] = terminal
        return terminal


_terminal_of = _Terminals(FIXED_TOKENS).__getitem__


def tokens(text: str, start: int, end: int) -> list[Token]:
    """The tokens of `text[start:end]`. This never fails: the parser reports an invalid one."""
    start = skip_trivia(text, start, end)
    pieces = _TOKEN_AND_TRIVIA.split(text[start:end])
    del pieces[::3]  # The gaps between matches, which are empty.
    offsets = list(accumulate(map(len, pieces), initial=start))
    words = pieces[::2]
    return list(map(Token, map(_terminal_of, words), words, offsets[::2], offsets[1::2]))


def spellings(text: str, start: int, end: int) -> list[str]:
    """The text of each token, for when places do not matter."""
    words = _TOKEN_AND_TRIVIA.split(text[skip_trivia(text, start, end) : end])[1::3]
    return ["end;" if _terminal_of(word) == "END" else word for word in words]


def skip_trivia(text: str, start: int, end: int) -> int:
    """The first offset from `start` that is in neither white space nor a comment."""
    match = _LEADING_TRIVIA.match(text, start, end)
    return match.end() if match else start
