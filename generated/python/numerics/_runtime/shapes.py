"""ASL types at run time. They check values from Python, and turn inner values into public ones."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from fractions import Fraction
from functools import cache, cached_property
from numbers import Rational
from operator import call, index
from reprlib import Repr
from typing import Any, NamedTuple

from . import views
from .aggregates import Record, array_of, elements, layout_of, length_of
from .checks import show_ranges
from .errors import ArgumentError
from .reals import real_eq
from .views import Owner


class Change(NamedTuple):
    """A scalar part of the state, such as `_Tiles[3].rows`, that has a new value."""

    path: str
    before: Any
    after: Any


class _Brief(Repr):
    def repr_int(self, x: int, level: int) -> str:
        return repr(x) if x.bit_length() <= 256 else f"an int of {x.bit_length()} bits"


class Shape:
    """A scalar type whose values are the same inside and outside; the base of the others."""

    def __init__(self, name: str, public: type) -> None:
        self.name = name
        self._public = public

    @property
    def public(self) -> Any:
        """The Python class of public values."""
        return self._public

    def accept(self, value: Any) -> Any:
        """The inner form of a value from Python."""
        if not isinstance(value, self._public):
            raise self.refusal(value)
        return value

    def expose(self, inner: Any, owner: Owner | None = None) -> Any:
        """The public form. Assignments to its parts go on to `owner`."""
        return inner

    def plain(self, inner: Any) -> Any:
        """The form with only numbers, strings and tuples, which `accept` takes too."""
        return self.expose(inner)

    def changes(self, path: str, before: Any, after: Any) -> Iterator[Change]:
        if before != after:
            yield Change(path, self.expose(before), self.expose(after))

    def refusal(self, value: object) -> ArgumentError:
        return ArgumentError(f"{_Brief().repr(value)} is not of type {self.name}")

    def number(self, value: Any) -> int:
        if isinstance(value, bool | IntEnum) or not hasattr(value, "__index__"):
            raise self.refusal(value)
        return index(value)


BOOLEAN = Shape("boolean", bool)
STRING = Shape("string", str)


class _Real(Shape):
    def accept(self, value: Any) -> Any:
        if isinstance(value, bool) or not isinstance(value, Rational):
            raise self.refusal(value)
        return int(value.numerator), int(value.denominator)

    def expose(self, inner: Any, owner: Owner | None = None) -> Any:
        return Fraction(*inner)

    def changes(self, path: str, before: Any, after: Any) -> Iterator[Change]:
        if not real_eq(before, after):
            yield from super().changes(path, before, after)


REAL = _Real("real", Fraction)


class Integer(Shape):
    def __init__(self, *ranges: tuple[int, int]) -> None:
        super().__init__("integer", int)
        self.ranges = ranges

    def accept(self, value: Any) -> Any:
        number = value if type(value) is int else self.number(value)
        for low, high in self.ranges:
            if low <= number <= high:
                return number
        if self.ranges:
            raise Shape(show_ranges(self.ranges), int).refusal(value)
        return number


class Bits(Shape):
    """A bitvector, of any width if `width` is None."""

    def __init__(self, width: int | None) -> None:
        super().__init__("bits" if width is None else f"bits({width})", int)
        self.width = width

    def accept(self, value: Any) -> Any:
        number = value if type(value) is int else self.number(value)
        if number < 0 or (self.width is not None and number.bit_length() > self.width):
            raise self.refusal(value)
        return number


class Enumeration(Shape):
    """Inside, a label is its position."""

    def __init__(self, name: str, *labels: str) -> None:
        super().__init__(name, IntEnum)
        self.labels = labels

    @cached_property
    def public(self) -> Any:
        members = {label: position for position, label in enumerate(self.labels)}
        return IntEnum(self.name, members, module=views.PACKAGE)

    @cached_property
    def _members(self) -> list[IntEnum]:
        return list(self.public)

    def accept(self, value: Any) -> Any:
        if type(value) is int and 0 <= value < len(self.labels):
            return value
        if type(value) is not self.public:
            raise self.refusal(value)
        return value._value_

    def expose(self, inner: Any, owner: Owner | None = None) -> Any:
        return self._members[inner]

    def plain(self, inner: Any) -> Any:
        return inner


class Tuple(Shape):
    def __init__(self, *items: Shape) -> None:
        super().__init__(f"({', '.join(item.name for item in items)})", tuple)
        self.items = items
        is_public = all(type(item).expose is Shape.expose for item in items)
        self._exposes = [] if is_public else [item.expose for item in items]

    def accept(self, value: Any) -> Any:
        if not isinstance(value, tuple | list) or len(value) != len(self.items):
            raise self.refusal(value)
        return tuple([item.accept(part) for item, part in zip(self.items, value, strict=True)])

    def expose(self, inner: Any, owner: Owner | None = None) -> Any:
        if owner is None:
            return tuple(map(call, self._exposes, inner)) if self._exposes else inner
        items = enumerate(self.items)
        return tuple([item.expose(inner[at], views.part_of(owner, at)) for at, item in items])

    def plain(self, inner: Any) -> Any:
        return tuple(item.plain(part) for item, part in zip(self.items, inner, strict=True))

    def changes(self, path: str, before: Any, after: Any) -> Iterator[Change]:
        for at, item in enumerate(self.items):
            yield from item.changes(f"{path}[{at}]", before[at], after[at])


class Array(Shape):
    """An array, of any length if `length` is None."""

    def __init__(self, length: int | None, element: Shape) -> None:
        super().__init__(f"array [[{length or ''}]] of {element.name}", views.ArrayView)
        self.length = length
        self.element = element

    def accept(self, value: Any) -> Any:
        if isinstance(value, str) or not hasattr(value, "__getitem__") or hasattr(value, "keys"):
            raise self.refusal(value)
        if not hasattr(value, "__len__") or self.length not in (None, len(value)):
            raise self.refusal(value)
        if isinstance(value, views.ArrayView) and value.__shape__ is self:
            return value.__inner__
        return array_of([self.element.accept(item) for item in value])

    def expose(self, inner: Any, owner: Owner | None = None) -> Any:
        return views.ArrayView(self, inner, owner)

    def plain(self, inner: Any) -> Any:
        return tuple(map(self.element.plain, elements(inner)))

    def changes(self, path: str, before: Any, after: Any) -> Iterator[Change]:
        split = layout_of(before)
        chunks = zip(before[:-1], after, strict=False) if split else [(before, after)]
        for number, (old, new) in enumerate(chunks):
            if old is not new:
                start = number << split.shift if split else 0
                for at, was, now in zip(range(start, length_of(before)), old, new, strict=False):
                    if was is not now:
                        yield from self.element.changes(f"{path}[{at}]", was, now)


class Fields(Shape):
    """A record, exception or collection."""

    def __init__(self, inner: type[Record]) -> None:
        super().__init__(inner.__public__ or inner.__name__, views.RecordView)
        self.inner: Callable[..., Record] = inner
        self.fields = dict(zip(inner.__slots__, inner.__shapes__, strict=True))

    @cached_property
    def public(self) -> Any:
        return views.record_class(self)

    def accept(self, value: Any) -> Any:
        if type(value) is self.public:
            return value.__inner__
        if type(value) is not tuple or len(value) != len(self.fields):
            raise self.refusal(value)
        return self.inner(*accept_all(self.name, self.fields, self.fields.values(), value))

    def expose(self, inner: Any, owner: Owner | None = None) -> Any:
        view = object.__new__(self.public)
        views.View.__init__(view, self, inner, owner)
        return view

    def plain(self, inner: Any) -> Any:
        return tuple(shape.plain(getattr(inner, name)) for name, shape in self.fields.items())

    def changes(self, path: str, before: Any, after: Any) -> Iterator[Change]:
        for name, shape in self.fields.items():
            if (was := getattr(before, name)) is not (now := getattr(after, name)):
                yield from shape.changes(f"{path}.{name}", was, now)


record = cache(Fields)
"""The one shape of a generated record class."""


def accept_all(context: str, names: Any, shapes: Any, values: Sequence[object]) -> list[Any]:
    """The inner forms of several values. A refusal names the one at fault."""
    accepted: list[Any] = []
    try:
        for shape, value in zip(shapes, values, strict=True):
            accepted.append(shape.accept(value))
    except ArgumentError as error:
        raise ArgumentError(f"{context}: {list(names)[len(accepted)]}: {error.message}") from None
    return accepted
