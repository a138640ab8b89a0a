"""The nodes of a netlist. Each stands for a mathematical integer: nothing overflows.

A boolean is 0 or 1, and a bitvector is non-negative. Bitwise operations see two's complement,
extended for ever.

`NARROW` is undefined where its operand is outside the promised range. So is whatever uses an
undefined value, except for a `MUX` that selects the other side, and, among booleans, an `AND`
with 0 and an `OR` with 1. A node's facts hold wherever it is defined. In hardware an undefined
value is some pattern of bits, never X. So `reached & !holds`, joined by `OR` over all checks, is
always defined if each narrowing follows from the path to it and from the checks before it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import IntEnum, auto
from operator import attrgetter
from typing import Any

from specparse.source.files import Span


class Kind(IntEnum):
    """Beside each member are its operands, and after `;` its `detail`."""

    CONST = auto()  # ; value
    INPUT = auto()  # ; (name, width, signed)
    NARROW = auto()  # a; (lo, hi)
    SLICE = auto()  # a; (low, width, signed)
    CONCAT = auto()  # high, low; the width of low, which is non-negative and fits it
    ADD = auto()  # a, b
    SUB = auto()  # a, b
    MUL = auto()  # a, b
    DIV = auto()  # a, b > 0: rounds down
    MOD = auto()  # a, b > 0
    AND = auto()  # a, b
    OR = auto()  # a, b
    XOR = auto()  # a, b
    SHL = auto()  # a, count >= 0
    SHR = auto()  # a, count >= 0: rounds down
    EQ = auto()  # a, b
    LT = auto()  # a, b
    MUX = auto()  # condition, then, otherwise
    BIT_LENGTH = auto()  # a >= 0
    TRAILING_ZEROS = auto()  # a >= 0; the result for zero, which is at least the width of a
    BIT_COUNT = auto()  # a >= 0
    TABLE = auto()  # index within the table; the entries
    INSTANCE = auto()  # a value for each input; the Netlist. It holds all outputs, the first lowest


COMMUTATIVE = frozenset({Kind.ADD, Kind.MUL, Kind.AND, Kind.OR, Kind.XOR, Kind.EQ})
# Looking up a member of an enumeration is slow, and every node needs these.
_CONST, _NARROW = Kind.CONST, Kind.NARROW


def width_of(lo: int, hi: int) -> int:
    """The fewest bits, at least one, that hold a range; two's complement if it goes below zero."""
    if lo >= 0:
        return hi.bit_length() or 1
    return max(~lo, hi).bit_length() + 1


def range_of(width: int, signed: bool) -> tuple[int, int]:
    return (-(1 << width - 1), (1 << width - 1) - 1) if signed else (0, (1 << width) - 1)


def mask(width: int) -> int:
    return (1 << width) - 1


def wrap(value: int, width: int, signed: bool) -> int:
    """The low `width` bits of `value`, read as a number."""
    value &= (1 << width) - 1
    return value - (1 << width) if signed and value >> width - 1 else value


def trailing_zeros(value: int) -> int:
    """The position of the lowest set bit of a value that is not zero."""
    return (value & -value).bit_length() - 1


class Node:
    """One operation. Only a `Builder` makes nodes, so equal operations are one object.

    The value lies in `lo..hi`, has 0 in the bits set in `zeros` and 1 in those set in `ones`.
    `serial` is greater than that of every operand. Only `name` and `span` ever change.
    """

    __slots__ = (
        "args",
        "detail",
        "hi",
        "is_boolean",
        "is_const",
        "is_narrow",
        "kind",
        "lo",
        "name",
        "ones",
        "serial",
        "signed",
        "span",
        "width",
        "zeros",
    )

    def __init__(
        self,
        kind: Kind,
        args: tuple[Node, ...],
        detail: Any,
        facts: tuple[int, int, int, int],
        serial: int,
        span: Span | None,
    ) -> None:
        self.kind = kind
        self.args = args
        self.detail = detail
        self.lo, self.hi, self.zeros, self.ones = lo, hi, _, _ = facts
        self.width = width_of(lo, hi)
        self.signed = lo < 0
        self.is_boolean = lo >= 0 and hi <= 1
        self.is_narrow = kind is _NARROW
        self.is_const = kind is _CONST
        """If so, the value is `lo`."""
        self.serial = serial
        self.span = span
        self.name = ""

    def __repr__(self) -> str:
        operands = ", ".join(str(a.lo) if a.is_const else f"%{a.serial}" for a in self.args)
        return f"%{self.serial} = {self.kind.name}({operands}) in {self.lo}..{self.hi}"

    @property
    def low_zeros(self) -> int:
        """How many of the lowest bits are known to be 0; none is counted for the constant 0."""
        return trailing_zeros(~self.zeros) if self.zeros != -1 else 0

    @property
    def bare(self) -> Node:
        """The same value without a promise about its range."""
        return self.args[0] if self.is_narrow else self

    def equals(self, value: int) -> bool:
        return self.lo == value == self.hi


def cone(
    roots: Iterable[Node], operands: Callable[[Node], Iterable[Node]] = attrgetter("args")
) -> list[Node]:
    """The roots and all that they depend on, operands first."""
    seen = set(roots)
    pending = list(seen)
    while pending:
        for operand in operands(pending.pop()):
            if operand not in seen:
                seen.add(operand)
                pending.append(operand)
    return sorted(seen, key=attrgetter("serial"))
