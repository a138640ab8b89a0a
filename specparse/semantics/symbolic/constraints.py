"""The constraints of an operator's result, from those of its operands.

`{1..3} + {10}` is `{11..13}`. The other operators leave gaps, so ranges are taken value by value:
`{1..3} * {10}` is `{10, 20, 30}`. Past the language's limits on that, the result is only a range
around the values, and is marked imprecise.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product, starmap
from typing import NamedTuple

from specparse.semantics.symbolic import numbers
from specparse.semantics.symbolic.extremes import apply, pair_results
from specparse.semantics.symbolic.numbers import Intervals
from specparse.semantics.symbolic.terms import (
    Constraint,
    Operation,
    Term,
    bounds,
    equal,
    identity,
    number,
)
from specparse.source.files import Span

_MAX_LISTED_RANGE = 2**14
_MAX_LISTED_PAIRS = 2**17

# These limits are ours, and only keep the checker quick. Past one, a result is looser.
_MAX_LISTED_BITS = 2**28
_MAX_PAIRS = 2**20
_MAX_SYMBOLIC_FACTORS = 64

_RangePairs = Iterable[tuple[tuple[int, int], tuple[int, int]]]


class Result(NamedTuple):
    """The values that an operation can give."""

    known: Intervals
    others: tuple[Constraint, ...]
    imprecise: bool


class _Listed(NamedTuple):
    """Constraints with their ranges written out, as far as possible."""

    constraints: list[Constraint]
    imprecise: bool


def from_intervals(intervals: Intervals) -> tuple[Constraint, ...]:
    return tuple([pair[0] if pair[0] == pair[1] else pair for pair in intervals])


def same_constraint(first: Constraint, second: Constraint) -> bool:
    if isinstance(first, tuple) != isinstance(second, tuple):
        return False
    return all(map(equal, bounds(first), bounds(second)))


def negate(constraints: Iterable[Constraint], span: Span) -> tuple[Constraint, ...]:
    def minus(term: Term) -> Term:
        return Operation("neg", (term,), span)

    return tuple(
        (minus(each[1]), minus(each[0])) if isinstance(each, tuple) else minus(each)
        for each in constraints
    )


def combine(
    op: str, left: Sequence[Constraint], right: Sequence[Constraint], span: Span
) -> Result | None:
    """`None` if the operation is sure to fail."""
    if op in ("+", "-"):
        return _gather(*_cross(op, left, right, span), imprecise=False)
    if op in numbers.LEAST_RIGHT_OPERAND:
        right = list(_at_least(numbers.LEAST_RIGHT_OPERAND[op], right))
        if not right:
            return None
    first, second = _list(left), _list(right)
    too_many = (
        len(second.constraints) * (1 if op == "MOD" else len(first.constraints)) > _MAX_LISTED_PAIRS
    )
    imprecise = first.imprecise or second.imprecise or too_many
    if op == "MOD":
        divisors = [bounds(each)[1] for each in (right if too_many else second.constraints)]
        return _gather([], [(0, apply("-", each, 1, span)) for each in divisors], imprecise)
    if not too_many and not _too_large(op, first.constraints, second.constraints):
        left, right = first.constraints, second.constraints
    result = _gather(*_cross(op, left, right, span), imprecise)
    return None if op == "DIV" and not result.known and not result.others else result


def _at_least(least: int, constraints: Iterable[Constraint]) -> Iterator[Constraint]:
    """Drops the right operands for which an operation is sure to fail."""
    for constraint in constraints:
        low, high = bounds(constraint)
        bottom, top = number(low), number(high)
        low_fails = bottom is not None and bottom < least
        high_fails = top is not None and top < least
        if not low_fails and not high_fails:
            yield constraint
        elif not high_fails:
            yield least, high
        elif not low_fails:
            yield low, -least


def _list(constraints: Iterable[Constraint]) -> _Listed:
    listed: list[Constraint] = []
    imprecise = False
    for constraint in constraints:
        if not isinstance(constraint, tuple):
            listed.append(constraint)
            continue
        low, high = number(constraint[0]), number(constraint[1])
        if low is None or high is None:
            listed.append(constraint)
        elif high - low > _MAX_LISTED_RANGE:
            listed.append(constraint)
            imprecise = True
        elif len(listed) <= _MAX_LISTED_PAIRS:
            listed += range(low, high + 1)
    return _Listed(listed, imprecise)


def _too_large(op: str, left: Sequence[Constraint], right: Sequence[Constraint]) -> bool:
    """Whether the results of the single numbers would take too much memory."""
    these, those = ([each for each in side if type(each) is int] for side in (left, right))
    if not these or not those:
        return False
    bits = numbers.result_bits(op, max(these, key=abs), max(those, key=abs))
    return bits > numbers.MAX_TRACKED_BITS or bits * len(these) * len(those) > _MAX_LISTED_BITS


class _Sorted(NamedTuple):
    values: list[int]
    ranges: list[tuple[int, int]]
    others: list[Constraint]

    @property
    def singles(self) -> list[tuple[int, int]]:
        return [(value, value) for value in self.values]

    @property
    def numbers(self) -> list[Constraint]:
        return [*self.values, *self.ranges]


def _sort(constraints: Iterable[Constraint]) -> _Sorted:
    found = _Sorted([], [], [])
    for each in constraints:
        if type(each) is int:
            found.values.append(each)
        elif type(each) is tuple and type(each[0]) is int and type(each[1]) is int:
            found.ranges.append((each[0], each[1]))
        else:
            found.others.append(each)
    return found


def _cross(
    op: str, left: Sequence[Constraint], right: Sequence[Constraint], span: Span
) -> tuple[list[tuple[int, int]], Iterable[Constraint]]:
    """The result for every pair. There can be 100,000, so plain numbers take a short way."""
    this, that = _sort(left), _sort(right)
    if len(left) * len(right) > _MAX_PAIRS:
        this, that = _hull(this), _hull(that)
    ranges: list[tuple[int, int]] = []
    sides = [(this.others, that.others)]
    if op == "*":
        sides += [(this.others, _factors(that)), (_factors(this), that.others)]
    else:
        sides += [(this.others, that.numbers), (this.numbers, that.others)]
    if op in _ON_RANGES:
        ranges += _ON_RANGES[op](product(this.ranges, [*that.singles, *that.ranges]))
        ranges += _ON_RANGES[op](product(this.singles, that.ranges))
    else:
        sides += [(list(this.ranges), that.numbers), (list(this.values), list(that.ranges))]
    if _too_large(op, this.values, that.values):
        sides.append((list(this.values), list(that.values)))
    else:
        operator, exact = numbers.OPERATORS[op], op == "DIV"
        found = {operator(a, b) for a in this.values for b in that.values if not (exact and a % b)}
        ranges += [(value, value) for value in sorted(found)]
    return ranges, pair_results(op, chain.from_iterable(starmap(product, sides)), span)


def _hull(side: _Sorted) -> _Sorted:
    known = numbers.union([*side.singles, *side.ranges])
    return _Sorted([], [(known[0][0], known[-1][1])] if known else [], side.others)


def _factors(side: _Sorted) -> list[Constraint]:
    return (_hull(side) if len(side.values) > _MAX_SYMBOLIC_FACTORS else side).numbers


def _sums(pairs: _RangePairs) -> list[tuple[int, int]]:
    return [(a + c, b + d) for (a, b), (c, d) in pairs]


def _differences(pairs: _RangePairs) -> list[tuple[int, int]]:
    return [(a - d, b - c) for (a, b), (c, d) in pairs]


def _products(pairs: _RangePairs) -> list[tuple[int, int]]:
    corners = [(a * c, a * d, b * c, b * d) for (a, b), (c, d) in pairs]
    return [(min(each), max(each)) for each in corners]


_ON_RANGES = {"+": _sums, "-": _differences, "*": _products}


def _gather(ranges: list[tuple[int, int]], rest: Iterable[Constraint], imprecise: bool) -> Result:
    """Merges the numbers and drops repeats. An empty range stays only if there is nothing else."""
    found = _sort(rest)
    ranges = [*ranges, *found.ranges, *found.singles]
    distinct = {(type(each) is tuple, *map(identity, bounds(each))): each for each in found.others}
    others = list(distinct.values())
    known = numbers.union(ranges)
    return Result(known, tuple(others if known else [*ranges[:1], *others]), imprecise)
