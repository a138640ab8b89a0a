"""How long work says how far it has come. The command line draws it; the library is silent."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

Advance = Callable[[int], None]
Progress = Callable[[str, int], AbstractContextManager[Advance]]
"""Takes a task's name and size, and gives the function that counts finished work."""


@contextmanager
def silent(task: str, total: int) -> Iterator[Advance]:
    yield lambda amount: None
