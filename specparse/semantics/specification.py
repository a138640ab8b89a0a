"""A specification: checked and lowered one declaration at a time, as each is asked for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from specparse.ir import nodes as n
from specparse.ir import types as ir
from specparse.ir.summary import GLOBAL_KINDS, Summary, SymbolKind
from specparse.semantics import errors, types
from specparse.semantics.dependencies import Dependencies
from specparse.semantics.index import STDLIB_FOLDER, SUBPROGRAMS, Entity
from specparse.semantics.index import Outlined as Outlined
from specparse.semantics.resolver import Outcome, Resolver, run_check
from specparse.semantics.scope import CHANGES_STATE
from specparse.semantics.summaries import kind_of, summarise
from specparse.source.diagnostics import Diagnostic, SpecError, suggest
from specparse.source.files import SourceFile
from specparse.syntax.outline import Declaration, outline


class Checked(NamedTuple):
    diagnostics: tuple[Diagnostic, ...]
    summaries: tuple[Summary, ...]


@cache
def standard_library() -> tuple[Outlined, ...]:
    paths = sorted(Path(__file__).with_name("stdlib").glob("*.asl"))
    sources = [SourceFile(STDLIB_FOLDER + path.name, path.read_text("utf-8")) for path in paths]
    return tuple((source, outline(source)) for source in sources)


class Specification:
    """An `ir.program.Program` over source files. Building one only indexes their names."""

    def __init__(
        self,
        files: Sequence[Outlined],
        patches: Sequence[Outlined] = (),
        settings: Mapping[str, str] | None = None,
        *,
        parent: Specification | None = None,
        skip_repeats: bool = False,
    ) -> None:
        below = parent._resolver if parent else Resolver(None, {})
        self._parent = parent
        self._resolver: Resolver = Resolver(below, settings or {})
        self._index = self._resolver.index
        if parent is None:
            below.index.add(standard_library(), (), skip_repeats=False)
            for entity in below.index.entities():
                entity.in_stdlib = True
            below.reserved = self._index.values
        self._index.add(files, patches, skip_repeats)
        self._first_path = files[0][0].path if files else ""
        self._storage: list[str] | None = None
        self.evaluated = self._resolver.evaluated
        """The names of the functions whose bodies were run or read to check something else."""

    def extend(self, files: Sequence[Outlined], skip_repeats: bool = False) -> Specification:
        """A layer of further declarations, which sees this one and does not change it."""
        return Specification(files, parent=self, skip_repeats=skip_repeats)

    def declares(self, symbol: str) -> bool:
        """Whether this layer, and none below it, holds the symbol. The first holds the library."""
        entity = self._find(symbol)
        if entity is None:
            return False
        return entity.resolver is self._resolver or (entity.in_stdlib and self._parent is None)

    def check(self, source: SourceFile, declaration: Declaration) -> Checked:
        """All the errors that lie in one declaration, and a summary of each thing it declares."""
        entities = self._index.declared.get((source, declaration.start))
        if entities is None:
            assert self._parent is not None, "the declaration is not of this specification"
            return self._parent.check(source, declaration)
        diagnostics: list[Diagnostic] = []
        summaries: list[Summary] = []
        for entity in entities:
            if entity.kind != "label":
                outcomes = self._outcomes(entity)
                diagnostics += [error for outcome in outcomes for error in outcome.errors]
                summaries += summarise(entity, outcomes)
        return Checked(tuple(dict.fromkeys(diagnostics)), tuple(summaries))

    def _outcomes(self, entity: Entity) -> list[Outcome]:
        resolver = self._resolver
        if entity.patched:
            return [run_check(resolver.scope(entity), lambda _: entity.parse())]
        if entity.kind in SUBPROGRAMS:
            body = resolver.body(entity)  # First, so that the header is not parsed on its own.
            return [resolver.interface(entity), body]
        return [resolver.interface(entity)]

    def check_settings(self) -> list[Diagnostic]:
        """The errors that lie in no declaration: those of settings."""
        found: list[Diagnostic] = []
        for name in self._resolver.settings:
            entity = self._index.value(name)
            if entity is not None and entity.kind == "config":
                self._resolver.interface(entity)
                found += self._resolver.setting_errors.get(name, ())
                continue
            known = [each.name for each in self._index.values.values() if each.kind == "config"]
            message = f"there is no `config` named `{name}`"
            found.append(
                errors.BAD_SETTING.on_line(f"--set {name}", 1, message, suggest(name, known))
            )
        return found

    def entry_point(self) -> str:
        signatures, broken = self._resolver.signatures("main")
        for signature in signatures:
            if not signature.args and signature.result is types.INTEGER:
                return signature.symbol
        if broken:
            raise SpecError(*broken)
        message = "there is no `func main() => integer` to run"
        if signatures:
            raise SpecError(errors.NO_ENTRY_POINT.at(signatures[0].entity.span, message))
        raise SpecError(errors.NO_ENTRY_POINT.on_line(self._first_path, 1, message))

    def kind(self, symbol: str) -> SymbolKind:
        entity = self._entity(symbol)
        return "type" if symbol == entity.collection_name else kind_of(entity)

    def function(self, symbol: str) -> n.Function:
        entity = self._resolver.subprogram(symbol)
        if entity is None:
            raise KeyError(symbol)
        function: n.Function = _demand(entity.body or self._resolver.body(entity))
        return function

    def source_size(self, symbol: str) -> int:
        declaration = (self._resolver.subprogram(symbol) or self._entity(symbol)).declaration
        return declaration.end - declaration.start

    def variable(self, name: str) -> n.Global:
        entity = self._entity(name)
        lowered: n.Global = _demand(self._resolver.interface(entity)).lowered
        return lowered

    def named_type(self, name: str) -> ir.Type:
        entity = self._entity(name)
        if entity.kind == "var":
            return self.variable(entity.name).type
        type: ir.Type = _demand(self._resolver.interface(entity)).type.ir
        return type

    def overloads(self, name: str) -> Sequence[str]:
        found = self._resolver.overloads(name)
        return [found.symbols[entity] for entity in found.live]

    def storage(self) -> Sequence[str]:
        if self._storage is None:
            inherited = self._parent.storage() if self._parent else ()
            self._storage = [*inherited, *self._initialisation_order()]
        return self._storage

    def _initialisation_order(self) -> list[str]:
        """Each global follows those that it needs. If an initialiser has side effects, the rest of
        the order shows too, and is ASLRef's: depth first from the last declaration back."""
        values = self._index.values
        names = {name: None for name, each in values.items() if each.kind in GLOBAL_KINDS}
        effects = [_demand(self._resolver.interface(values[name])).effects for name in names]
        if any(each & CHANGES_STATE for each in effects) and len(names) > 1:
            order = self._resolver.whole_program()
        else:
            order = Dependencies(self._index, self.evaluated)
            order.visit((True, name) for name in names)
        return [name for is_value, name in order.finished if is_value and name in names]

    def _find(self, symbol: str) -> Entity | None:
        entity = self._index.value(symbol) or self._resolver.subprogram(symbol)
        if entity is None:
            variable = self._index.value(symbol.rpartition("__")[0])
            return variable if variable and variable.collection_name == symbol else None
        return entity.owner

    def _entity(self, symbol: str) -> Entity:
        entity = self._find(symbol)
        if entity is None:
            raise KeyError(symbol)
        return entity


def _demand(outcome: Outcome) -> Any:
    if outcome.value is None:
        raise SpecError(*dict.fromkeys([*outcome.errors, *outcome.knock_ons]))
    return outcome.value
