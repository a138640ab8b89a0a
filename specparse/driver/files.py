"""Reads a project's files at most once a run, and not at all where the cache knows them."""

import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from specparse.driver.cache import Cache, digest
from specparse.source.diagnostics import UsageError
from specparse.source.files import SourceFile
from specparse.source.reading import decode_source, read_bytes

T = TypeVar("T")

_Stamp = tuple[int, int, int, int]
# A file this fresh could change again without its times changing.
_SETTLING_NS = 2 * 10**9


class Tree:
    """The files under one root. Digests are of content; file times only save reading it again."""

    def __init__(self, root: Path, cache: Cache) -> None:
        self._root = str(root)
        self._cache = cache
        self._key = ("digests", self._root)
        self._settled: dict[str, tuple[_Stamp, bytes]] = cache.load(self._key) or {}
        self._digests: dict[str, bytes] = {}
        self._content: dict[str, bytes] = {}
        self._sources: dict[str, SourceFile] = {}

    def digests(self, files: Sequence[str]) -> dict[str, bytes]:
        known, learnt = self._digests, False
        for file in files:
            if file not in known:
                learnt |= self._examine(file)
        if learnt:
            self._cache.save(self._key, self._settled)
        return {file: known[file] for file in files}

    def source(self, file: str) -> SourceFile:
        if file not in self._sources:
            self._sources[file] = decode_source(file, self._read(file))
        return self._sources[file]

    def scan(self, files: Sequence[str], scanner: Callable[[str, bytes], T]) -> list[T]:
        """What a pure function makes of each file's name and content."""
        digests = self.digests(files)
        # The first file tells apart the sets of files that one scanner is given.
        key = ("scan", self._root, scanner.__module__, scanner.__qualname__, tuple(files[:1]))
        saved: dict[str, tuple[bytes, T]] = self._cache.load(key) or {}
        stale = [file for file in files if file not in saved or saved[file][0] != digests[file]]
        for file in stale:
            saved[file] = digests[file], scanner(file, self._read(file))
        if stale:
            self._cache.save(key, {file: saved[file] for file in files})
        return [saved[file][1] for file in files]

    def _examine(self, file: str) -> bool:
        """Finds a file's digest, and says whether that is worth saving."""
        try:
            status = os.stat(file if file.startswith("/") else f"{self._root}/{file}")
        except OSError as error:
            raise UsageError(f"cannot read {file}: {error.strerror}") from error
        stamp = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
        settled = self._settled.get(file)
        if settled and settled[0] == stamp:
            self._digests[file] = settled[1]
            return False
        is_settled = time.time_ns() - status.st_ctime_ns > _SETTLING_NS
        self._read(file)
        if is_settled:
            self._settled[file] = stamp, self._digests[file]
        return is_settled

    def _read(self, file: str) -> bytes:
        if file not in self._content:
            data = read_bytes(self._root, file)
            found = digest(data)
            if self._digests.setdefault(file, found) != found:
                raise UsageError(f"{file} changed while specparse was reading it; try again")
            self._content[file] = data
        return self._content[file]


class Store(Cache):
    """The cache, with the trees of files that it has seen. It serves as a `project.store.Store`."""

    def __init__(self, enabled: bool = True) -> None:
        super().__init__(enabled)
        self._trees: dict[Path, Tree] = {}

    def tree(self, root: Path) -> Tree:
        if root not in self._trees:
            self._trees[root] = Tree(root, self)
        return self._trees[root]

    def scan(self, root: Path, files: Sequence[str], scanner: Callable[[str, bytes], T]) -> list[T]:
        return self.tree(root).scan(files, scanner)
