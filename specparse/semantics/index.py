"""The names that one layer of a specification declares, found without parsing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, TypeAlias

from specparse.source.files import SourceFile, Span
from specparse.syntax import ast, parser
from specparse.syntax.outline import Declaration

if TYPE_CHECKING:
    from specparse.semantics.resolver import Outcome, Resolver

Outlined: TypeAlias = tuple[SourceFile, tuple[Declaration, ...]]

STDLIB_FOLDER = "<stdlib>/"
SUBPROGRAMS = frozenset({"func", "getter", "setter"})
STORAGE = frozenset({"var", "let", "config", "constant"})
_HALVES = ("getter", "setter")
_NOUNS = {"type": "a type", "label": "a label", "constant": "a constant"}


class Entity:
    """One thing that a declaration declares. An accessor is a `getter` and a `setter`, and an
    enumeration is a `type` and a `label` each; other kinds are those of the declaration."""

    patched = False
    in_stdlib = False
    header: Any = None
    interface: Outcome | None = None
    body: Outcome | None = None

    def __init__(
        self, resolver: Resolver, source: SourceFile, declaration: Declaration, kind: str, name: str
    ) -> None:
        self.resolver = resolver
        self.source = source
        self.declaration = declaration
        self.kind = kind
        self.name = name
        self.owner = self
        """The type of a label; otherwise the entity itself."""

    @property
    def span(self) -> Span:
        return Span(self.source, self.declaration.start, self.declaration.end)

    @property
    def place(self) -> str:
        return "the standard library" if self.in_stdlib else f"{self.source.path}:{self.span.line}"

    @property
    def collection_name(self) -> str:
        """The symbol of the type, if this is a collection."""
        return f"{self.name}__collection"

    def parse(self) -> ast.TopLevel:
        node = parser.parse_declaration(self.source, self.declaration, builtin=self.in_stdlib)
        if self.header is None and isinstance(node, ast.Function):
            self.header = copy(node)
            self.header.body = []
        return node

    def parse_header(self) -> ast.Function | ast.Accessor:
        if self.header is None:
            self.header = parser.parse_header(self.source, self.declaration)
        header: ast.Function | ast.Accessor = self.header
        return header


class Index:
    """Subprograms have names of their own. Types, labels and storage share theirs."""

    def __init__(self, resolver: Resolver, parent: Index | None) -> None:
        self.parent = parent
        self.values: dict[str, Entity] = {}
        self.namesakes: dict[str, list[Entity]] = {}
        """All the holders of each value name that has several."""
        self.subprograms: dict[str, list[Entity]] = {}
        self.declared: dict[tuple[SourceFile, int], list[Entity]] = {}
        self._resolver = resolver

    def add(
        self, files: Sequence[Outlined], patches: Sequence[Outlined], skip_repeats: bool
    ) -> None:
        for source, declarations in files:
            for declaration in declarations:
                repeated = skip_repeats and self._repeats(source, declaration)
                entities = [] if repeated else self._entities(source, declaration)
                self.declared[source, declaration.start] = entities
        for patch in patches:
            self._patch(*patch)
        for entities in self.declared.values():
            for entity in entities:
                if entity.patched or not entity.name:
                    continue
                if entity.kind in SUBPROGRAMS:
                    self.subprograms.setdefault(entity.name, []).append(entity)
                else:
                    self._add_value(entity)

    def _patch(self, source: SourceFile, declarations: Sequence[Declaration]) -> None:
        """Removes every earlier declaration that has the name of one in the patch."""
        added = {(source, each.start): self._entities(source, each) for each in declarations}
        names = {entity.owner.name for entities in added.values() for entity in entities}
        for entity in self.entities():
            if entity.name and entity.owner.name in names:
                entity.patched = True
        self.declared.update(added)

    def _entities(self, source: SourceFile, declaration: Declaration) -> list[Entity]:
        resolver, kind, names = self._resolver, declaration.kind, declaration.names or ("",)
        if kind == "func":
            return [Entity(resolver, source, declaration, kind, names[0])]
        if kind == "accessor":
            return [Entity(resolver, source, declaration, each, names[0]) for each in _HALVES]
        entities = [Entity(resolver, source, declaration, kind, name) for name in names]
        if kind == "type":
            for label in entities[1:]:
                label.kind, label.owner = "label", entities[0]
        return entities

    def _add_value(self, entity: Entity) -> None:
        first = self.value(entity.name)
        if first is None:
            self.values[entity.name] = entity
        else:
            self.namesakes.setdefault(entity.name, [first]).append(entity)

    def _repeats(self, source: SourceFile, declaration: Declaration) -> bool:
        if self.parent is None or not declaration.names:
            return False
        name = declaration.names[0]
        earlier = [*self.parent.functions(name), *filter(None, [self.parent.value(name)])]
        if not earlier:
            return False
        text = source.text[declaration.start : declaration.end]
        if any(entity.span.text == text for entity in earlier):
            return True
        fingerprint = parser.fingerprint(source, declaration)
        return any(parser.fingerprint(e.source, e.declaration) == fingerprint for e in earlier)

    def entities(self) -> Iterator[Entity]:
        for entities in self.declared.values():
            yield from entities

    def value(self, name: str) -> Entity | None:
        found = self.values.get(name)
        return self.parent.value(name) if found is None and self.parent else found

    def functions(self, name: str) -> list[Entity]:
        inherited = self.parent.functions(name) if self.parent else []
        return inherited + self.subprograms.get(name, [])

    def names(self, what: str) -> list[str]:
        """The names of every `variable`, `type` or `function`."""
        inherited = self.parent.names(what) if self.parent else []
        if what == "function":
            return [*inherited, *self.subprograms]
        wants_type = what == "type"
        return inherited + [k for k, v in self.values.items() if (v.kind == "type") == wants_type]

    def other_meaning(self, name: str, what: str) -> str:
        """Help for a name that is declared, but not as a `what`."""
        entity = self.value(name)
        if entity is not None:
            return f"`{name}` is {_NOUNS.get(entity.kind, 'a variable')}"
        if what != "function" and self.functions(name):
            return f"`{name}` is a function; a call is written `{name}(...)`"
        return ""
