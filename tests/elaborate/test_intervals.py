"""Runs behave as the sets that they stand for, and stay in normal form."""

from itertools import product

from specparse.verilog.elaborate.intervals import clip, complement, intersect, solve, union

NUMBERS = range(-3, 3)
SETS = [{n for at, n in enumerate(NUMBERS) if members >> at & 1} for members in range(64)]


def runs(numbers):
    return union((number, number) for number in numbers)


def test_intersection():
    for first, second in product(SETS, SETS):
        assert intersect(runs(first), runs(second)) == runs(first & second)


def test_clipping_and_complement():
    for numbers, lo, hi in product(SETS, NUMBERS, NUMBERS):
        between = set(range(lo, hi + 1))
        assert clip(runs(numbers), lo, hi) == runs(numbers & between)
        assert complement(runs(numbers), lo, hi) == runs(between - numbers)


def test_solving():
    for numbers, factor, offset in product(SETS, (-3, -1, 1, 2), (-1, 0, 4)):
        wanted = {x for x in range(-9, 9) if factor * x + offset in numbers}
        assert solve(runs(numbers), factor, offset) == runs(wanted)
