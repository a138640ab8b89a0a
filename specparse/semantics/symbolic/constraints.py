"""The constraints of an operator's result, from those of its operands.

`{1..3} + {10}` is `{11..13}`. The other operators leave gaps, so ranges are taken value by value:
`{1..3} * {10}` is `{10, 20, 30}`. Past the language's limits on that, the result is only a range
around the values, and is marked imprecise.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

from specparse.semantics.symbolic import numbers
from specparse.semantics.symbolic.numbers import Intervals
from specparse.semantics.symbolic.terms import Constraint, Operation, Term, equal, normalise, number
from specparse.source.files import Span

_MAX_LISTED_RANGE = 2**14
_MAX_LISTED_PAIRS = 2**17
_MAX_LISTED_BITS = 2**28


class Result(NamedTuple):
    """There are no `constraints` if the operation fails for all operands."""

    constraints: tuple[Constraint, ...]
    imprecise: bool


class _Listed(NamedTuple):
    """Constraints with their ranges written out, as far as possible."""

    values: list[int]
    others: list[Constraint]
    imprecise: bool


def bounds(constraint: Constraint) -> tuple[Term, Term]:
    return constraint if isinstance(constraint, tuple) else (constraint, constraint)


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


def combine(op: str, left: Sequence[Constraint], right: Sequence[Constraint], span: Span) -> Result:
    if op in ("+", "-"):
        return Result(_simplify(_cross(op, product(left, right), span)), False)
    if op in numbers.LEAST_RIGHT_OPERAND:
        right = list(_at_least(numbers.LEAST_RIGHT_OPERAND[op], right))
    first, second = _list(left), _list(right)
    imprecise = first.imprecise or second.imprecise
    count = len(second.values) + len(second.others)
    if op != "MOD":
        count *= len(first.values) + len(first.others)
    too_many = count > _MAX_LISTED_PAIRS
    if op == "MOD":
        divisors = right if too_many else [*sorted(second.values)[-1:], *second.others]
        results: Iterable[Constraint] = [(0, _apply("-", bounds(d)[1], 1, span)) for d in divisors]
    elif too_many or _too_large(op, first.values, second.values):
        results = _cross(op, product(left, right), span)
    else:
        pairs = chain(
            product(first.others, [*second.values, *second.others]),
            product(first.values, second.others),
        )
        results = chain(_all_results(op, first.values, second.values), _cross(op, pairs, span))
    return Result(_simplify(results), imprecise or too_many)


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
    values: list[int] = []
    others: list[Constraint] = []
    imprecise = False
    for constraint in constraints:
        if isinstance(constraint, int):
            values.append(constraint)
            continue
        low, high = map(number, constraint) if isinstance(constraint, tuple) else (None, None)
        if low is None or high is None:
            others.append(constraint)
        elif high - low > _MAX_LISTED_RANGE:
            others.append(constraint)
            imprecise = True
        elif len(values) <= _MAX_LISTED_PAIRS:
            values += range(low, high + 1)
    return _Listed(values, others, imprecise)


def _too_large(op: str, left: list[int], right: list[int]) -> bool:
    if not left or not right:
        return False
    bits = numbers.result_bits(op, max(left, key=abs), max(right, key=abs))
    return bits > numbers.MAX_TRACKED_BITS or bits * len(left) * len(right) > _MAX_LISTED_BITS


def _all_results(op: str, left: list[int], right: list[int]) -> set[int]:
    if op == "DIV":
        return {a // b for a in left for b in right if not a % b}
    operator = numbers.OPERATORS[op]
    return {operator(a, b) for a in left for b in right}


def _cross(
    op: str, pairs: Iterable[tuple[Constraint, Constraint]], span: Span
) -> Iterator[Constraint]:
    for left, right in pairs:
        if not isinstance(left, tuple) and not isinstance(right, tuple):
            if op != "DIV" or not _inexact(left, right):
                yield _apply(op, left, right, span)
        elif op == "^":
            yield from _power(left, right, span)
        else:
            for (a, b), (c, d) in product(_left_ends(op, left), _right_ends(op, right)):
                if op == "DIV":
                    yield from _quotients(a, c, b, d, span)
                else:
                    yield _apply(op, a, c, span), _apply(op, b, d, span)


def _left_ends(op: str, constraint: Constraint) -> list[tuple[Term, Term]]:
    """The operands that may give the least and the greatest result, for each mix of signs."""
    if op == "*" and isinstance(constraint, tuple):
        return list(product(constraint, constraint))
    return [bounds(constraint)]


def _right_ends(op: str, constraint: Constraint) -> list[tuple[Term, Term]]:
    if op in ("+", "*") or not isinstance(constraint, tuple):
        return _left_ends(op, constraint)
    low, high = constraint
    if op == "-":
        return [(high, low)]
    least = numbers.LEAST_RIGHT_OPERAND[op]
    return [(least, high), (high, least)]


def _power(base: Constraint, exponent: Constraint, span: Span) -> Iterator[Constraint]:
    low, high = bounds(base)
    greatest = bounds(exponent)[1]
    of_negative = Operation("^", (Operation("neg", (low,), span), greatest), span)
    yield 0, _apply("^", high, greatest, span)
    yield Operation("neg", (of_negative,), span), of_negative
    if isinstance(exponent, tuple):
        yield 1


def _quotients(a: Term, c: Term, b: Term, d: Term, span: Span) -> Iterator[Constraint]:
    """The range from `a DIV c` to `b DIV d`, with its ends rounded inwards."""
    low = -(-a // c) if isinstance(a, int) and isinstance(c, int) else _apply("DIV", a, c, span)
    high = b // d if isinstance(b, int) and isinstance(d, int) else _apply("DIV", b, d, span)
    if not (isinstance(low, int) and isinstance(high, int) and low > high):
        yield low, high


def _inexact(dividend: Term, divisor: Term) -> bool:
    return isinstance(dividend, int) and isinstance(divisor, int) and dividend % divisor != 0


def _apply(op: str, left: Term, right: Term, span: Span) -> Term:
    if isinstance(left, int) and isinstance(right, int):
        value = numbers.compute(op, left, right)
        if value is not None:
            return value
    return normalise(Operation(op, (left, right), span))


def _simplify(constraints: Iterable[Constraint]) -> tuple[Constraint, ...]:
    """Merges the numbers, and drops repeats among the rest."""
    ranges: list[tuple[int, int]] = []
    others: list[Constraint] = []
    for constraint in constraints:
        low, high = constraint if isinstance(constraint, tuple) else (constraint, constraint)
        if isinstance(low, int) and isinstance(high, int) and low <= high:
            ranges.append((low, high))
        elif not any(same_constraint(constraint, other) for other in others[-4:]):
            others.append(constraint)
    return (*from_intervals(numbers.union(ranges)), *others)
