"""Turns ASL, Python or Verilog into escaped and coloured lines of HTML."""

import keyword
import re
from collections.abc import Iterable
from html import escape

from specparse.report.text import printable
from specparse.syntax.lexer import FIXED_TOKENS

_C_COMMENT = r"//[^\n]*|/\*.*?\*/"
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_VERILOG_WORDS = """
    always assign begin case default else end endcase endfunction endgenerate endmodule function
    generate if input localparam module output parameter posedge reg signed wire
"""


class Language:
    """Comments become `<i>`, keywords `<b>`, and literals `<u>`: the shortest tags there are."""

    def __init__(self, comment: str, literal: str, keywords: Iterable[str]) -> None:
        words = "|".join(sorted(keywords))
        self._token = re.compile(rf"(?P<i>{comment})|(?P<u>{literal})|\b(?P<b>{words})\b", re.S)

    def lines(self, text: str) -> list[str]:
        # Escaping first is safe, as no entity holds a keyword, a digit or a quotation mark.
        return self._token.sub(_wrap, escape(printable(text), quote=False)).split("\n")


def _wrap(token: re.Match[str]) -> str:
    tag = token.lastgroup
    text = token[0].replace("\n", f"</{tag}>\n<{tag}>")
    return f"<{tag}>{text}</{tag}>"


ASL = Language(
    _C_COMMENT, rf"{_STRING}|'[01x ()]*'|\b\d\w*", filter(str.isidentifier, FIXED_TOKENS)
)
PYTHON = Language(r'#[^\n]*|""".*?"""', rf"{_STRING}|'(?:[^'\\\n]|\\.)*+'|\b\d\w*", keyword.kwlist)
VERILOG = Language(_C_COMMENT, r"\b\d[\w']*", _VERILOG_WORDS.split())
