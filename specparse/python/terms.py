"""A Python expression under construction, with what is known about its value."""

from functools import lru_cache
from math import inf
from typing import Any, TypeAlias

from msgspec import Struct

from specparse.ir.types import BitsType, EnumType, IntType, Size

# How tightly an expression binds.
CHOICE, OR, AND, NOT, COMPARE, BIT_OR, BIT_XOR, BIT_AND, SHIFT, SUM, PRODUCT, UNARY, ATOM = range(
    13
)

# What evaluating it involves. Each level may also do what those below it do.
CONSTANT = 0
NAME = 1
"""An immutable Python local."""
VARIABLE = 2
"""A mutable one. No expression changes it."""
PURE = 3
READS = 4
FAILS = 5
WRITES = 6

Bound: TypeAlias = Any
"""An `int`, or an infinite `float`."""
Fact: TypeAlias = tuple[str, Bound, Bound]
"""The bounds of a Python local."""

TRACKED_BITS = 256
"""Larger bounds count as infinite, so that sums and products of bounds still convert to float."""
_LARGEST = 1 << TRACKED_BITS
_UNBOUNDED = (-inf, inf)


class Term(Struct, eq=False):
    """`low` and `high` bound an integer, bitvector or label. Only a constant has a `value`."""

    text: str
    rank: int
    effect: int
    low: Bound = -inf
    high: Bound = inf
    value: Any = None
    if_true: tuple[Fact, ...] = ()
    if_false: tuple[Fact, ...] = ()
    opposite: tuple[str, int] | None = None
    """The text and rank of the negation, where that needs no `not`."""

    def at(self, rank: int) -> str:
        """The text, for a place that needs at least this rank."""
        return self.text if self.rank >= rank else f"({self.text})"

    def within(self, low: Bound, high: Bound) -> "Term":
        if self.effect == CONSTANT or (low <= self.low and self.high <= high):
            return self
        return Term(self.text, self.rank, self.effect, max(low, self.low), min(high, self.high))


TRUE = Term("True", ATOM, CONSTANT, value=True)
FALSE = Term("False", ATOM, CONSTANT, value=False)


def clamp(low: Bound, high: Bound) -> tuple[Bound, Bound]:
    if low >= -_LARGEST and high <= _LARGEST and low <= high:
        return low, high
    return (
        -inf if low < -_LARGEST else min(low, _LARGEST),
        inf if high > _LARGEST else max(high, -_LARGEST),
    )


def ones(width: Bound) -> Bound:
    """The highest value of a bitvector."""
    return (1 << max(width, 0)) - 1 if width <= TRACKED_BITS else inf


def bounds_of(type: Any) -> tuple[Bound, Bound]:
    kind = type.__class__
    if kind is BitsType:
        return _bounds_of_bits(type.width) if isinstance(type.width, int) else (0, inf)
    if kind is IntType and type.ranges:
        return _bounds_of_ranges(type.ranges)
    return (0, len(type.labels) - 1) if kind is EnumType else _UNBOUNDED


@lru_cache(maxsize=256)
def _bounds_of_bits(width: int) -> tuple[Bound, Bound]:
    return 0, ones(width)


@lru_cache(maxsize=1024)
def _bounds_of_ranges(ranges: tuple[tuple[Size, Size], ...]) -> tuple[Bound, Bound]:
    low = min([low if isinstance(low, int) else -inf for low, _ in ranges])
    return clamp(low, max([high if isinstance(high, int) else inf for _, high in ranges]))


def digits(value: int) -> str:
    """A literal. Python refuses very long decimal ones."""
    return str(value) if -1024 < value < 1024 else hex(value)


@lru_cache(maxsize=4096)
def number(value: int) -> Term:
    low, high = clamp(value, value)
    return Term(digits(value), ATOM if value >= 0 else UNARY, CONSTANT, low, high, value)


def infix(a: Term, sign: str, b: Term, rank: int, low: Bound = -inf, high: Bound = inf) -> Term:
    """A left-associative operation."""
    left = a.text if a.rank >= rank else f"({a.text})"
    right = b.text if b.rank > rank else f"({b.text})"
    return Term(f"{left} {sign} {right}", rank, max(a.effect, b.effect, PURE), low, high)


def effect_of(terms: list[Term], least: int = PURE) -> int:
    for term in terms:
        if term.effect > least:
            least = term.effect
    return least


def listed(terms: list[Term]) -> str:
    return ", ".join([term.text for term in terms])


def tupled(texts: list[str]) -> str:
    return f"({texts[0]},)" if len(texts) == 1 else f"({', '.join(texts)})"
