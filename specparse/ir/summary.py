"""What outlives the checking of a declaration. Loading one imports nothing else of the IR."""

from typing import Literal

from msgspec import Struct

SymbolKind = Literal["function", "type", "var", "let", "config", "constant"]
GLOBAL_KINDS = frozenset({"var", "let", "config"})
"""Those that are initialised on every fresh state, whether the program names them or not."""


class Summary(Struct, frozen=True):
    """The facts about one symbol that links, lint and impact need."""

    symbol: str
    name: str
    kind: SymbolKind
    file: str
    line: int
    end_line: int
    uses: tuple[str, ...]
    """The symbols that it names, sorted, without the standard library's. Labels count as types."""
    labels: tuple[str, ...]
    """The enumeration labels that it names, sorted."""
    fingerprint: str
    """A digest of its tokens, so comments and layout do not change it."""
    override: Literal["", "impdef", "implementation"] = ""
    replaced: bool = False
    """Whether an `implementation` or a patch takes its place, so that it is in no output."""
    cases: tuple[tuple[tuple[str, ...], tuple[str, ...]], ...] = ()
    """For each `when` whose patterns name labels: those labels, and the functions that it uses."""


SMALL_FUNCTION = 1200
"""Characters in the longest declaration whose body a back end looks at before it must."""
