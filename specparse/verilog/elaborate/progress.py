"""Proves that a loop such as a binary search ends: `high - low` shrinks, though neither must."""

from specparse.verilog.elaborate import linear, logic
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.values import Bool, Int


class Progress:
    """Follows the distance that a loop tests, for as long as each pass shortens it."""

    def __init__(self, c: Circuit) -> None:
        self._c = c
        self._earlier = linear.ZERO
        self._lengths: list[int] = []

    def note(self, ended: Bool) -> None:
        c, test = self._c, logic.test_of(ended)
        if not test or len(test[0]) < 2 or self._has_stalled():
            return
        distance = linear.form(test[0])
        bounded = c.tighten(distance, first=self._news(distance))
        c.facts = c.facts.noting(distance, bounded.lo, bounded.hi)
        self._earlier = distance
        self._lengths.append(max(-bounded.lo, bounded.hi))

    def _has_stalled(self) -> bool:
        return len(self._lengths) > 2 and self._lengths[-1] >= self._lengths[-3]

    def _news(self, distance: Int) -> Int:
        """The choices of the latest pass, whose cases lead back to the distance before."""
        old = {atom for atom, _ in self._earlier.terms}
        return linear.form(tuple(term for term in distance.terms if term[0] not in old))
