"""The types that the generator knows. `str(type)` is its ASL text."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Plain:
    name: str

    def __str__(self) -> str:
        return self.name


INTEGER, BOOLEAN, REAL, STRING = map(Plain, ("integer", "boolean", "real", "string"))


@dataclass(frozen=True)
class Bounded:
    low: int
    high: int

    def __str__(self) -> str:
        return f"integer{{{self.low}..{self.high}}}"


@dataclass(frozen=True)
class Bits:
    """The width is a number, or the name of a width parameter, which is at least 1."""

    width: int | str

    def __str__(self) -> str:
        return f"bits({self.width})"


@dataclass(frozen=True)
class Register(Plain):
    """A named bitvector with bitfields."""

    width: int
    fields: tuple[tuple[str, Type], ...]


@dataclass(frozen=True)
class Enumeration(Plain):
    labels: tuple[str, ...]


@dataclass(frozen=True)
class Record(Plain):
    """A record or an exception."""

    fields: tuple[tuple[str, Type], ...]


@dataclass(frozen=True)
class Array(Plain):
    length: int
    element: Type


@dataclass(frozen=True)
class Tuple:
    items: tuple[Type, ...]

    @property
    def fields(self) -> tuple[tuple[str, Type], ...]:
        return tuple((f"item{position}", item) for position, item in enumerate(self.items))

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.items))})"


Type = Plain | Bounded | Bits | Tuple


def holds(whole: Type, part: Type) -> bool:
    """Whether `part` is `whole`, or can be reached from it by fields and indices."""
    if whole == part:
        return True
    if isinstance(whole, Array):
        return holds(whole.element, part)
    if isinstance(whole, Record | Register | Tuple):
        return any(holds(field, part) for _, field in whole.fields)
    return False
