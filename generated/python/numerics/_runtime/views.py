"""Records and arrays as Python code sees them.

A view holds a value that the model never changes, so making one copies nothing. Assigning to a
part gives the view a new value, and tells the view's owner: the record, array or global that it
was read from. Names here begin with `__`, which no ASL field does.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from .aggregates import element_at, length_of, updated
from .errors import ArgumentError

if TYPE_CHECKING:
    from .shapes import Fields, Shape

PACKAGE = __name__.partition("._runtime")[0]

Path: TypeAlias = tuple[int | str, ...]
Owner: TypeAlias = Callable[[Path, object], None]
"""Stores an inner value at the end of a path."""


def part_of(owner: Owner | None, step: int | str) -> Owner | None:
    return None if owner is None else lambda path, value: owner((step, *path), value)


class View:
    __slots__ = ("__inner__", "__owner__", "__shape__")

    def __init__(self, shape: Shape, inner: Any, owner: Owner | None) -> None:
        self.__shape__: Any = shape
        self.__inner__ = inner
        self.__owner__ = owner

    def __store__(self, path: Path, value: object) -> None:
        if self.__owner__:
            self.__owner__(path, value)
        self.__inner__ = updated(self.__inner__, path, value)

    def __eq__(self, other: object) -> bool:
        try:
            inner = self.__shape__.accept(other)
        except ArgumentError:
            return False
        return not any(self.__shape__.changes("", self.__inner__, inner))


class ArrayView(View, Sequence[Any]):
    """An ASL array: a sequence of fixed length whose elements can be assigned."""

    __slots__ = ()

    def __len__(self) -> int:
        return length_of(self.__inner__)

    def __getitem__(self, index: Any) -> Any:
        at: Any = range(len(self))[index]
        if isinstance(at, range):
            return [self[each] for each in at]
        item = element_at(self.__inner__, at)
        return self.__shape__.element.expose(item, part_of(self.__store__, at))

    def __setitem__(self, index: Any, value: Any) -> None:
        at: Any = range(len(self))[index]
        places, values = (at, value) if isinstance(at, range) else ([at], [value])
        accepted = [self.__shape__.element.accept(each) for each in values]
        if len(accepted) != len(places):
            raise ArgumentError("an array cannot change its length")
        for place, item in zip(places, accepted, strict=True):
            self.__store__((place,), item)

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: Any) -> bool:
        return super().__eq__(other) and len(self) == len(other)

    def __repr__(self) -> str:
        more = f", ... {len(self)} in all" if len(self) > 32 else ""
        return f"[{', '.join(map(repr, self[:32]))}{more}]"

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self.__shape__.expose(self.__inner__)),)


class RecordView(View):
    """An ASL record, built with a keyword for each field."""

    __slots__ = ()
    __fields__: Fields

    def __init__(self, /, **fields: object) -> None:
        shape = self.__fields__
        if fields.keys() != shape.fields.keys():
            raise ArgumentError(f"{shape.name} takes the fields {', '.join(shape.fields)}")
        super().__init__(shape, shape.accept(tuple(fields[name] for name in shape.fields)), None)

    def __repr__(self) -> str:
        fields = {name: getattr(self, name) for name in self.__fields__.fields}
        shown = (f"{name}={_show(value)}" for name, value in fields.items())
        return f"{self.__fields__.name}({', '.join(shown)})"

    def __reduce__(self) -> tuple[Any, ...]:
        def own_value(name: str, shape: Shape) -> object:
            return shape.expose(getattr(self.__inner__, name))

        fields = {name: own_value(name, shape) for name, shape in self.__fields__.fields.items()}
        return partial(type(self), **fields), ()


def _show(value: object) -> str:
    # `repr` refuses an integer of over 4,300 digits.
    return hex(value) if type(value) is int and value.bit_length() > 64 else repr(value)


def record_class(shape: Fields) -> type[RecordView]:
    members: dict[str, object] = {name: _field(name, part) for name, part in shape.fields.items()}
    members |= {"__slots__": (), "__fields__": shape, "__module__": PACKAGE}
    return type(shape.name, (RecordView,), members)


def _field(name: str, shape: Shape) -> property:
    def read(view: RecordView) -> object:
        return shape.expose(getattr(view.__inner__, name), part_of(view.__store__, name))

    def write(view: RecordView, value: object) -> None:
        view.__store__((name,), shape.accept(value))

    return property(read, write)
