"""The dynamic checks of generated code, other than those of primitive operations."""

from __future__ import annotations

from _thread import _local
from collections.abc import Iterable
from typing import NoReturn

from .errors import AslError, RecursionLimit
from .primitives import show_int
from .sites import AssertionFailure


def fail(message: str) -> NoReturn:
    raise AslError(message)


def failed(*operands: object) -> NoReturn:
    raise AssertionFailure(*operands)


def same(left: object, right: object) -> None:
    if left != right:
        raise AssertionFailure(left, right)


def exceeded(limit: int) -> NoReturn:
    raise AslError(f"the loop would exceed its limit of {show_int(limit)}")


def show_ranges(ranges: Iterable[tuple[int, int]]) -> str:
    parts = (show_int(a) if a == b else f"{show_int(a)}..{show_int(b)}" for a, b in ranges)
    return f"integer{{{', '.join(parts)}}}"


def narrow(value: int, *ranges: tuple[int, int]) -> int:
    """`value as integer{...}`."""
    for low, high in ranges:
        if low <= value <= high:
            return value
    raise AslError(f"the value {show_int(value)} is not of type {show_ranges(ranges)}")


class Recursion(_local):
    """Counts the calls under way, in this thread, of a function with a `recurselimit`."""

    entries = 0
    """Calls so far of all such functions. Their outcome depends on more than their arguments."""
    depth = 0

    def enter(self, limit: int) -> None:
        Recursion.entries += 1
        if self.depth >= limit:
            raise RecursionLimit(f"the recursion would exceed its limit of {show_int(limit)}")
        self.depth += 1
