"""Sets of integers, as sorted runs that neither overlap nor touch."""

from collections.abc import Iterable

Runs = tuple[tuple[int, int], ...]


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
    return tuple([(max(a, lo), min(b, hi)) for a, b in runs if a <= hi and b >= lo])


def intersect(first: Runs, second: Runs) -> Runs:
    if len(first) < len(second):
        first, second = second, first
    if len(second) == 1:
        return clip(first, *second[0])
    return tuple([run for lo, hi in second for run in clip(first, lo, hi)])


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
        return solve(tuple((-hi, -lo) for lo, hi in runs), -factor, -offset)
    return union((-((offset - lo) // factor), (hi - offset) // factor) for lo, hi in runs)
