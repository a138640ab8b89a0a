"""How large a real can be, where its significand and its exponent do not say.

After `if x > 127.0 then ... elsif x < -128.0 then ...`, neither has a smaller range, yet rounding
`x` needs only eight bits. In an exact sum each may be large, but not both at once. So each number
has a *ceiling*: an unknown with no hardware, the least `n` for which the number is below `2^n`.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from specparse.verilog.elaborate import linear, logic, parts
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.facts import Facts
from specparse.verilog.elaborate.values import Bool, Int, Scaled
from specparse.verilog.netlist.nodes import Kind

_FEW_EXPONENTS = 2


def top(c: Circuit, x: Scaled) -> int:
    """The magnitude of `x` is below two to this power."""
    return min(max(_above(c, x), _above(c, _negated(c, x))), *_own_tops(c, x))


def note_top(c: Circuit, x: Scaled, most: int) -> None:
    for side in _of_either_sign(c, x):
        _note(c, side, most)


def compared(c: Circuit, x: Scaled, bound: Fraction, below: Bool) -> Bool:
    """`below`, which is true only if `x <= bound`, and false only if `x >= bound`."""
    ceiling = _ceiling(c, x if bound > 0 else _negated(c, x))
    most = bound.numerator.bit_length() - bound.denominator.bit_length()
    most += abs(bound) >= Fraction(2) ** most
    test = ceiling.terms, ((ceiling.lo - ceiling.offset, max(most, ceiling.lo) - ceiling.offset),)
    return c.boolean(below.node, inverse=logic.not_(c, below), follows=((bound > 0, test),))


def inherit(c: Circuit, merged: Scaled, cases: Sequence[tuple[Facts, Scaled]]) -> None:
    """Where paths meet, as in `Min(x, 127.0)`, the highest of their ceilings holds."""
    for side in (lambda x: x, partial(_negated, c)):
        ceilings = []
        for facts, x in cases:
            with c.knowing(facts):
                ceilings.append(_above(c, side(x)))
        _note(c, side(merged), max(ceilings))


def _above(c: Circuit, x: Scaled) -> int:
    """`x` is below two to this power, though it may be far below zero."""
    if c.facts.decide(parts.is_negative(c, _negated(c, x))) is False:
        return min(x.exponent.lo, 0)
    return min(_noted(c, x), max(_noted(c, side) for side in _of_either_sign(c, x)))


def _own_tops(c: Circuit, x: Scaled) -> Iterator[int]:
    """Bounds for an exponent that was chosen to suit the significand."""
    exponent = x.exponent
    yield plain_top(x)
    if any(atom.node.kind is Kind.BIT_LENGTH for atom, _ in exponent.terms):
        yield c.facts.sharpen(parts.log2(c, x)).hi + 1
    if 0 < exponent.hi - exponent.lo <= _FEW_EXPONENTS:
        tops = []
        for value in range(exponent.lo, exponent.hi + 1):
            with c.supposing(logic.equal(c, exponent, linear.const(value))):
                tops.append(value + c.facts.sharpen(x.significand).bits)
        yield max(tops)


def plain_top(x: Scaled) -> int:
    return x.exponent.hi + x.significand.bits


def _note(c: Circuit, x: Scaled, most: int) -> None:
    if most < plain_top(x):
        ceiling = _ceiling(c, x)
        c.facts = c.facts.noting(ceiling, ceiling.lo, max(most, ceiling.lo))


def _noted(c: Circuit, x: Scaled) -> int:
    ceiling = _ceiling(c, x)
    most = c.facts.sharpen(ceiling).hi
    return min(most, plain_top(x)) if most < ceiling.hi else plain_top(x)


def _ceiling(c: Circuit, x: Scaled) -> Int:
    sides = ((side.terms, side.offset) for side in (x.significand, x.denominator))
    return linear.plus(c.unknown((x.negated.node, x.exponent.terms, *sides)), x.exponent.offset)


def _of_either_sign(c: Circuit, x: Scaled) -> list[Scaled]:
    """Numbers of which one is the magnitude of `x`."""
    signs = (c.false, c.true) if x.significand.lo < 0 else (c.false,)
    return [replace(x, negated=sign) for sign in signs]


def _negated(c: Circuit, x: Scaled) -> Scaled:
    return replace(x, negated=logic.not_(c, x.negated))
