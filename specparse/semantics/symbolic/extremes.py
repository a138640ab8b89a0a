"""The result of an operator on two constraints, as formulas over their ends.

The signs of symbolic ends are unknown, so there is a range for each mix of signs. Those that do not
apply turn out empty, or lie within the others.
"""

from collections.abc import Iterable, Iterator
from itertools import product

from specparse.semantics.symbolic import numbers
from specparse.semantics.symbolic.terms import Constraint, Operation, Term, bounds, normalise
from specparse.source.files import Span


def pair_results(
    op: str, pairs: Iterable[tuple[Constraint, Constraint]], span: Span
) -> Iterator[Constraint]:
    for left, right in pairs:
        if not isinstance(left, tuple) and not isinstance(right, tuple):
            if op != "DIV" or not _inexact(left, right):
                yield apply(op, left, right, span)
        elif op == "^":
            yield from _power(left, right, span)
        else:
            for (a, b), (c, d) in product(_left_ends(op, left), _right_ends(op, right)):
                if op == "DIV":
                    yield from _quotients(a, c, b, d, span)
                else:
                    yield apply(op, a, c, span), apply(op, b, d, span)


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
    yield 0, apply("^", high, greatest, span)
    yield Operation("neg", (of_negative,), span), of_negative
    if isinstance(exponent, tuple):
        yield 1


def _quotients(a: Term, c: Term, b: Term, d: Term, span: Span) -> Iterator[Constraint]:
    """The range from `a DIV c` to `b DIV d`, with its ends rounded inwards."""
    low = -(-a // c) if isinstance(a, int) and isinstance(c, int) else apply("DIV", a, c, span)
    high = b // d if isinstance(b, int) and isinstance(d, int) else apply("DIV", b, d, span)
    if not (isinstance(low, int) and isinstance(high, int) and low > high):
        yield low, high


def _inexact(dividend: Term, divisor: Term) -> bool:
    return isinstance(dividend, int) and isinstance(divisor, int) and dividend % divisor != 0


def apply(op: str, left: Term, right: Term, span: Span) -> Term:
    if isinstance(left, int) and isinstance(right, int):
        value = numbers.compute(op, left, right)
        if value is not None:
            return value
    return normalise(Operation(op, (left, right), span))
