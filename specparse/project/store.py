"""What loading and lint ask of a cache, so that they work the same with none."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol, TypeVar

from specparse.source.reading import read_bytes

T = TypeVar("T")


class Store(Protocol):
    enabled: bool

    def scan(self, root: Path, files: Sequence[str], scanner: Callable[[str, bytes], T]) -> list[T]:
        """Apply a pure, module-level function to the name and content of each file."""
        ...

    def memo(self, key: tuple[object, ...], compute: Callable[[], T]) -> T:
        """The result of `compute`, which depends on nothing but the plain data in `key`."""
        ...


class Uncached:
    """The store that remembers nothing."""

    enabled = False

    def scan(self, root: Path, files: Sequence[str], scanner: Callable[[str, bytes], T]) -> list[T]:
        return [scanner(file, read_bytes(root, file)) for file in files]

    def memo(self, key: tuple[object, ...], compute: Callable[[], T]) -> T:
        return compute()
