"""Bitvector operations as Python operators. A rule gives None to have the primitive called."""

from functools import partial
from math import inf

from specparse.ir.ops import Op
from specparse.python.arithmetic import (
    LONGEST_UNCHECKED_SHIFT,
    Rule,
    add,
    highest_set_bit,
    product_bounds,
    shift_left,
    shift_right,
    subtract,
)
from specparse.python.context import Context
from specparse.python.literals import integer
from specparse.python.terms import (
    ATOM,
    BIT_AND,
    BIT_OR,
    BIT_XOR,
    CONSTANT,
    PRODUCT,
    PURE,
    READS,
    SHIFT,
    SUM,
    Bound,
    Term,
    infix,
    ones,
)

_WIDE = 1024
"""From this width on, an operation on the whole vector costs more than a call."""


def _known(width: Term) -> bool:
    return width.effect == CONSTANT and 0 <= width.value <= LONGEST_UNCHECKED_SHIFT


def _truncated(cx: Context, a: Term, width: int) -> Term:
    if a.low >= 0 and a.high <= ones(width) < inf:
        return a
    return infix(a, "&", integer(cx, (1 << width) - 1), BIT_AND, 0, ones(width))


def _covering(a: Term, b: Term) -> Bound:
    high = max(a.high, b.high)
    return ones(high.bit_length()) if high < inf else inf


def _and(cx: Context, a: Term, b: Term) -> Term:
    return infix(a, "&", b, BIT_AND, 0, min(a.high, b.high))


def _merge(sign: str, rank: int, cx: Context, a: Term, b: Term) -> Term:
    if a.value == 0 or b.value == 0:
        return b if a.value == 0 else a
    return infix(a, sign, b, rank, 0, _covering(a, b))


_or = partial(_merge, "|", BIT_OR)
_xor = partial(_merge, "^", BIT_XOR)


def _not(cx: Context, width: Term, a: Term) -> Term | None:
    return _xor(cx, a, integer(cx, (1 << width.value) - 1)) if _known(width) else None


def _wrapping(rule: Rule, cx: Context, width: Term, a: Term, b: Term) -> Term | None:
    whole = rule(cx, a, b) if _known(width) else None
    return whole and _truncated(cx, whole, width.value)


def _times(cx: Context, a: Term, b: Term) -> Term:
    return infix(a, "*", b, PRODUCT, *product_bounds(a, b.low, b.high))


def _signed(cx: Context, width: Term, a: Term) -> Term | None:
    if not _known(width) or not width.value:
        return None
    sign = integer(cx, 1 << (width.value - 1))
    if a.high < sign.low:
        return a
    return infix(infix(a, "^", sign, BIT_XOR), "-", sign, SUM, -sign.high, sign.high - 1)


def _concat(cx: Context, low_width: Term, high: Term, low: Term) -> Term | None:
    if not _known(low_width):
        return None
    if high.effect == CONSTANT:
        return _or(cx, integer(cx, high.value << low_width.value), low)
    shifted = shift_left(cx, high, low_width)
    return shifted and _or(cx, shifted, low)


def _int_slice(cx: Context, a: Term, low: Term, length: Term) -> Term | None:
    shifted = shift_right(cx, a, low) if _known(length) else None
    return shifted and _truncated(cx, shifted, length.value)


def _lies_within(width: Term, low: Term, length: Term) -> bool:
    return (
        _known(width)
        and _known(length)
        and 0 <= low.low <= low.high <= width.value - max(length.value, 1)
    )


def _slice(cx: Context, width: Term, a: Term, low: Term, length: Term) -> Term | None:
    if not _lies_within(width, low, length):
        return None
    if width.value >= _WIDE and length.value == 1:
        return Term(f"asl.bit({a.text}, {low.text})", ATOM, max(a.effect, low.effect, PURE), 0, 1)
    return _int_slice(cx, a, low, length)


def _insert(cx: Context, width: Term, a: Term, low: Term, length: Term, part: Term) -> Term | None:
    if not _lies_within(width, low, length):
        return None
    mask = (1 << length.value) - 1
    if low.effect == CONSTANT:
        if a.high >= 1 << low.value:
            kept = ((1 << width.value) - 1) & ~(mask << low.value)
            is_constant = a.effect == CONSTANT
            a = integer(cx, a.value & kept) if is_constant else _and(cx, a, integer(cx, kept))
        if part.effect == CONSTANT:
            return _or(cx, a, integer(cx, part.value << low.value))
        shifted = shift_left(cx, part, low)
        return shifted and _or(cx, a, shifted)
    if part.value == mask:
        return _or(cx, a, infix(part, "<<", low, SHIFT, 0, ones(width.value)))
    effect = max(a.effect, low.effect, part.effect, PURE)
    if width.value >= _WIDE and length.value == 1:
        return Term(f"asl.with_bit({a.text}, {low.text}, {part.text})", ATOM, effect, 0, inf)
    if width.value >= _WIDE:
        return None
    first, again = cx.twice(low)
    cleared = f"{a.at(BIT_AND)} & ~({integer(cx, mask).text} << {first.at(SUM)})"
    text = f"{cleared} | {part.at(SHIFT)} << {again.at(SUM)}"
    return Term(text, BIT_OR, effect, 0, ones(width.value))


def _extends(new_width: Term, width: Term) -> bool:
    return _known(new_width) and _known(width) and new_width.value >= width.value


def _zero_extend(cx: Context, new_width: Term, width: Term, a: Term) -> Term | None:
    return a if _extends(new_width, width) else None


def _sign_extend(cx: Context, new_width: Term, width: Term, a: Term) -> Term | None:
    signed = _signed(cx, width, a) if _extends(new_width, width) else None
    return signed and _truncated(cx, signed, new_width.value)


def _left(cx: Context, width: Term, a: Term, count: Term) -> Term | None:
    return _wrapping(shift_left, cx, width, a, count) if count.high <= _WIDE else None


def _right(cx: Context, width: Term, a: Term, count: Term) -> Term | None:
    return shift_right(cx, a, count) if width.effect <= READS else None


def _signed_right(cx: Context, width: Term, a: Term, count: Term) -> Term | None:
    signed = _signed(cx, width, a)
    return signed and _wrapping(shift_right, cx, width, signed, count)


def _replicate(cx: Context, new_width: Term, width: Term, a: Term) -> Term | None:
    if not _extends(new_width, width) or not width.value or new_width.value % width.value:
        return None
    if new_width.value > _WIDE:
        return None
    return _times(cx, a, integer(cx, ((1 << new_width.value) - 1) // ((1 << width.value) - 1)))


def _bit_count(cx: Context, a: Term) -> Term:
    high = a.high.bit_length() if a.high < inf else inf
    return Term(f"{a.at(ATOM)}.bit_count()", ATOM, max(a.effect, PURE), 0, high)


RULES: dict[Op, Rule] = {
    Op.UINT: lambda cx, a: a,
    Op.SINT: _signed,
    Op.INT_SLICE: _int_slice,
    Op.BITS_AND: _and,
    Op.BITS_OR: _or,
    Op.BITS_XOR: _xor,
    Op.BITS_NOT: _not,
    Op.BITS_ADD: partial(_wrapping, add),
    Op.BITS_SUB: partial(_wrapping, subtract),
    Op.BITS_MUL: partial(_wrapping, _times),
    Op.CONCAT: _concat,
    Op.SLICE: _slice,
    Op.INSERT: _insert,
    Op.ZERO_EXTEND: _zero_extend,
    Op.SIGN_EXTEND: _sign_extend,
    Op.LSL: _left,
    Op.LSR: _right,
    Op.ASR: _signed_right,
    Op.REPLICATE: _replicate,
    Op.BIT_COUNT: _bit_count,
    Op.HIGHEST_SET_BIT: highest_set_bit,
}
