"""Each primitive operation on symbolic values, with the checks that raise `fault`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from specparse.ir.build import MEANING
from specparse.ir.ops import Op
from specparse.values.errors import MAX_BITS, AslError
from specparse.verilog.elaborate import (
    bitvectors,
    integers,
    linear,
    logic,
    markers,
    parts,
    reals,
    vast,
)
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.constants import lift, lower
from specparse.verilog.elaborate.integers import low_bits
from specparse.verilog.elaborate.linear import ONE, ZERO, within
from specparse.verilog.elaborate.refusal import STRING_LOGIC, Refusal, too_wide
from specparse.verilog.elaborate.values import Bool, Int, Marked, Real, Text, Value, Vast
from specparse.verilog.netlist.builder import MAX_WIDTH
from specparse.verilog.netlist.nodes import Kind

_COMPARISONS = frozenset({Op.REAL_EQ, Op.REAL_NE, Op.REAL_LT, Op.REAL_LE, Op.REAL_GT, Op.REAL_GE})
_OF_SIGN_OR_SCALE = frozenset({Op.REAL_NEG, Op.REAL_ABS, Op.REAL_SCALE})


def apply(c: Circuit, op: Op, operands: Sequence[Value]) -> Value:
    rounded = None
    for at, operand in enumerate(operands):
        if isinstance(operand, Vast):
            return vast.apply(c, op, operands, partial(apply, c, op))
        if isinstance(operand, Marked):
            on_marked = partial(_on_marked, c, op, operands[:at], operand, operands[at + 1 :])
            if not operand.sites:
                return on_marked()
            rounded = on_marked
    # A rounding comes last, as it may cancel with what the other operand is merged into.
    if rounded:
        return rounded()
    constants = lower(tuple(operands))
    if constants is None:
        return BUILDERS[op](c, *operands)
    try:
        value = MEANING[op](*constants)
    except AslError:
        raise c.fail() from None
    if isinstance(value, int) and value.bit_length() > MAX_WIDTH:
        c.charge(value.bit_length() // 64)
    return lift(c, value)


def _on_marked(
    c: Circuit, op: Op, before: Sequence[Value], x: Marked, after: Sequence[Value]
) -> Value:
    """The cases stay apart where that costs no second copy of any wide logic."""

    def on(case: Real) -> Any:
        return apply(c, op, [*before, case, *after])

    if op in _OF_SIGN_OR_SCALE:
        return markers.mapped(c, x, on)
    cancels = any(markers.cancels(x, other) for other in (*before, *after))
    if op is Op.REAL_SUB and cancels:
        return markers.mapped(c, x, on)
    if op in _COMPARISONS and (cancels or lower((*before, *after)) is not None):
        return markers.tested(c, x, on)
    result: Value = on(markers.merged(c, x))
    return result


def at_least(c: Circuit, x: Int, least: int) -> Int:
    """`x`, after a check that it is no less than a constant."""
    if x.lo < least:
        c.require(logic.at_most(c, linear.const(least), x))
    return within(x, least, None)


def _equal(c: Circuit, a: Value, b: Value) -> Bool:
    if isinstance(a, Int) and isinstance(b, Int):
        return logic.equal(c, a, b)
    if isinstance(a, Bool) and isinstance(b, Bool):
        return logic.not_(c, logic.xor(c, a, b))
    raise Refusal(
        STRING_LOGIC,
        "this compares a string that depends on the inputs",
        "compare an enumeration or a number instead",
    )


def _exact_quotient(c: Circuit, a: Int, b: Int) -> Int:
    b = at_least(c, b, 1)
    c.require(logic.equal(c, integers.modulo(c, a, b), ZERO))
    return integers.divide(c, a, b)


def _real_equal(c: Circuit, a: Real, b: Real) -> Bool:
    return reals.equal(c, *_compared(c, a, b))


def _real_less(c: Circuit, a: Real, b: Real) -> Bool:
    return reals.less(c, *_compared(c, a, b))


def _compared(c: Circuit, a: Real, b: Real) -> tuple[Real, Real]:
    """A sum that is compared with zero is about to be needed whole."""
    if a.parts and b.parts:
        return a, b
    return reals.settled(c, a), reals.settled(c, b)


def _nonzero(c: Circuit, x: Real, excused: Bool | None = None) -> Real:
    x = Real((reals.whole(c, x),))
    c.require(logic.or_(c, excused or c.false, logic.is_nonzero(c, x.parts[0].significand)))
    return x


def _real_power(c: Circuit, x: Real, exponent: Int) -> Real:
    if len(x.parts) == 1 and parts.is_power(x.parts[0]):
        # No other power can pass the model's limit on size, and still fit in wires.
        places = integers.multiply(c, x.parts[0].exponent, exponent)
        c.require(logic.member(c, places, ((1 - MAX_BITS, MAX_BITS - 1),)))
    return reals.power(c, _nonzero(c, x, logic.at_most(c, ZERO, exponent)), exponent)


def _field(c: Circuit, width: Int, low: Int, length: Int) -> tuple[Int, Int]:
    low, length = at_least(c, low, 0), at_least(c, length, 0)
    c.require(logic.at_most(c, linear.combine(low, length), width))
    if not length.lo:
        c.require(logic.less(c, low, width))
    return within(low, 0, width.hi - length.lo), within(length, 0, width.hi - low.lo)


def _zero_extend(c: Circuit, new_width: Int, width: Int, a: Int) -> Int:
    c.require(logic.at_most(c, width, new_width))
    return a


def _sign_extend(c: Circuit, new_width: Int, width: Int, a: Int) -> Int:
    c.require(logic.at_most(c, width, new_width))
    return low_bits(c, bitvectors.signed(c, at_least(c, width, 1), a), within(new_width, 1, None))


def _shift_arithmetic(c: Circuit, width: Int, a: Int, count: Int) -> Int:
    width = at_least(c, width, 1)
    shifted = integers.shift_right(c, bitvectors.signed(c, width, a), at_least(c, count, 0))
    return low_bits(c, shifted, width)


def _replicate(c: Circuit, new_width: Int, width: Int, a: Int) -> Int:
    new_width, width = at_least(c, new_width, 0), at_least(c, width, 1)
    if new_width.hi > MAX_WIDTH:
        raise too_wide()
    c.require(logic.equal(c, integers.modulo(c, new_width, width), ZERO))
    return bitvectors.replicate(c, new_width, width, a)


def _wrapping(operation: Callable[[Circuit, Int, Int], Int]) -> Callable[..., Int]:
    return lambda c, width, a, b: low_bits(c, operation(c, a, b), at_least(c, width, 0))


def _bounded(operation: Callable[[Circuit, Int, Int], Value], least: int) -> Callable[..., Value]:
    return lambda c, a, b: operation(c, a, at_least(c, b, least))


def _negated(test: Callable[..., Bool]) -> Callable[..., Bool]:
    return lambda c, a, b: logic.not_(c, test(c, a, b))


def _swapped(test: Callable[..., Bool]) -> Callable[..., Bool]:
    return lambda c, a, b: test(c, b, a)


def _highest_set_bit(c: Circuit, a: Int) -> Int:
    return linear.minus(integers.bit_length(c, a), ONE)


def _unknown_text(*_: Any) -> Text:
    return Text(None)


BUILDERS: dict[Op, Callable[..., Value]] = {
    Op.EQ: _equal,
    Op.NE: _negated(_equal),
    Op.NOT: logic.not_,
    Op.ORDINAL: lambda c, a: a,
    Op.ADD: integers.add,
    Op.SUB: integers.subtract,
    Op.MUL: integers.multiply,
    Op.NEG: lambda c, a: linear.times(a, -1),
    Op.DIV: _exact_quotient,
    Op.DIVRM: _bounded(integers.divide, 1),
    Op.MOD: _bounded(integers.modulo, 1),
    Op.POW: _bounded(vast.power, 0),
    Op.SHL: _bounded(vast.shift_left, 0),
    Op.SHR: _bounded(integers.shift_right, 0),
    Op.LT: logic.less,
    Op.LE: logic.at_most,
    Op.GT: _swapped(logic.less),
    Op.GE: _swapped(logic.at_most),
    Op.FLOOR_LOG2: lambda c, a: _highest_set_bit(c, at_least(c, a, 1)),
    Op.INT_SLICE: lambda c, a, low, length: bitvectors.extract(
        c, a, at_least(c, low, 0), at_least(c, length, 0)
    ),
    Op.TO_REAL: lambda c, a: reals.from_integer(c, c.tighten(a)),
    Op.REAL_ADD: reals.add,
    Op.REAL_SUB: lambda c, a, b: reals.add(c, a, reals.negate(c, b)),
    Op.REAL_MUL: reals.multiply,
    Op.REAL_DIV: lambda c, a, b: reals.divide(c, a, _nonzero(c, b)),
    Op.REAL_NEG: reals.negate,
    Op.REAL_ABS: reals.absolute,
    Op.REAL_POW: _real_power,
    Op.REAL_SCALE: lambda c, a, places: reals.scale(a, places),
    Op.REAL_LOG2: lambda c, a: reals.log2(c, _nonzero(c, a)),
    Op.REAL_EQ: _real_equal,
    Op.REAL_NE: _negated(_real_equal),
    Op.REAL_LT: _real_less,
    Op.REAL_LE: _negated(_swapped(_real_less)),
    Op.REAL_GT: _swapped(_real_less),
    Op.REAL_GE: _negated(_real_less),
    Op.ROUND_DOWN: partial(vast.rounded, rounding=reals.round_down),
    Op.ROUND_UP: partial(vast.rounded, rounding=reals.round_up),
    Op.UINT: lambda c, a: a,
    Op.SINT: bitvectors.signed,
    Op.BITS_AND: lambda c, a, b: bitvectors.bitwise(c, Kind.AND, a, b),
    Op.BITS_OR: lambda c, a, b: bitvectors.bitwise(c, Kind.OR, a, b),
    Op.BITS_XOR: lambda c, a, b: bitvectors.bitwise(c, Kind.XOR, a, b),
    Op.BITS_NOT: lambda c, width, a: bitvectors.invert(c, at_least(c, width, 0), a),
    Op.BITS_ADD: _wrapping(integers.add),
    Op.BITS_SUB: _wrapping(integers.subtract),
    Op.BITS_MUL: _wrapping(integers.multiply),
    Op.CONCAT: lambda c, width, a, b: bitvectors.concatenate(c, at_least(c, width, 0), a, b),
    Op.SLICE: lambda c, width, a, low, length: bitvectors.extract(
        c, a, *_field(c, width, low, length)
    ),
    Op.INSERT: lambda c, width, a, low, length, part: bitvectors.insert(
        c, a, *_field(c, width, low, length), part
    ),
    Op.ZERO_EXTEND: _zero_extend,
    Op.SIGN_EXTEND: _sign_extend,
    Op.LSL: lambda c, width, a, count: bitvectors.shift_left_within(
        c, within(width, 0, None), a, at_least(c, count, 0)
    ),
    Op.LSR: lambda c, width, a, count: integers.shift_right(c, a, at_least(c, count, 0)),
    Op.ASR: _shift_arithmetic,
    Op.REPLICATE: _replicate,
    Op.BIT_COUNT: lambda c, a: c.integer(c.builder.bit_count(c.node(a))),
    Op.HIGHEST_SET_BIT: _highest_set_bit,
    Op.LOWEST_SET_BIT: bitvectors.lowest_set_bit,
    Op.JOIN: _unknown_text,
    Op.SHOW_BOOL: _unknown_text,
    Op.SHOW_INT: _unknown_text,
    Op.SHOW_REAL: _unknown_text,
    Op.SHOW_BITS: _unknown_text,
}
