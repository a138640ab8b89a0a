"""What is known on a path: the conditions that led to it and the checks that it has passed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from specparse.verilog.elaborate import linear
from specparse.verilog.elaborate.intervals import Runs, clip, complement, intersect, solve, union
from specparse.verilog.elaborate.values import Atom, Bool, Int, Terms
from specparse.verilog.netlist.nodes import Node

Known = dict[Terms | Node, Runs]
"""The values left to a normalised sum, or to the node of a boolean."""

_History: TypeAlias = "tuple[Known, _History] | None"

_TRUTH: tuple[Runs, Runs] = (((0, 0),), ((1, 1),))
_MAX_OPEN = 4


class Facts:
    """Immutable. `open` holds the latest conjunctions known to be false, but not why."""

    __slots__ = ("_history", "known", "open")

    def __init__(self, known: Known, open: tuple[Bool, ...] = (), history: _History = None) -> None:
        self.known = known
        self.open = open
        self._history = history

    def _with(self, news: Known, open: tuple[Bool, ...]) -> Facts:
        return Facts(self.known | news, open, (news, self._history))

    def _since(self, earlier: Facts) -> Known:
        """What has been learnt since then, found without going through all that is known."""
        learnt: Known = {}
        history = self._history
        while history is not None and history is not earlier._history:
            news, history = history
            learnt |= news
        return {key: self.known[key] for key in learnt}

    def sharpen(self, x: Int) -> Int:
        """`x` with the interval that it has here."""
        if not x.terms or not self.known:
            return x
        key, factor = linear.normalised(x.terms)
        if len(key) == 1 and key not in self.known:
            return x
        runs = self._values(key)
        for lo, hi in solve(((x.lo, x.hi),), factor, x.offset):
            runs = clip(runs, lo, hi)
        if not runs:
            return x
        first, last = runs[0][0] * factor + x.offset, runs[-1][1] * factor + x.offset
        return linear.within(x, min(first, last), max(first, last))

    def _values(self, key: Terms) -> Runs:
        runs = self.known.get(key)
        if runs is not None and len(key) == 1:
            return runs
        lo = hi = 0
        for atom, factor in key:
            own = self.known.get(atom.alone)
            first, last = (own[0][0], own[-1][1]) if own else (atom.node.lo, atom.node.hi)
            lo += factor * (first if factor > 0 else last)
            hi += factor * (last if factor > 0 else first)
        return ((lo, hi),) if runs is None else clip(runs, lo, hi)

    def truths(self) -> dict[Node, bool]:
        """The booleans whose values are known."""
        nodes = ((key, runs) for key, runs in self.known.items() if isinstance(key, Node))
        return {node: runs == _TRUTH[True] for node, runs in nodes if runs in _TRUTH}

    def decide(self, condition: Bool) -> bool | None:
        if condition.known is not None:
            return condition.known
        if self._implied(condition, True) is None:
            return False
        return True if self._implied(condition, False) is None else None

    def assume(self, condition: Bool, truth: bool = True) -> Facts | None:
        """These facts and one more, or `None` if that cannot be."""
        news = self._implied(condition, truth)
        if news is None:
            return None
        news = {key: runs for key, runs in news.items() if self.known.get(key) != runs}
        if not news:
            return self
        while condition.inverse:
            condition, truth = condition.inverse, not truth
        still_open = self.open
        if condition.both and not truth:
            still_open = (*still_open[1 - _MAX_OPEN :], condition)
        touched = [other for other in self.open if not other.subjects.isdisjoint(news)]
        return self._with(news, still_open)._settled(touched)

    def noting(self, x: Int, lo: int, hi: int) -> Facts:
        """These facts, and a range that `x` has been proved to have here."""
        if not x.terms:
            return self
        key, factor = linear.normalised(x.terms)
        before = self._values(key)
        runs = intersect(before, solve(((lo, hi),), factor, x.offset))
        return self._with({key: runs}, self.open) if runs and runs != before else self

    def _settled(self, conjunctions: Sequence[Bool]) -> Facts | None:
        facts = self
        for conjunction in conjunctions:
            news = facts._implied(conjunction, False)
            if news is None:
                return None
            if not news.items() <= facts.known.items():
                facts = facts._with(news, facts.open)
        return facts

    def _implied(self, condition: Bool, truth: bool) -> Known | None:
        """What follows if a condition has a value; `None` if it cannot have that value."""
        node = condition.node
        if node.lo == node.hi:
            return {} if node.lo == truth else None
        if self.known.get(node) == _TRUTH[not truth]:
            return None
        news: Known | None = {node: _TRUTH[truth]}
        if condition.test:
            key, runs = condition.test
            before = self._values(key)
            if before and not truth:
                runs = complement(runs, before[0][0], before[-1][1])
            runs = intersect(before, runs)
            if not runs:
                return None
            news = {node: _TRUTH[truth], key: runs}
        for value, (key, runs) in condition.follows:
            if value == truth:
                news = _both(news, {key: intersect(self._values(key), runs)})
        if condition.inverse:
            return _both(news, self._implied(condition.inverse, not truth))
        if condition.both:
            first = self._implied(condition.both[0], truth)
            second = self._implied(condition.both[1], truth)
            return _both(news, _both(first, second) if truth else _either(first, second))
        return news

    def extends(self, earlier: Facts) -> bool:
        return earlier is self or earlier.known.items() <= self.known.items()

    def replay(self, before: Facts, after: Facts) -> Facts:
        """These facts, which extend `before`, with what was learnt from there to `after`."""
        if self is before or after is before:
            return after if self is before else self
        news = after._since(before)
        news = _both(news, {key: self.known[key] for key in news if key in self.known}) or {}
        return self._with(news, self.open) if news else self

    def join(self, branches: Sequence[Facts]) -> Facts:
        """What holds after branches that all began with these facts."""
        first, *others = branches
        if first is self:
            return self
        shared: Known | None = first._since(self)
        for other in others:
            if not shared:
                return self
            shared = _either(shared, other.known)
        # Opposite branches leave a condition with every value, which is not worth carrying.
        news = {key: runs for key, runs in (shared or {}).items() if runs != (_extent(key),)}
        return self._with(news, self.open) if news else self

    def equating(self, atom: Atom, value: Int) -> Facts | None:
        """Restates every fact about an atom as one about its value."""
        facts = self._with({}, self.open)
        for key, runs in self.known.items():
            if isinstance(key, tuple) and any(term[0] is atom for term in key):
                x = linear.substituted(linear.form(key), atom, value)
                runs = clip(runs, x.lo, x.hi)
                if x.terms:
                    restated, factor = linear.normalised(x.terms)
                    runs = intersect(facts._values(restated), solve(runs, factor, x.offset))
                    facts.known[restated] = runs
                if not runs:
                    return None
        return facts._settled(self.open)


def _extent(key: Terms | Node) -> tuple[int, int]:
    return (key.lo, key.hi) if isinstance(key, Node) else linear.extent(key)


def _both(first: Known | None, second: Known | None) -> Known | None:
    if first is None or second is None:
        return None
    for key, runs in second.items():
        first[key] = common = intersect(first[key], runs) if key in first else runs
        if not common:
            return None
    return first


def _either(first: Known | None, second: Known | None) -> Known | None:
    if first is None or second is None:
        return second if first is None else first
    return {key: union(runs + second[key]) for key, runs in first.items() if key in second}
