"""What back ends, links and lint may ask of a checked specification."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from specparse.ir.nodes import Function, Global
from specparse.ir.types import Type

SymbolKind = Literal["function", "type", "var", "let", "config", "constant"]


class Program(Protocol):
    """Lowers each declaration when it is first asked for. An ill-typed one raises `SpecError`."""

    def kind(self, symbol: str) -> SymbolKind: ...

    def function(self, symbol: str) -> Function: ...

    def variable(self, name: str) -> Global: ...

    def named_type(self, name: str) -> Type: ...

    def overloads(self, name: str) -> Sequence[str]:
        """The symbols of the functions with this ASL name; empty if there is none."""
        ...

    def storage(self) -> Sequence[str]:
        """Every global `var`, `let` and `config`, in the order in which they are initialised."""
        ...


class Summary(NamedTuple):
    """What outlives the checking of one declaration, for links, lint, impact and the cache."""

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
