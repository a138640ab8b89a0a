"""Small operations on sets and relations, shared by links, evidence and reports."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


def set_bits(bits: int) -> Iterator[int]:
    """The positions of the ones in an integer, lowest first."""
    digits = bin(bits)[:1:-1]
    position = digits.find("1")
    while position >= 0:
        yield position
        position = digits.find("1", position + 1)


def group(pairs: Iterable[tuple[Key, Value]]) -> dict[Key, list[Value]]:
    groups: dict[Key, list[Value]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def closure(start: Iterable[Key], neighbours: Callable[[Key], Iterable[Key]]) -> set[Key]:
    """`start`, and everything that it reaches."""
    reached = set(start)
    pending = list(reached)
    while pending:
        for neighbour in neighbours(pending.pop()):
            if neighbour not in reached:
                reached.add(neighbour)
                pending.append(neighbour)
    return reached
