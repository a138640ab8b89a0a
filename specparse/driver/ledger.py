"""Results from an earlier run, less those that the edits since then may have changed.

Each result lists the passages of source that it was made from. It is dropped when the file of one
has changed, or when one mentions a name whose meaning has. A name's meaning changes with its
interface (all but a function's body), and with the meaning of any name that its interface
mentions. The body of a function that runs at compile time counts as interface.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import Generic, TypeVar

from specparse.driver.cache import Cache
from specparse.driver.files import Tree
from specparse.driver.layout import Layout, interface_end
from specparse.driver.table import Table

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

Passage = tuple[str, int, int]
"""A file, and the offsets at which a passage of it starts and ends."""
_WORD = re.compile(r"[A-Za-z_]\w*", re.ASCII)


class Ledger(Generic[Key, Value]):
    """`layouts` are of the files whose names all can see; `private` files declare none such."""

    def __init__(
        self,
        cache: Cache,
        key: object,
        tree: Tree,
        layouts: Mapping[str, Layout],
        private: Iterable[str] = (),
    ) -> None:
        self._tree, self._layouts = tree, layouts
        self._table: Table[Key, tuple[tuple[Passage, ...], Value]] = Table(cache, key)
        self._digests: dict[str, bytes]
        self._interfaces: dict[str, str]
        self.evaluated: set[str]
        """The functions that ran at compile time, for this or an earlier run's results."""
        self._digests, self._interfaces, self.evaluated = self._table.header or ({}, {}, set())
        digests = tree.digests([*layouts, *private])
        if list(digests.items()) != list(self._digests.items()):
            self._catch_up(digests)

    def get(self, key: Key) -> Value | None:
        entry = self._table.items.get(key)
        return entry[1] if entry else None

    def put(self, key: Key, value: Value, passages: tuple[Passage, ...]) -> None:
        self._table.put(key, (passages, value))

    def save(self, evaluated: Iterable[str]) -> None:
        self._table.header = self._digests, self._interfaces, self.evaluated.union(evaluated)
        self._table.save()

    def _catch_up(self, digests: dict[str, bytes]) -> None:
        entries = self._table.items
        changed = {file for file, _ in self._digests.items() ^ digests.items()}
        if self._order_changed():
            self._table.remove(entries)
        names = self._update_interfaces(changed)
        if names:
            self._spread(names)
        self._table.remove(k for k, e in entries.items() if not self._holds(e[0], changed, names))
        self._table.modified = True
        self._digests = digests

    def _order_changed(self) -> bool:
        before = [file for file in self._digests if file in self._layouts]
        return before != [file for file in self._layouts if file in self._digests]

    def _update_interfaces(self, changed: set[str]) -> set[str]:
        """Records the interfaces of the changed files, and gives the names that differ."""
        names: set[str] = set()
        for file in changed:
            before = self._interfaces.pop(file, "").splitlines()
            if file in self._layouts:
                self._interfaces[file] = self._layouts[file].interfaces
            if self._table.items:
                now = self._interfaces.get(file, "").splitlines()
                names |= _names_in(_differing(before, now)) | (_names_in(now) & self.evaluated)
        return names

    def _spread(self, names: set[str]) -> None:
        """Adds every name whose interface mentions one of `names`, directly or not."""
        users: dict[str, list[str]] = {}
        for file, layout in self._layouts.items():
            text = self._tree.source(file).text
            for declaration in layout.declarations:
                evaluated = not self.evaluated.isdisjoint(declaration.names)
                end = declaration.end if evaluated else interface_end(declaration)
                for word in set(_WORD.findall(text, declaration.start, end)):
                    users.setdefault(word, []).extend(declaration.names)
        pending = list(names)
        while pending:
            found = set(users.get(pending.pop(), ())) - names
            names |= found
            pending += found

    def _holds(self, passages: tuple[Passage, ...], changed: set[str], names: set[str]) -> bool:
        for file, start, end in passages:
            if file in changed:
                return False
            if names and _mentions(self._tree.source(file).text, start, end, names):
                return False
        return True


def _mentions(text: str, start: int, end: int, names: set[str]) -> bool:
    # Searching for a few names is far quicker than listing the words, and rules most passages out.
    if len(names) < 20 and all(text.find(name, start, end) < 0 for name in names):
        return False
    return not names.isdisjoint(_WORD.findall(text, start, end))


def _differing(before: list[str], now: list[str]) -> Iterable[str]:
    old, new = Counter(before), Counter(now)
    return (old - new) + (new - old)


def _names_in(interfaces: Iterable[str]) -> set[str]:
    return {name for line in interfaces for name in line.split()[1:]}
