"""Symbolic values.

What a value claims, such as the interval of an integer or the meaning of a boolean, holds on the
path that computed it. Elsewhere its nodes may be undefined, and nothing uses them.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct

from specparse.verilog.elaborate.horizons import Site
from specparse.verilog.elaborate.intervals import Runs
from specparse.verilog.netlist.nodes import Node


class Atom:
    """A node as an unknown of linear forms, with how it was made where that helps later."""

    __slots__ = ("alone", "node", "origin", "serial")

    def __init__(self, node: Node, origin: Origin | None, serial: int) -> None:
        self.node = node
        self.origin = origin
        self.serial = serial
        self.alone: Terms = ((self, 1),)


Terms: TypeAlias = tuple[tuple[Atom, int], ...]
"""Atoms with their coefficients, oldest first."""


class Int(Struct, frozen=True):
    """An integer, bitvector or label: the sum of `terms` and `offset`, within `lo..hi`.

    No adder is built until a node is needed, so terms can cancel first.
    """

    terms: Terms
    offset: int
    lo: int
    hi: int

    def same(self, other: Int) -> bool:
        return self.offset == other.offset and self.terms == other.terms

    def equals(self, value: int) -> bool:
        return self.lo == value == self.hi

    @property
    def bits(self) -> int:
        """The bits of the greatest magnitude."""
        return max(-self.lo, self.hi).bit_length()


Test: TypeAlias = tuple[Terms, Runs]
"""That a sum of terms, in the normal form of `linear.normalised`, lies in a set."""


class Bool(Struct, eq=False):
    """A boolean, and what it is equivalent to: a test, a conjunction, or a negation.

    The second of `both` need be defined only where the first is true. `size` counts the parts.
    `follows` pairs values of the boolean with tests that they imply, but are not equivalent to.
    """

    node: Node
    test: Test | None = None
    both: tuple[Bool, Bool] | None = None
    inverse: Bool | None = None
    size: int = 1
    follows: tuple[tuple[bool, Test], ...] = ()
    _subjects: frozenset[Terms | Node] | None = None

    @property
    def subjects(self) -> frozenset[Terms | Node]:
        """All that a fact could be about, and bear on this."""
        if self._subjects is None:
            parts = (self.inverse,) if self.inverse else self.both or ()
            own: list[Terms | Node] = [self.node, self.test[0]] if self.test else [self.node]
            self._subjects = frozenset(own).union(*(part.subjects for part in parts))
        return self._subjects

    @property
    def known(self) -> bool | None:
        return bool(self.node.lo) if self.node.lo == self.node.hi else None


class Choice(Struct, frozen=True):
    """`leaves` counts the constants that it chooses among; 0 if it can choose anything else."""

    condition: Bool
    then: Int
    otherwise: Int
    leaves: int


class Power(Struct, frozen=True):
    """Two to the power `exponent`."""

    exponent: Int


class Quotient(Struct, frozen=True):
    """`(dividend - remainder) / divisor`, which is exact."""

    dividend: Int
    divisor: int
    remainder: Int


Origin: TypeAlias = Choice | Power | Quotient


class Scaled(Struct, frozen=True):
    """`significand * 2^exponent / denominator`, negated if `negated` is true.

    The significand may have a sign of its own. The denominator is positive. If the number may be
    one of the numbered `sums`, whatever uses its digits must tell `Precision`.
    """

    negated: Bool
    significand: Int
    exponent: Int
    denominator: Int
    sums: frozenset[int] = frozenset()

    def same_size(self, other: Scaled) -> bool:
        """Whether the two differ in `negated` at most."""
        return (
            self.significand.same(other.significand)
            and self.exponent.same(other.exponent)
            and self.denominator.same(other.denominator)
        )


class Real(Struct, frozen=True):
    """The sum of up to two parts, which are aligned only if something needs all the digits."""

    parts: tuple[Scaled, ...]


class Marked(Struct, frozen=True):
    """A real that is `marker` where `condition` holds. Each side is defined only in its case.

    If it was made from a vast integer, it has that one's `sites`.
    """

    condition: Bool
    marker: Real
    usual: Real
    sites: frozenset[Site] = frozenset()


class Vast(Struct, frozen=True):
    """An integer of up to `bits` bits, for which the narrower `near` stands in.

    Where the two differ, both are at least `reach` from zero, on the same side of it. A `reach` of
    0 claims nothing. They agree in their lowest `low_bits` bits.
    `real` is the integer itself, if that is known.
    """

    near: Int
    reach: int
    bits: int
    sites: frozenset[Site]
    low_bits: int
    real: Real | Marked | None = None


class Text(Struct, frozen=True):
    """A string; `None` if it depends on the inputs."""

    value: str | None


class Stored(Struct, eq=False):
    """A part of the global state as it was on entry. Opening a part is what gives it ports."""

    open: Callable[[], Value]
    is_scalar: bool


Value: TypeAlias = "Int | Vast | Bool | Real | Marked | Text | Stored | tuple[Value, ...]"


def items_of(aggregate: Value) -> tuple[Value, ...]:
    opened = aggregate.open() if isinstance(aggregate, Stored) else aggregate
    assert isinstance(opened, tuple)
    return opened
