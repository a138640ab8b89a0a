"""The netlist being built, and the path through the ASL that is being followed."""

from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from specparse.verilog.elaborate import linear
from specparse.verilog.elaborate.facts import Facts
from specparse.verilog.elaborate.horizons import Horizons
from specparse.verilog.elaborate.precision import Precision
from specparse.verilog.elaborate.refusal import MAX_NODES, MAX_STEPS, TOO_LARGE, Refusal
from specparse.verilog.elaborate.splitting import tighten
from specparse.verilog.elaborate.values import Atom, Bool, Int, Origin, Terms, Test
from specparse.verilog.netlist.builder import Builder
from specparse.verilog.netlist.nodes import Kind, Node, width_of

_MAX_MEANING = 48
"""Parts of a boolean's meaning; a larger one is forgotten, so that reasoning stays cheap."""
_UNKNOWN_BITS = 32


class PathEnded(Exception):
    """No input goes further on this path: it has returned, thrown or failed."""


class Circuit:
    """`reached` is 1 where the current function's run gets here, or has already failed."""

    def __init__(self, precision: Precision, horizons: Horizons) -> None:
        self.horizons = horizons
        self.precision = precision
        self.builder = Builder()
        self.facts = Facts({})
        self.reached = self.builder.true
        self.faults: list[Node] = []
        self.true = Bool(self.builder.true)
        self.false = Bool(self.builder.false)
        self.shifts: dict[tuple[Node, Node, Terms], list[Any]] = {}
        """The shifters built so far for each significand, denominator and exponent."""
        self.summed: set[tuple[Terms, ...]] = set()
        """The sums of reals that have been worked out whole, by the terms of their parts."""
        self._atoms: dict[Hashable, Atom] = {}
        self._booleans: dict[tuple[object, ...], Bool] = {}
        self._sums: dict[Terms, Node] = {}
        self._steps = 0

    def charge(self, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS or self.builder.size > MAX_NODES:
            raise Refusal(
                TOO_LARGE,
                f"unrolling takes over {MAX_STEPS:,} steps or {MAX_NODES:,} operations",
                "build a smaller part, such as the body of the loop, or lower its bounds",
            )

    def require(self, condition: Bool) -> None:
        """Raises `fault` unless a condition holds; from here on, it is known to."""
        if self.facts.decide(condition):
            return
        facts = self.facts.assume(condition)
        if facts is None:
            raise self.fail()
        self.fault_if(self.builder.not_(condition.node))
        self.facts = facts

    def fault_if(self, condition: Node) -> None:
        if not condition.equals(0):
            self.faults.append(self.builder.and_(self.reached, condition))

    def fail(self) -> PathEnded:
        self.fault_if(self.builder.true)
        return PathEnded()

    def supposing(self, condition: Bool, truth: bool = True) -> AbstractContextManager[None]:
        """For values that are used only where a condition has a value."""
        return self.knowing(self.facts.assume(condition, truth) or self.facts)

    @contextmanager
    def knowing(self, facts: Facts) -> Iterator[None]:
        before, self.facts = self.facts, facts
        try:
            yield
        finally:
            self.facts = before

    def tighten(self, x: Int, first: Int = linear.ZERO) -> Int:
        """Slower than `Facts.sharpen`, and sharper: for numbers that decide a width."""
        return tighten(self.facts, x, first, self.charge)

    def boolean(
        self,
        node: Node,
        test: Test | None = None,
        both: tuple[Bool, Bool] | None = None,
        inverse: Bool | None = None,
        follows: tuple[tuple[bool, Test], ...] = (),
    ) -> Bool:
        if node.lo == node.hi:
            return self.true if node.lo else self.false
        size = 1 + (inverse.size if inverse else both[0].size + both[1].size if both else 0)
        if both and size > _MAX_MEANING:
            both, size = None, 1
        key = node, test, both, inverse, follows
        made = self._booleans.get(key)
        if made is None:
            made = self._booleans[key] = Bool(node, test, both, inverse, size, follows)
        return made

    def integer(self, node: Node, origin: Origin | None = None) -> Int:
        lo, hi = node.lo, node.hi
        if lo == hi:
            return linear.const(lo)
        if node.kind is Kind.NARROW:
            node = node.args[0]
        atom = self._atoms.get((node, origin))
        if atom is None:
            atom = self._atoms[node, origin] = Atom(node, origin, len(self._atoms))
        return Int(atom.alone, 0, lo, hi)

    def unknown(self, meaning: Hashable) -> Int:
        """A number for facts to be about. It must never reach the hardware."""
        if meaning not in self._atoms:
            node = self.builder.input("", _UNKNOWN_BITS, signed=True)
            self._atoms[meaning] = Atom(node, None, len(self._atoms))
        return linear.form(self._atoms[meaning].alone)

    def node(self, x: Int) -> Node:
        """The hardware for `x`. It is narrowed only if that saves bits, so that paths share it."""
        b = self.builder
        if not x.terms:
            return b.const(x.offset)
        if x.offset and all(factor < 0 for _, factor in x.terms):
            node = b.sub(b.const(x.offset), self._sum(linear.divided(x.terms, -1)))
        else:
            node = b.add(self._sum(x.terms), b.const(x.offset)) if x.offset else self._sum(x.terms)
        saves = width_of(x.lo, x.hi) < node.width or node.lo < 0 <= x.lo
        return b.narrow(node, x.lo, x.hi) if saves else node

    def tight_node(self, x: Int) -> Node:
        return self.builder.narrow(self.node(x), x.lo, x.hi)

    def _sum(self, terms: Terms) -> Node:
        if len(terms) == 1 and terms[0][1] == 1:
            return terms[0][0].node
        if terms not in self._sums:
            self._sums[terms] = self._new_sum(terms)
        return self._sums[terms]

    def _new_sum(self, terms: Terms) -> Node:
        b = self.builder
        factor = linear.content(terms)
        if factor > 1:
            node, places = self._sum(linear.divided(terms, factor)), linear.exact_log2(factor)
            return b.mul(node, b.const(factor)) if places is None else b.shl(node, places)
        if len(terms) == 1:
            return b.neg(terms[0][0].node)
        # Terms of one weight are summed first, at their own narrow width.
        weight = max(abs(factor) for _, factor in terms)
        last = tuple(term for term in terms if abs(term[1]) == weight) if weight > 1 else terms[-1:]
        first = tuple(term for term in terms if term not in last)
        for kept, taken in ((first, last), (last, first)):
            if all(factor < 0 for _, factor in taken):
                return b.sub(self._sum(kept), self._sum(linear.divided(taken, -1)))
        return b.add(self._sum(first), self._sum(last))
