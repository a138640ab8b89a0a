"""Integer operators on known numbers, and sets of numbers."""

import operator
from bisect import bisect_right
from collections.abc import Callable, Iterable
from typing import TypeAlias

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "DIV": operator.floordiv,
    "DIVRM": operator.floordiv,
    "MOD": operator.mod,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "^": operator.pow,
}

LEAST_RIGHT_OPERAND = {"DIV": 1, "DIVRM": 1, "MOD": 1, "<<": 0, ">>": 0, "^": 0}

MAX_TRACKED_BITS = 2**20
"""The checker leaves a larger result as a formula."""


def result_bits(op: str, left: int, right: int) -> int:
    """Roughly how many bits a result has, without computing it."""
    if op == "<<":
        return left.bit_length() + right if left else 0
    if op == "^":
        return (abs(left) - 1).bit_length() * right if left else 0
    return left.bit_length() + right.bit_length() if op == "*" else 0


def compute(op: str, left: int, right: int) -> int | None:
    """`None` if the operation fails, or if its result is too large to track."""
    if right < LEAST_RIGHT_OPERAND.get(op, right) or (op == "DIV" and left % right):
        return None
    if result_bits(op, left, right) > MAX_TRACKED_BITS:
        return None
    return OPERATORS[op](left, right)


Intervals: TypeAlias = tuple[tuple[int, int], ...]
"""Inclusive ranges in rising order, none empty and no two touching."""


def union(ranges: Iterable[tuple[int, int]]) -> Intervals:
    ordered = sorted([each for each in ranges if each[0] <= each[1]])
    if len(ordered) < 2:
        return tuple(ordered)
    merged = []
    start, stop = ordered[0]
    for low, high in ordered:
        if low > stop + 1:
            merged.append((start, stop))
            start, stop = low, high
        elif high > stop:
            stop = high
    return (*merged, (start, stop))


def intersection(first: Intervals, second: Intervals) -> Intervals:
    return union((max(a, c), min(b, d)) for a, b in first for c, d in second)


def is_subset(inner: Intervals, outer: Intervals) -> bool:
    if not inner:
        return True
    if len(outer) == 1:
        return outer[0][0] <= inner[0][0] and inner[-1][1] <= outer[0][1]
    lows = [low for low, _ in outer]
    for low, high in inner:
        position = bisect_right(lows, low)
        if not position or outer[position - 1][1] < high:
            return False
    return True
