"""Finds the parts of a generated package by name, and imports each on first use."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from importlib import import_module
from types import FrameType
from typing import Any

from .errors import AslError
from .linking import initialiser
from .shapes import Shape, record
from .signatures import Late, State, loose
from .sites import Located, explain


class Catalogue:
    """The base of the class in which a package lists what it holds."""

    package: str
    functions: Mapping[str, str]
    """The module, under `units`, of each function."""
    storage: Mapping[str, str]
    """The kind of each global, in the order in which they are initialised."""
    hooks: Collection[str]
    exports: Mapping[str, tuple[str, str]]
    """For each public name, `type`, `constant` or `.LABEL`, and the symbol that defines it."""

    def _module(self, name: str) -> Any:
        return import_module(f"{self.package}.{name}")

    def function(self, name: str) -> Any:
        if name not in self.functions:
            suffixed = [other for other in self.functions if other.startswith(f"{name}_")]
            hint = f"; there is {', '.join(suffixed[:8])}" if suffixed else ""
            raise AttributeError(f"the specification has no function {name}{hint}")
        return getattr(self._module(f"units.{self.functions[name]}"), name)

    @cached_property
    def initialisers(self) -> dict[str, Callable[[State], object]]:
        module = self._module("units._globals")
        return {name: getattr(module, initialiser(name)) for name in self.storage}

    def shape_of_global(self, name: str) -> Shape | Late:
        if name not in self.storage:
            raise AttributeError(f"the specification has no global {name}")
        shape: Shape | Late = self.initialisers[name].signature.result  # type: ignore[attr-defined]
        return shape

    def export(self, name: str) -> object:
        """A public type, label or constant."""
        if name not in self.exports:
            raise AttributeError(f"module {self.package!r} has no attribute {name!r}")
        kind, symbol = self.exports[name]
        if kind == "constant":
            initial = getattr(self._module("units._constants"), initialiser(symbol))
            return loose(initial.signature.result).expose(initial(State(None)))
        defined = getattr(self._module("units._types"), symbol)
        public = (defined if isinstance(defined, Shape) else record(defined)).public
        return public if kind == "type" else public[kind[1:]]

    def explain(self, failure: BaseException) -> AslError:
        """Gives a failure its ASL call stack and contracts."""
        from json import loads

        listed = self._module("_sites").SITES
        parsed: dict[str, list[Located]] = {}

        def locate(frame: FrameType, line: int) -> Located | None:
            if frame.f_globals.get("__package__") != f"{self.package}.units":
                return None
            module = frame.f_globals["__name__"].rpartition(".")[2]
            if module not in parsed:
                parsed[module] = [Located(*entry) for entry in loads(listed[module])]
            return next((f for f in reversed(parsed[module]) if f.first <= line), None)

        error = explain(failure, locate)
        contracts = self._module("_sites").CONTRACTS
        found = (contracts[frame.function] for frame in error.stack if frame.function in contracts)
        error.contracts = next(found, ())
        return error
