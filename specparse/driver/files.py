"""Reads a project's files at most once a run, and not at all where the cache knows them."""

import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from specparse.driver.cache import Cache, digest
from specparse.driver.parallel import core_count, parallel_map
from specparse.driver.table import Table
from specparse.source.diagnostics import UsageError
from specparse.source.files import SourceFile
from specparse.source.reading import decode_source, read_bytes

T = TypeVar("T")
R = TypeVar("R")

_Stamp = tuple[int, int, int, int]
# A file this fresh could change again without its times changing.
_SETTLING_NS = 2 * 10**9
_FILES_WORTH_A_FORK = 300


class _LazySource(SourceFile):
    """Reads its text on first use: after one edit, few of a model's files are needed."""

    __slots__ = ("_read",)

    def __init__(self, path: str, read: Callable[[str], bytes]) -> None:
        super().__init__(path, "")
        del self.text
        self._read = read

    def __getattr__(self, name: str) -> str:
        if name != "text":
            raise AttributeError(name)
        self.text = decode_source(self.path, self._read(self.path)).text
        return self.text


class Tree:
    """The files under one root. Digests are of content; file times only save reading it again."""

    def __init__(self, root: Path, cache: Cache) -> None:
        self._root = str(root)
        self._cache = cache
        self._settled: Table[str, tuple[_Stamp, bytes]] = Table(cache, ("digests", self._root))
        self._digests: dict[str, bytes] = {}
        self._content: dict[str, bytes] = {}
        self._sources: dict[str, SourceFile] = {}

    def digests(self, files: Sequence[str]) -> dict[str, bytes]:
        known = self._digests
        for file in files:
            if file not in known:
                self._examine(file)
        self._settled.save()
        return {file: known[file] for file in files}

    def joint_digest(self, files: Sequence[str]) -> bytes:
        """One digest of the files' names, order and content."""
        return digest(
            "\0".join(files).encode(errors="replace") + b"".join(self.digests(files).values())
        )

    def source(self, file: str) -> SourceFile:
        if file not in self._sources:
            self._sources[file] = _LazySource(file, self._read)
        return self._sources[file]

    def scan(self, files: Sequence[str], scanner: Callable[[str, bytes], T]) -> list[T]:
        """What a pure function makes of each file's name and content."""
        if not files:
            return []
        digests = self.digests(files)
        # The first file tells apart the sets of files that one scanner is given.
        key = ("scan", self._root, _identify(scanner), files[0])
        table: Table[str, tuple[bytes, T]] = Table(self._cache, key)
        saved = table.items
        stale = [file for file in files if file not in saved or saved[file][0] != digests[file]]
        parts = min(core_count(), len(stale) // _FILES_WORTH_A_FORK) or 1
        shares = [stale[part::parts] for part in range(parts)]
        scanned = parallel_map(lambda share: [scanner(f, self._read(f)) for f in share], shares)
        for share, results in zip(shares, scanned, strict=True):
            for file, result in zip(share, results, strict=True):
                table.put(file, (digests[file], result))
        if stale:
            table.remove(saved.keys() - digests.keys())
            table.save()
        return [saved[file][1] for file in files]

    def _examine(self, file: str) -> None:
        try:
            status = os.stat(file if file.startswith("/") else f"{self._root}/{file}")
        except OSError as error:
            raise UsageError(f"cannot read {file}: {error.strerror}") from error
        stamp = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
        settled = self._settled.items.get(file)
        if settled and settled[0] == stamp:
            self._digests[file] = settled[1]
            return
        is_settled = time.time_ns() - status.st_ctime_ns > _SETTLING_NS
        self._read(file)
        if is_settled:
            self._settled.put(file, (stamp, self._digests[file]))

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

    def fold(
        self,
        root: Path,
        files: Sequence[str],
        scanner: Callable[[str, bytes], T],
        combine: Callable[[dict[str, T]], R],
    ) -> R:
        """What a pure function makes of all the files' scans, which need not then be loaded."""
        tree = self.tree(root)
        return self.memo(
            (_identify(scanner), _identify(combine), tree.joint_digest(files)),
            lambda: combine(dict(zip(files, tree.scan(files, scanner), strict=True))),
        )


def _identify(function: Callable[..., object]) -> str:
    return f"{function.__module__}.{function.__qualname__}"
