"""Results from an earlier run, less those that the edits since then may have changed.

Each result lists the passages of source that it was made from. It is dropped when the file of one
has changed, or when one mentions a name whose meaning has. A name's meaning changes with its
interface (all but a function's body), and with the meaning of any name that its interface
mentions. The body of a function that runs at compile time counts as interface.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from specparse.driver.cache import Cache
from specparse.driver.files import Tree
from specparse.driver.layout import Layout, interface_end

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

Passage = tuple[str, int, int]
"""A file, and the offsets at which a passage of it starts and ends."""
_WORD = re.compile(r"[A-Za-z_]\w*", re.ASCII)


@dataclass
class _Saved(Generic[Key, Value]):
    digests: dict[str, bytes] = field(default_factory=dict)
    interfaces: dict[str, bytes] = field(default_factory=dict)
    evaluated: set[str] = field(default_factory=set)
    entries: dict[Key, tuple[tuple[Passage, ...], Value]] = field(default_factory=dict)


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
        self._cache, self._key, self._tree, self._layouts = cache, key, tree, layouts
        self._saved: _Saved[Key, Value] = cache.load(key) or _Saved()
        self._modified = False
        digests = tree.digests([*layouts, *private])
        if list(digests.items()) != list(self._saved.digests.items()):
            self._catch_up(digests)

    def get(self, key: Key) -> Value | None:
        entry = self._saved.entries.get(key)
        return entry[1] if entry else None

    def put(self, key: Key, value: Value, passages: tuple[Passage, ...]) -> None:
        self._saved.entries[key] = passages, value
        self._modified = True

    @property
    def evaluated(self) -> set[str]:
        """The functions that ran at compile time, for this or an earlier run's results."""
        return self._saved.evaluated

    def save(self, evaluated: Iterable[str]) -> None:
        if self._modified:
            self._saved.evaluated.update(evaluated)
            self._cache.save(self._key, self._saved)
            self._modified = False

    def _catch_up(self, digests: dict[str, bytes]) -> None:
        saved = self._saved
        files = saved.digests.keys() | digests.keys()
        changed = {file for file in files if saved.digests.get(file) != digests.get(file)}
        if self._order_changed():
            saved.entries.clear()
        names = self._update_interfaces(changed)
        if names and saved.entries:
            self._spread(names)
        saved.entries = {
            key: entry
            for key, entry in saved.entries.items()
            if self._holds(entry[0], changed, names)
        }
        saved.digests = digests
        self._modified = True

    def _order_changed(self) -> bool:
        before = [file for file in self._saved.digests if file in self._layouts]
        return before != [file for file in self._layouts if file in self._saved.digests]

    def _update_interfaces(self, changed: set[str]) -> set[str]:
        """Records the interfaces of the changed files, and gives the names that differ."""
        names: set[str] = set()
        for file in changed:
            before = self._saved.interfaces.pop(file, b"").split(b"\n")
            now = list(_interface_lines(self._layouts[file])) if file in self._layouts else []
            if now:
                self._saved.interfaces[file] = b"\n".join(now)
            if self._saved.entries:
                names |= _names_in(_differing(before, now))
                names |= _names_in(now) & self._saved.evaluated
        return names

    def _spread(self, names: set[str]) -> None:
        """Adds every name whose interface mentions one of `names`, directly or not."""
        users: dict[str, list[str]] = {}
        for file, layout in self._layouts.items():
            text = self._tree.source(file).text
            for declaration in layout.declarations:
                evaluated = not self._saved.evaluated.isdisjoint(declaration.names)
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


def _interface_lines(layout: Layout) -> Iterable[bytes]:
    """A line a declaration: the digest of its interface, then its names."""
    for declaration, interface in zip(*layout, strict=True):
        yield " ".join((interface.hex(), *declaration.names)).encode()


def _differing(before: list[bytes], now: list[bytes]) -> Iterable[bytes]:
    old, new = Counter(before), Counter(now)
    return (old - new) + (new - old)


def _names_in(lines: Iterable[bytes]) -> set[str]:
    return {name for line in lines for name in line.decode().split()[1:]}
