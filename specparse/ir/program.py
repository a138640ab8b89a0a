"""What back ends may ask of a checked specification."""

from collections.abc import Sequence
from typing import Protocol

from specparse.ir.nodes import Function, Global
from specparse.ir.summary import Summary as Summary
from specparse.ir.summary import SymbolKind as SymbolKind
from specparse.ir.types import Type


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
