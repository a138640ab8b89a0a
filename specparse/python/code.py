"""What compiling one symbol takes and gives. Plain data, cheap to import, pickle and cache."""

import __future__

import marshal
from types import CodeType
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace


class Options(NamedTuple):
    hooks: frozenset[str] = frozenset()
    """The symbols of the functions that Python may replace."""
    coverage: bool = False
    optimise: bool = True
    """Without it nothing is inlined, tabulated or rewritten, and no range removes a check."""
    run_once: bool = False
    """For tests and their support: spend effort on loops alone. Mixes freely with other code."""


class Code(Struct, frozen=True):
    """The Python for one function, type or global."""

    symbol: str
    kind: str
    """A `SymbolKind`."""
    file: str
    line: int
    text: str
    """Defines the symbol's Python name; for a global, as a function that gives its first value."""
    prelude: str = ""
    """The tables and constants that `text` uses."""
    calls: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    sites: str = "[]"
    """Its `Site`s as JSON. Only a failure reads them, and text is far quicker to load."""
    hint: str = ""
    """Its declaration in the package's type stub."""
    labels: tuple[str, ...] = ()
    """Those of an enumeration."""
    bytecode: bytes = b""

    @property
    def needs(self) -> tuple[str, ...]:
        """The symbols that must be loadable beside this one, the standard library's included."""
        return self.types + self.calls

    def assembled(self) -> "Code":
        """The form to cache for a `Machine`: marshalled bytecode in place of the text."""
        return replace(self, text="", prelude="", hint="", bytecode=marshal.dumps(self.compiled()))

    def compiled(self) -> tuple[CodeType, ...]:
        if self.bytecode:
            parts: tuple[CodeType, ...] = marshal.loads(self.bytecode)
            return parts
        flags = __future__.annotations.compiler_flag
        texts, row = [(self.prelude, "<tables>")], 0
        # A very long function is several, and the blank lines keep the rows of each.
        for piece in self.text.split("\n\n\n"):
            texts.append(("\n" * row + piece, f"<{self.symbol}>"))
            row += piece.count("\n") + 3
        return tuple(compile(text, name, "exec", flags, True) for text, name in texts if text)
