"""Proves that a loop ends where that follows only from how its variables relate."""

from functools import cached_property

from specparse.ir.nodes import Local, Repeat, While
from specparse.verilog.elaborate import integers, linear, logic, merging
from specparse.verilog.elaborate.exploration import Variable, most_passes, tested
from specparse.verilog.elaborate.paths import Paths
from specparse.verilog.elaborate.values import Bool, Int, Value


class Progress:
    def __init__(self, paths: Paths, loop: While | Repeat) -> None:
        self._paths = paths
        self._c = paths.c
        self._loop = loop
        self._entry = paths.mark()
        self._earlier = linear.ZERO
        self._lengths: list[int] = []

    def ended(self, test: Bool, done: int) -> Bool:
        """The loop's test after so many passes, or true if no input takes it further."""
        # Facts pile up in a loop that never ends, and each makes the next pass slower.
        self._c.charge(len(self._c.facts.known) // 16)
        self._follow_distance(test)
        return self._c.true if test.known is None and done >= self._most_passes else test

    def restate(self) -> None:
        """Makes one term of each end of the distance, so that no pass is harder than the first."""
        c, variables = self._c, self._paths.locals
        if not self._earlier.terms or self._has_stalled():
            return
        ends = {
            local: x
            for local in self._tested
            if isinstance(local, Local) and isinstance(x := variables.get(local), Int)
        }
        if len(ends) != 2 or not (gap := linear.minus(*ends.values())).terms:
            return
        if linear.normalised(gap.terms)[0] != self._earlier.terms:
            return
        gap = c.facts.sharpen(gap)
        for local, x in ends.items():
            # What is immutable is never merged, so it must hold on other paths too.
            if local.mutable:
                variables[local] = ends[local] = integers.sealed(c, c.facts.sharpen(x))
        self._earlier = linear.minus(*ends.values())
        c.facts = c.facts.noting(self._earlier, gap.lo, gap.hi)

    @cached_property
    def _tested(self) -> list[Variable]:
        return tested(self._loop)

    @cached_property
    def _most_passes(self) -> float:
        c, entry = self._c, self._entry
        values: dict[Variable, Value] = {
            local: x for local, x in entry.locals.items() if isinstance(x, Int)
        }
        for name in self._tested:
            if isinstance(name, str):
                values[name] = self._paths.read(name, entry.written)
        with c.knowing(entry.facts):
            values = {variable: merging.sharpen(c, x) for variable, x in values.items()}
        return most_passes(self._loop, {key: x for key, x in values.items() if isinstance(x, Int)})

    def _follow_distance(self, ended: Bool) -> None:
        """In a binary search `high - low` shrinks, though neither must."""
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
