"""Whether every value that one list of constraints allows is allowed by another.

Numbers are compared as sets. A symbolic constraint fits if the other list has its equal, or if all
that it could hold lies within what the other is sure to hold.
"""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from specparse.semantics.symbolic import numbers
from specparse.semantics.symbolic.constraints import combine, from_intervals, same_constraint
from specparse.semantics.symbolic.numbers import Intervals
from specparse.semantics.symbolic.terms import Constraint, Operation, Term, Variable, number


class Domain(NamedTuple):
    """`known` is `None` if every constraint is symbolic."""

    known: Intervals | None
    symbolic: tuple[Constraint, ...]


class _Unbounded(Exception):
    """No set of numbers is sure to hold every value."""


def domain(constraints: Iterable[Constraint]) -> Domain:
    ranges: list[tuple[int, int]] = []
    symbolic: list[Constraint] = []
    for constraint in constraints:
        if isinstance(constraint, tuple):
            low, high = number(constraint[0]), number(constraint[1])
        else:
            low = high = number(constraint)
        if low is None or high is None:
            symbolic.append(constraint)
        else:
            ranges.append((low, high))
    return Domain(numbers.union(ranges) if ranges else None, tuple(symbolic))


def contains(outer: Domain, inner: Domain) -> bool:
    if inner.known is not None and not _holds(outer, inner.known):
        return False
    return all(_holds_symbolic(outer, constraint) for constraint in inner.symbolic)


def _holds(outer: Domain, values: Intervals) -> bool:
    if outer.known is not None and numbers.is_subset(values, outer.known):
        return True
    return any(numbers.is_subset(values, _certain(constraint)) for constraint in outer.symbolic)


def _holds_symbolic(outer: Domain, constraint: Constraint) -> bool:
    if any(same_constraint(constraint, other) for other in outer.symbolic):
        return True
    try:
        return _holds(outer, _Possible().values(constraint))
    except _Unbounded:
        return False


class _Possible:
    """Finds a set that holds every value of a constraint."""

    def __init__(self) -> None:
        self._of_variable: dict[Variable, Intervals] = {}

    def values(self, constraint: Constraint) -> Intervals:
        match constraint:
            case int():
                return ((constraint, constraint),)
            case (low, high):
                first, last = self.values(low), self.values(high)
                if first and last and first[0][0] <= last[-1][1]:
                    return ((first[0][0], last[-1][1]),)
            case Variable(constraints=tuple() as declared):
                if constraint not in self._of_variable:
                    self._of_variable[constraint] = self._any_of(declared)
                return self._of_variable[constraint]
            case Operation(op="if", args=(_, then, otherwise)):
                return self._any_of((then, otherwise))
            case Operation(op="neg", args=(value,)):
                return _negated(self.values(value))
            case Operation(op=op, args=(left, right)) if op != "as":
                results = _results(constraint, self.values(left), self.values(right))
                if results is not None:
                    return results
        raise _Unbounded

    def _any_of(self, constraints: Iterable[Constraint]) -> Intervals:
        return numbers.union(pair for each in constraints for pair in self.values(each))


def _certain(constraint: Constraint) -> Intervals:
    """Values that a constraint allows whatever its variables hold."""
    match constraint:
        case int():
            return ((constraint, constraint),)
        case (low, high):
            return _certain_range(low, high)
        case Operation(op="if", args=(_, *sides)):
            return reduce(numbers.intersection, map(_certain, sides))
        case Operation(op="neg", args=(value,)):
            return _negated(_certain(value))
        case Operation(op=op, args=(left, right)) if op != "as":
            return _results(constraint, _certain(left), _certain(right)) or ()
    return ()


def _certain_range(low: Term, high: Term) -> Intervals:
    possible = _Possible()
    try:
        first, last = possible.values(low), possible.values(high)
    except _Unbounded:
        return ()
    return numbers.union([(first[-1][1], last[0][0])]) if first and last else ()


def _negated(values: Intervals) -> Intervals:
    return tuple((-high, -low) for low, high in reversed(values))


def _results(operation: Operation, left: Intervals, right: Intervals) -> Intervals | None:
    result = combine(operation.op, from_intervals(left), from_intervals(right), operation.span)
    return None if result is None or result.imprecise or result.others else result.known
