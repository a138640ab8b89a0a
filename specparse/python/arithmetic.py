"""Comparisons and integer operations as Python operators.

Each rule gives None where the operands' bounds do not prove the operation's requirements, and the
primitive is then called instead.
"""

from collections.abc import Callable
from functools import partial
from math import inf

from specparse.ir.ops import Op
from specparse.python.context import Context
from specparse.python.terms import (
    ATOM,
    BIT_AND,
    COMPARE,
    CONSTANT,
    FALSE,
    NAME,
    NOT,
    PRODUCT,
    PURE,
    READS,
    SHIFT,
    SUM,
    TRACKED_BITS,
    TRUE,
    UNARY,
    VARIABLE,
    Bound,
    Fact,
    Term,
    clamp,
    infix,
    number,
)

Rule = Callable[..., Term | None]

LONGEST_UNCHECKED_SHIFT = 1 << 20
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">", "in": "not in"}


def negation(a: Term) -> Term:
    if a.effect == CONSTANT:
        return FALSE if a.value else TRUE
    text, rank = a.opposite or (f"not {a.at(ATOM)}", NOT)
    effect = max(a.effect, PURE)
    return Term(text, rank, effect, -inf, inf, None, a.if_false, a.if_true, (a.text, a.rank))


def comparison(a: Term, sign: str, b: Term) -> Term:
    left, right = a.at(COMPARE + 1), b.at(COMPARE + 1)
    term = Term(f"{left} {sign} {right}", COMPARE, max(a.effect, b.effect, PURE))
    term.opposite = f"{left} {_OPPOSITE[sign]} {right}", COMPARE
    return term


def _equality(sign: str, cx: Context, a: Term, b: Term) -> Term:
    term = comparison(a, sign, b)
    if term.effect <= READS and (a.high < b.low or b.high < a.low):
        return FALSE if sign == "==" else TRUE
    if NAME <= a.effect <= VARIABLE and type(b.value) is int:
        same: tuple[Fact, ...] = ((a.text, b.low, b.high),)
        other: tuple[Fact, ...] = ((a.text, b.low + 1, inf),) if a.low == b.value else ()
        term.if_true, term.if_false = (same, other) if sign == "==" else (other, same)
    return term


def _order(sign: str, cx: Context, a: Term, b: Term) -> Term:
    term = comparison(a, sign, b)
    less, more = (a, b) if sign[0] == "<" else (b, a)
    gap = 0 if sign[-1] == "=" else 1
    if term.effect <= READS:
        if less.high + gap <= more.low:
            return TRUE
        if less.low + gap > more.high:
            return FALSE
    term.if_true = _apart(less, more, gap)
    term.if_false = _apart(more, less, 1 - gap)
    return term


def _apart(less: Term, more: Term, gap: int) -> tuple[Fact, ...]:
    facts: tuple[Fact, ...] = ()
    if NAME <= less.effect <= VARIABLE:
        facts += ((less.text, -inf, more.high - gap),)
    if NAME <= more.effect <= VARIABLE:
        facts += ((more.text, less.low + gap, inf),)
    return facts


def add(cx: Context, a: Term, b: Term) -> Term:
    if a.value == 0 or b.value == 0:
        return b if a.value == 0 else a
    return infix(a, "+", b, SUM, *clamp(a.low + b.low, a.high + b.high))


def subtract(cx: Context, a: Term, b: Term) -> Term:
    return a if b.value == 0 else infix(a, "-", b, SUM, *clamp(a.low - b.high, a.high - b.low))


def product_bounds(a: Term, low: Bound, high: Bound) -> tuple[Bound, Bound]:
    corners = [x * y if x and y else 0 for x in (a.low, a.high) for y in (low, high)]
    return clamp(min(corners), max(corners))


def is_bounded(a: Term) -> bool:
    return bool(-inf < a.low and a.high < inf)


def _multiply(cx: Context, a: Term, b: Term) -> Term | None:
    if a.value == 1 or b.value == 1:
        return b if a.value == 1 else a
    if is_bounded(a) or is_bounded(b):
        return infix(a, "*", b, PRODUCT, *product_bounds(a, b.low, b.high))
    return None


def _negate(cx: Context, a: Term) -> Term:
    return Term(f"-{a.at(ATOM)}", UNARY, max(a.effect, PURE), -a.high, -a.low)


def quotient_bounds(a: Term, low: Bound, high: Bound) -> tuple[Bound, Bound]:
    """Those of `a` over a positive divisor, rounded down."""

    def over(top: Bound, bottom: Bound) -> Bound:
        if abs(top) == inf:
            return top
        return -(top < 0) if bottom == inf else top // bottom

    return over(a.low, high if a.low >= 0 else low), over(a.high, low if a.high >= 0 else high)


def _divide_down(cx: Context, a: Term, b: Term) -> Term | None:
    if b.low <= 0:
        return None
    if b.low == b.high and b.low.bit_count() == 1:
        return shift_right(cx, a, number(b.low.bit_length() - 1))
    return infix(a, "//", b, PRODUCT, *quotient_bounds(a, b.low, b.high))


def _modulo(cx: Context, a: Term, b: Term) -> Term | None:
    if b.low <= 0:
        return None
    if b.low == b.high and b.low.bit_count() == 1:
        return infix(a, "&", number(b.low - 1), BIT_AND, 0, b.low - 1)
    return infix(a, "%", b, PRODUCT, 0, b.high - 1)


def _two_to(power: Bound) -> Bound:
    return 1 << max(power, 0) if power <= TRACKED_BITS else inf


def shift_left(cx: Context, a: Term, count: Term) -> Term | None:
    if count.value == 0:
        return a
    # A long shift of an unbounded value could pass the size limit within a few passes of a loop.
    if count.low < 0 or count.high > (LONGEST_UNCHECKED_SHIFT if is_bounded(a) else 4096):
        return None
    bounds = product_bounds(a, _two_to(min(count.low, TRACKED_BITS)), _two_to(count.high))
    return infix(a, "<<", count, SHIFT, *bounds)


def shift_right(cx: Context, a: Term, count: Term) -> Term | None:
    if count.value == 0:
        return a
    if count.low < 0:
        return None
    bounds = quotient_bounds(a, _two_to(min(count.low, TRACKED_BITS)), _two_to(count.high))
    return infix(a, ">>", count, SHIFT, *bounds)


def _power(cx: Context, a: Term, b: Term) -> Term | None:
    return shift_left(cx, number(1), b) if a.value == 2 else None


def highest_set_bit(cx: Context, a: Term) -> Term:
    high = a.high.bit_length() - 1 if a.high < inf else inf
    return Term(f"{a.at(ATOM)}.bit_length() - 1", SUM, max(a.effect, PURE), -(a.low <= 0), high)


RULES: dict[Op, Rule] = {
    Op.EQ: partial(_equality, "=="),
    Op.NE: partial(_equality, "!="),
    Op.LT: partial(_order, "<"),
    Op.LE: partial(_order, "<="),
    Op.GT: partial(_order, ">"),
    Op.GE: partial(_order, ">="),
    Op.NOT: lambda cx, a: negation(a),
    Op.ORDINAL: lambda cx, a: a,
    Op.ADD: add,
    Op.SUB: subtract,
    Op.MUL: _multiply,
    Op.NEG: _negate,
    Op.DIVRM: _divide_down,
    Op.MOD: _modulo,
    Op.POW: _power,
    Op.SHL: shift_left,
    Op.SHR: shift_right,
    Op.FLOOR_LOG2: lambda cx, a: highest_set_bit(cx, a) if a.low > 0 else None,
}
