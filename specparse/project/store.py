"""What loading and lint ask of a cache, so that they work the same with none."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol, TypeVar

from specparse.source.reading import read_bytes

T = TypeVar("T")
R = TypeVar("R")
Scanner = Callable[[str, bytes], T]


class Store(Protocol):
    enabled: bool

    def scan(self, root: Path, files: Sequence[str], scanner: Scanner[T]) -> list[T]:
        """Apply a pure, module-level function to the name and content of each file."""
        ...

    def fold(
        self,
        root: Path,
        files: Sequence[str],
        scanner: Scanner[T],
        combine: Callable[[dict[str, T]], R],
    ) -> R:
        """What another such function makes of all those results, keyed by file."""
        ...

    def memo(self, key: tuple[object, ...], compute: Callable[[], T]) -> T:
        """The result of `compute`, which depends on nothing but the plain data in `key`."""
        ...


class Uncached:
    """The store that remembers nothing."""

    enabled = False

    def scan(self, root: Path, files: Sequence[str], scanner: Scanner[T]) -> list[T]:
        return [scanner(file, read_bytes(root, file)) for file in files]

    def fold(
        self,
        root: Path,
        files: Sequence[str],
        scanner: Scanner[T],
        combine: Callable[[dict[str, T]], R],
    ) -> R:
        return combine(dict(zip(files, self.scan(root, files, scanner), strict=True)))

    def memo(self, key: tuple[object, ...], compute: Callable[[], T]) -> T:
        return compute()
