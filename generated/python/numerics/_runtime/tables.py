"""The look-up tables that stand in for chains of tests and for repeated pure calls."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from operator import and_, or_
from typing import Any

from .checks import Recursion

_WIDEST_KEY = 12
"""A decoder remembers the outcome of every key with no more bits than this."""

MOST_REMEMBERED = 1 << 14


class Memo(dict[Any, Any]):
    """The results of a pure call whose arguments recur. It starts again when it is full."""

    __slots__ = ("compute",)

    def __init__(self, compute: Callable[..., object]) -> None:
        self.compute = compute

    def __missing__(self, key: Any) -> object:
        entries = Recursion.entries
        value = self.compute(*key) if type(key) is tuple else self.compute(key)
        if entries == Recursion.entries:
            if len(self) >= MOST_REMEMBERED:
                self.clear()
            self[key] = value
        return value


def dense(sizes: Sequence[int], default: object, entries: Mapping[Any, object]) -> list[Any]:
    """Nested lists, `sizes` long, that hold `entries` and elsewhere `default`."""
    table: Any = default
    for size in reversed(sizes):
        table = [table] * size
    blank = table
    table = table.copy()
    for key, value in entries.items():
        *outer, last = key if type(key) is tuple else (key,)
        row, blank_row = table, blank
        for index in outer:
            blank_row = blank_row[0]
            if row[index] is blank_row:
                row[index] = blank_row.copy()
            row = row[index]
        row[last] = value
    result: list[Any] = table
    return result


class Decoder(dict[int, Any]):
    """Finds the first row (mask, pattern, outcome) that a word matches.

    `decoder[word & decoder.mask]` is the outcome, or else a decoder of the rows that are left.
    """

    __slots__ = ("default", "keys_in_rows", "mask", "rows")

    def __init__(self, default: object, rows: Sequence[tuple[int, int, object]]) -> None:
        self.default = default
        self.rows = rows
        masks = [mask for mask, _, _ in rows if mask]
        every = reduce(or_, masks, 0)
        self.mask = every if every.bit_count() <= _WIDEST_KEY else reduce(and_, masks) or masks[0]
        self.keys_in_rows = {pattern & self.mask for _, pattern, _ in rows}

    def __missing__(self, key: int) -> object:
        seen = self.mask
        left = [
            (mask & ~seen, pattern & ~seen, outcome)
            for mask, pattern, outcome in self.rows
            if key & mask == pattern & seen
        ]
        if not left:
            found = self.default
        else:
            found = Decoder(self.default, left) if left[0][0] else left[0][2]
        if seen.bit_count() <= _WIDEST_KEY or key in self.keys_in_rows:
            self[key] = found
        return found
