"""What lint needs to know of test programs, found without parsing them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from specparse.source.diagnostics import SpecError
from specparse.source.files import SourceFile
from specparse.source.reading import decode_source

# Left uncompiled, since a run that finds its tests in the cache uses none of them.
_NOT_CODE = r"""(?s)/(?:/[^\n]*|\*.*?(?:\*/|\Z))|"(?:[^"\\]++|\\.)*+"?|'[01x() ]*+'"""
_NAME = r"(?a)\b[A-Za-z_]\w*"
_FUNCTION = r"(?a)func(?<!\wfunc)\s+(\w+)"
_STORAGE = r"(?a)\b(?:let|var|constant|for)\s+(\w+)"
_MAIN = r"(?a)func\s+main\b(\s*\(\s*\)\s*=>\s*integer\b)?"


class Main(NamedTuple):
    line: int
    well_formed: bool
    """Whether it takes nothing and returns an integer."""


class Program(NamedTuple):
    functions: tuple[str, ...]
    """The functions that it declares, other than `main`."""
    names: tuple[str, ...]
    """The names that it uses and that are not its own functions."""
    vacuous: bool
    mains: tuple[Main, ...]


class Programs(NamedTuple):
    """Many programs taken together; far smaller than they are, and so quicker to load."""

    names: frozenset[str]
    functions: Mapping[str, str]
    """Each function, with a file that declares it."""
    vacuous: frozenset[str]
    odd_mains: Mapping[str, tuple[Main, ...]]
    """The files that have anything but one well-formed `main`."""


def readable_source(path: str, data: bytes) -> SourceFile:
    """A file's text; empty if it is undecodable, which loading has reported."""
    try:
        return decode_source(path, data)
    except SpecError:
        return SourceFile(path, "")


def code_of(source: SourceFile) -> str:
    """The text without comments and literals, each line still in its place."""
    return re.sub(_NOT_CODE, lambda match: "\n" * match[0].count("\n") or " ", source.text)


def scan_program(path: str, data: bytes) -> Program:
    from specparse.syntax.lexer import FIXED_TOKENS

    code = code_of(readable_source(path, data))
    functions = set(re.findall(_FUNCTION, code))
    # Each distinct word is searched once; generated support repeats the same few endlessly.
    words = " ".join(set(code.split()))
    names = set(re.findall(_NAME, words)).difference(functions, FIXED_TOKENS)
    mains = [Main(code.count("\n", 0, m.start()) + 1, bool(m[1])) for m in re.finditer(_MAIN, code)]
    return Program(
        functions=tuple(sorted(functions - {"main"})),
        names=tuple(sorted(names)),
        vacuous=bool(mains) and names.issubset(re.findall(_STORAGE, code)),
        mains=tuple(mains),
    )


def combine_programs(programs: dict[str, Program]) -> Programs:
    return Programs(
        names=frozenset(name for program in programs.values() for name in program.names),
        functions={name: file for file, program in programs.items() for name in program.functions},
        vacuous=frozenset(file for file, program in programs.items() if program.vacuous),
        odd_mains={
            file: program.mains
            for file, program in programs.items()
            if [main.well_formed for main in program.mains] != [True]
        },
    )
