"""Notes which function bodies a back end reads, so that the cache knows what its output needs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from specparse.driver.ledger import Passage
from specparse.ir.summary import SMALL_FUNCTION, SymbolKind
from specparse.source.files import Span

if TYPE_CHECKING:
    from specparse.ir.nodes import Function, Global
    from specparse.ir.program import Program
    from specparse.ir.types import Type


class RecordingProgram:
    """All but bodies is interface, which the ledger follows by name."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.passages: set[Passage] = set()

    def function(self, symbol: str) -> Function:
        function = self._program.function(symbol)
        if not function.in_stdlib:
            self._record(function.span)
        return function

    def source_size(self, symbol: str) -> int:
        size = self._program.source_size(symbol)
        if size <= SMALL_FUNCTION:
            self.function(symbol)
        return size

    def kind(self, symbol: str) -> SymbolKind:
        return self._program.kind(symbol)

    def variable(self, name: str) -> Global:
        return self._program.variable(name)

    def named_type(self, name: str) -> Type:
        return self._program.named_type(name)

    def overloads(self, name: str) -> Sequence[str]:
        return self._program.overloads(name)

    def storage(self) -> Sequence[str]:
        return self._program.storage()

    def _record(self, span: Span) -> None:
        self.passages.add((span.source.path, span.start, span.end))
