"""Sets of integers, as sorted runs that neither overlap nor touch."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import chain
from operator import itemgetter

Runs = tuple[tuple[int, int], ...]

_FIRST, _LAST = itemgetter(0), itemgetter(1)


def union(runs: Iterable[tuple[int, int]]) -> Runs:
    merged: list[tuple[int, int]] = []
    for lo, hi in sorted(runs):
        if lo > hi:
            continue
        if merged and lo <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(hi, merged[-1][1])
        else:
            merged.append((lo, hi))
    return tuple(merged)


def clip(runs: Runs, lo: int, hi: int) -> Runs:
    if not runs or (lo <= runs[0][0] and runs[-1][1] <= hi):
        return runs
    if lo > hi:
        return ()
    if len(runs) == 1:
        ((first, last),) = runs
        first, last = first if first > lo else lo, last if last < hi else hi
        return ((first, last),) if first <= last else ()
    kept = runs[bisect_left(runs, lo, key=_LAST) : bisect_right(runs, hi, key=_FIRST)]
    if len(kept) <= 1:
        return kept and ((max(kept[0][0], lo), min(kept[0][1], hi)),)
    if kept[0][0] < lo:
        kept = ((lo, kept[0][1]), *kept[1:])
    return (*kept[:-1], (kept[-1][0], hi)) if kept[-1][1] > hi else kept


def intersect(first: Runs, second: Runs) -> Runs:
    if len(first) < len(second):
        first, second = second, first
    if len(second) == 1:
        return clip(first, *second[0])
    if len(second) == 2:
        return clip(first, *second[0]) + clip(first, *second[1])
    return tuple(chain.from_iterable([clip(first, lo, hi) for lo, hi in second]))


def complement(runs: Runs, lo: int, hi: int) -> Runs:
    """The numbers from `lo` to `hi` that are in none of the runs."""
    gaps = []
    for first, last in clip(runs, lo, hi):
        if lo < first:
            gaps.append((lo, first - 1))
        lo = last + 1
    if lo <= hi:
        gaps.append((lo, hi))
    return tuple(gaps)


def solve(runs: Runs, factor: int, offset: int) -> Runs:
    """Every `x` for which `factor * x + offset` is in the runs."""
    if factor == 1:
        return tuple([(lo - offset, hi - offset) for lo, hi in runs]) if offset else runs
    if factor < 0:
        return solve(tuple((-hi, -lo) for lo, hi in reversed(runs)), -factor, -offset)
    return union((-((offset - lo) // factor), (hi - offset) // factor) for lo, hi in runs)
