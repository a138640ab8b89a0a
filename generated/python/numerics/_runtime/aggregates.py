"""Arrays and records as values: shared freely, and copied only when written while shared.

Python's reference count says whether anything else can see an aggregate, so assigning, passing
and returning one cost nothing. Before a store, generated code replaces each shared aggregate on
the way to the target by a shallow copy.

A short array is a list. A long one is a list of equal chunks and then its `Layout`, so that a copy
with one element changed costs about the square root of its length.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from sys import getrefcount as refs
from sys import version_info
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, NoReturn

from .errors import MAX_ARRAY_LENGTH, AslError
from .primitives import show_int

if TYPE_CHECKING:
    from .shapes import Shape

LONGEST_LIST = 1024

LOCAL = 1 if version_info >= (3, 14) else 2
"""What `refs` gives for a local variable's unshared value. For a field or element it gives 2.

The count includes the argument itself, which CPython borrows from a local since 3.14.
"""


def _counts_show_sharing() -> bool:
    """Repeats, so that an interpreter that specialises hot code is judged on that too."""
    for _ in range(50):
        local: list[int] = []
        holder = [local]
        if refs(local) <= LOCAL or refs(holder[0]) <= 2:
            return False
    return True


if not _counts_show_sharing():
    raise ImportError("this Python counts references in a way that would let ASL values alias")


class Record:
    """The base of generated record classes, whose slots are their fields."""

    __slots__: tuple[str, ...] = ()
    __shapes__: ClassVar[Sequence[Shape]]
    __public__ = ""
    """The name that the package exports, where that is another."""


class Layout(NamedTuple):
    length: int
    shift: int
    mask: int


def layout(length: int) -> Layout | None:
    """How an array of this length is split into chunks, if it is."""
    if length <= LONGEST_LIST:
        return None
    shift = (length - 1).bit_length() // 2
    return Layout(length, shift, (1 << shift) - 1)


def layout_of(array: list[Any]) -> Layout | None:
    return array[-1] if array and type(array[-1]) is Layout else None


def filled(length: int, element: object) -> list[Any]:
    if not 0 <= length <= MAX_ARRAY_LENGTH:
        raise AslError(f"an array's length must be 0..{MAX_ARRAY_LENGTH}, not {show_int(length)}")
    if (split := layout(length)) is None:
        return [element] * length
    return [*[[element] * (split.mask + 1)] * ((length + split.mask) >> split.shift), split]


def array_of(items: Sequence[object]) -> list[Any]:
    if (split := layout(len(items))) is None:
        return list(items)
    size = split.mask + 1
    return [*(list(items[start : start + size]) for start in range(0, len(items), size)), split]


def length_of(array: list[Any]) -> int:
    split = layout_of(array)
    return split.length if split else len(array)


def elements(array: list[Any]) -> Iterator[Any]:
    split = layout_of(array)
    return islice(chain.from_iterable(array), split.length) if split else iter(array)


def bad_index(index: int, length: int) -> NoReturn:
    raise AslError(f"the index {show_int(index)} is outside an array of length {length}")


def element_at(array: list[Any], index: int) -> Any:
    """An element of an array whose length is known only at run time."""
    if not 0 <= index < length_of(array):
        bad_index(index, length_of(array))
    split = layout_of(array)
    return array[index >> split.shift][index & split.mask] if split else array[index]


def holder(array: list[Any], index: int) -> tuple[list[Any], int]:
    """The unshared list that holds an element of an unshared array, and its place there."""
    element_at(array, index)
    if (split := layout_of(array)) is None:
        return array, index
    return _own_chunk(array, index >> split.shift), index & split.mask


def _own_chunk(array: list[list[Any]], chunk: int) -> list[Any]:
    if refs(array[chunk]) > 2:
        array[chunk] = array[chunk].copy()
    return array[chunk]


def fill(array: list[Any], first: int, last: int, value: object) -> None:
    """Stores `value` from `first` to `last`, which lie within an unshared array."""
    if (split := layout_of(array)) is None:
        array[first : last + 1] = [value] * (last + 1 - first)
        return
    _, shift, mask = split
    while first <= last:
        chunk, low, left = first >> shift, first & mask, last + 1 - first
        if not low and left > mask:
            array[chunk : chunk + (left >> shift)] = [[value] * (mask + 1)] * (left >> shift)
            first += left & ~mask
            continue
        run = [value] * min(left, mask + 1 - low)
        if array[chunk][low : low + len(run)] != run:
            _own_chunk(array, chunk)[low : low + len(run)] = run
        first += len(run)


def unlike(array: list[Any], first: int, last: int) -> Iterator[int]:
    """The first index of each run of one shared element, in a short unshared array.

    What the caller then leaves at that index goes to the whole run.
    """
    while first <= last:
        stop = first + 1
        while stop <= last and array[stop] is array[first]:
            stop += 1
        yield first
        array[first:stop] = [array[first]] * (stop - first)
        first = stop


def updated(whole: Any, path: Sequence[int | str], value: object) -> Any:
    """A copy of `whole` with `value` at the end of a path of indices and field names."""
    if not path:
        return value
    step, *rest = path
    if isinstance(step, str):
        copy = whole.copy()
        setattr(copy, step, updated(getattr(whole, step), rest, value))
    elif isinstance(whole, tuple):
        copy = (*whole[:step], updated(whole[step], rest, value), *whole[step + 1 :])
    else:
        copy = whole.copy()
        items, place = holder(copy, step)
        items[place] = updated(items[place], rest, value)
    return copy
