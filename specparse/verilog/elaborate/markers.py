"""Keeps a constant that only marks a case apart from the real whose place it takes.

Specifications give an infinity the value `2.0 ^ 1000000`, and set a rounding error to `1.0` on
overflow. Merged at once, the first would widen every later sum, though the path to the sum rules
it out. The second would need every digit of the error, though it is only compared with zero.
"""

from collections.abc import Callable
from typing import TypeVar

from specparse.verilog.elaborate import logic, reals
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.horizons import LooksFurther
from specparse.verilog.elaborate.propositions import is_ruled_out
from specparse.verilog.elaborate.values import Bool, Marked, Real, Value

_FAR = 2**15
"""An exponent beyond those of binary128."""

_T = TypeVar("_T")


def choose(c: Circuit, condition: Bool, a: Real | Marked, b: Real | Marked) -> Real | Marked:
    first, marker_a, usual_a = _cases(c, a, b)
    second, marker_b, usual_b = _cases(c, b, a)
    marker = _either(c, condition, marker_a, marker_b)
    usual = _either(c, condition, usual_a, usual_b)
    if marker and usual:
        sites = frozenset().union(*(x.sites for x in (a, b) if isinstance(x, Marked)))
        return Marked(logic.choose(c, condition, first, second), marker, usual, sites)
    only = marker or usual
    assert only
    return only


def _cases(
    c: Circuit, x: Real | Marked, other: Real | Marked
) -> tuple[Bool, Real | None, Real | None]:
    """Where `x` is a marker, which one it is, and what it is elsewhere."""
    if isinstance(x, Marked):
        return x.condition, x.marker, x.usual
    is_far = any(part.exponent.lo > _FAR for part in x.parts)
    usual = other.usual if isinstance(other, Marked) else other
    if is_far or (reals.as_constant(x) is not None and reals.is_remainder(c, usual)):
        return c.true, x, None
    return c.false, None, x


def _either(c: Circuit, condition: Bool, a: Real | None, b: Real | None) -> Real | None:
    return reals.choose(c, condition, a, b) if a and b else a or b


def _in_each_case(c: Circuit, x: Marked, operation: Callable[[Real], _T]) -> tuple[_T, _T]:
    with c.supposing(x.condition):
        marker = operation(x.marker)
    with c.supposing(x.condition, False):
        return marker, operation(x.usual)


def mapped(c: Circuit, x: Marked, operation: Callable[[Real], Real]) -> Marked:
    """The operation must raise no fault."""
    return Marked(x.condition, *_in_each_case(c, x, operation), x.sites)


def tested(c: Circuit, x: Marked, test: Callable[[Real], Bool]) -> Bool:
    """The test must raise no fault."""
    if is_ruled_out(c.facts, x.condition.node):
        return test(x.usual)
    return logic.choose(c, x.condition, *_in_each_case(c, x, test))


def merged(c: Circuit, x: Marked) -> Real:
    if is_ruled_out(c.facts, x.condition.node):
        return x.usual
    if x.sites:
        raise LooksFurther(x.sites)
    return reals.choose(c, x.condition, x.marker, x.usual)


def cancels(x: Marked, other: Value) -> bool:
    """Whether `x` is the rounding of `other`, so that only its usual case leaves a remainder."""
    if not x.sites or not isinstance(other, Real):
        return False
    return len(x.marker.parts) == len(other.parts) == 1 and other.parts[0].same_size(
        x.marker.parts[0]
    )
