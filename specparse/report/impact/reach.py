"""Which tests could reach a declaration, judged from names alone and so never too few."""

from collections.abc import Collection, Iterable
from functools import cached_property
from importlib.resources import files

from specparse.links.graph import LinkGraph
from specparse.links.sets import closure, group
from specparse.project.store import Store
from specparse.source.reading import decode_source
from specparse.syntax.lexer import spellings
from specparse.syntax.outline import outline
from specparse.testing.fingerprints import ProgramText, identifiers


class Reach:
    """Test support is only read when it is first needed, as it may be far larger than the model."""

    def __init__(self, links: LinkGraph, store: Store) -> None:
        self._links = links
        self._store = store
        self._symbols = group((found.name, found.symbol) for found in links.declarations.values())

    def symbols(self, names: Iterable[str]) -> set[str]:
        return {symbol for name in names for symbol in self._symbols.get(name, ())}

    def affected_symbols(self, names: Iterable[str]) -> set[str]:
        """The model's declarations with these names, and all that use them, directly or not."""
        return closure(self.symbols(names), self._links.users)

    def affected_names(self, names: Collection[str]) -> set[str]:
        """Every name by which a test could reach one of `names`."""
        if not names:
            return set()
        in_model = {self._links.declarations[s].name for s in self.affected_symbols(names)}
        found = in_model.union(names)
        return closure(found, lambda name: self._support_users.get(name, ()))

    def is_opaque(self, test: ProgramText) -> bool:
        """Whether it calls something that nothing declares, and that could do anything."""
        unknown = test.calls.difference(self._symbols)
        return not all(name in self._library or name in self.support_names for name in unknown)

    @cached_property
    def support_names(self) -> set[str]:
        return {name for name, _ in self._support}

    @cached_property
    def _support_users(self) -> dict[str, list[str]]:
        return group((word, name) for name, words in self._support for word in words)

    @cached_property
    def _support(self) -> list[tuple[str, frozenset[str]]]:
        project = self._links.project
        scans = self._store.scan(project.root, project.test_support, _mentions)
        return [entry for scan in scans for entry in scan]

    @cached_property
    def _library(self) -> set[str]:
        sources = files("specparse.semantics").joinpath("stdlib").iterdir()
        scans = (_mentions(s.name, s.read_bytes()) for s in sources if s.name.endswith(".asl"))
        return {name for scan in scans for name, _ in scan}


def _mentions(path: str, data: bytes) -> list[tuple[str, frozenset[str]]]:
    """Each name that a file declares, with the identifiers in its declaration."""
    source = decode_source(path, data)
    mentions = []
    for declaration in outline(source):
        words = identifiers(spellings(source.text, declaration.start, declaration.end))
        mentions += [(name, words) for name in declaration.names]
    return mentions
