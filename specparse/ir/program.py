"""What back ends may ask of a checked specification."""

from collections.abc import Sequence
from typing import Protocol

from specparse.ir.nodes import Function, Global
from specparse.ir.summary import SymbolKind
from specparse.ir.types import Type


class Program(Protocol):
    """Lowers each declaration when it is first asked for. An ill-typed one raises `SpecError`."""

    def kind(self, symbol: str) -> SymbolKind: ...

    def function(self, symbol: str) -> Function: ...

    def source_size(self, symbol: str) -> int:
        """The characters in a function's declaration, found without parsing it.

        Callers may not tell apart sizes over `SMALL_FUNCTION`, which the cache does not track.
        """
        ...

    def variable(self, name: str) -> Global: ...

    def named_type(self, name: str) -> Type: ...

    def overloads(self, name: str) -> Sequence[str]:
        """The symbols of the functions with this ASL name; empty if there is none."""
        ...

    def storage(self) -> Sequence[str]:
        """Every global `var`, `let` and `config`, in the order in which they are initialised."""
        ...
