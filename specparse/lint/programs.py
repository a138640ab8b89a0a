"""What lint needs to know of a test program, found without parsing it."""

import re
from typing import NamedTuple

from specparse.source.diagnostics import SpecError
from specparse.source.files import SourceFile
from specparse.source.reading import decode_source
from specparse.syntax.lexer import FIXED_TOKENS

_NOT_CODE = re.compile(r"""/(?:/[^\n]*|\*.*?(?:\*/|\Z))|"(?:[^"\\]++|\\.)*+"?|'[01x() ]*+'""", re.S)
_NAME = re.compile(r"\b[A-Za-z_]\w*", re.A)
_FUNCTION = re.compile(r"func(?<!\wfunc)\s+(\w+)", re.A)
_STORAGE = re.compile(r"\b(?:let|var|constant|for)\s+(\w+)", re.A)
_MAIN = re.compile(r"func\s+main\b(\s*\(\s*\)\s*=>\s*integer\b)?", re.A)


class Program(NamedTuple):
    """Sets of names are joined by spaces, which makes them far quicker to cache."""

    functions: str = ""
    """The functions that it declares, other than `main`."""
    names: str = ""
    """The names that it uses and that are not its own functions."""
    vacuous: bool = False
    mains: tuple[tuple[int, bool], ...] = ()
    """The line of each `main`, and whether it takes nothing and returns an integer."""


def readable_source(path: str, data: bytes) -> SourceFile:
    """A file's text; empty if it is undecodable, which loading has reported."""
    try:
        return decode_source(path, data)
    except SpecError:
        return SourceFile(path, "")


def code_of(source: SourceFile) -> str:
    """The text without comments and literals, each line still in its place."""
    return _NOT_CODE.sub(lambda match: "\n" * match[0].count("\n") or " ", source.text)


def scan_program(path: str, data: bytes) -> Program:
    code = code_of(readable_source(path, data))
    functions = set(_FUNCTION.findall(code))
    names = set(_NAME.findall(code)).difference(functions, FIXED_TOKENS)
    mains = tuple((code.count("\n", 0, m.start()) + 1, bool(m[1])) for m in _MAIN.finditer(code))
    return Program(
        functions=" ".join(sorted(functions - {"main"})),
        names=" ".join(sorted(names)),
        vacuous=bool(mains) and names.issubset(_STORAGE.findall(code)),
        mains=mains,
    )
