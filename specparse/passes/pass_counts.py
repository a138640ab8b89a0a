"""For how many passes a loop's condition stays true, as an expression without a loop."""

from msgspec import Struct

from specparse.ir.build import prim
from specparse.ir.nodes import And, Const, Expr, Guard, Let, Local, Or, Prim, Select
from specparse.ir.ops import Op
from specparse.ir.types import BOOL, INT, REAL, BitsType, IntType
from specparse.passes.progressions import (
    Steps,
    exact_log2,
    growth,
    halving,
    is_invariant,
    slide,
    slope,
)
from specparse.source.files import Span

# Whether an operation compares reals, is strict, and has its smaller operand first.
_ORDERS = {
    Op.LT: (False, True, True),
    Op.LE: (False, False, True),
    Op.GT: (False, True, False),
    Op.GE: (False, False, False),
    Op.REAL_LT: (True, True, True),
    Op.REAL_LE: (True, False, True),
    Op.REAL_GT: (True, True, False),
    Op.REAL_GE: (True, False, False),
}


class _Order(Struct, frozen=True):
    """`small < large`, or `small <= large` if it is not strict."""

    small: Expr
    large: Expr
    strict: bool
    real: bool


class _Race(Struct, frozen=True):
    """A condition that holds for `passes` passes if `ends` is true, and otherwise for ever."""

    passes: Expr
    ends: Expr


def number(value: int) -> Const:
    return Const(value, IntType(((value, value),)))


class PassCounter:
    """Writes the expressions for one loop. Its temporaries end in `suffix`.

    `steps` are taken while the condition holds. The `clock`, a `for` counter, runs on regardless.
    """

    def __init__(self, steps: Steps, clock: Steps, span: Span, suffix: int) -> None:
        self._steps = steps | clock
        self._conditional_steps = steps
        self._clock = clock
        self._span = span
        self._suffix = suffix
        self._temporaries = 0
        self._gaps: list[Expr] = []
        self._races: list[_Race] = []

    def temporary(self, name: str) -> Local:
        self._temporaries += 1
        return Local(f"__{name}{self._suffix}_{self._temporaries}", INT)

    def integer(self, op: Op, *args: Expr) -> Expr:
        last = args[-1]
        neutral = 0 if op in (Op.ADD, Op.SUB) else 1 if op in (Op.MUL, Op.DIVRM) else None
        if isinstance(last, Const) and last.value == neutral:
            return args[0]
        return prim(op, args, INT, self._span)

    def test(self, op: Op, *args: Expr) -> Expr:
        return prim(op, args, BOOL, self._span)

    def extreme(self, op: Op, first: Expr, second: Expr) -> Expr:
        """The lesser of two integers for `Op.LT`, and the greater for `Op.GT`."""
        if not isinstance(first, Const | Local):
            name = self.temporary("bound")
            return Let(name, first, self.extreme(op, name, second), INT)
        if not isinstance(second, Const | Local):
            return self.extreme(op, second, first)
        wins = self.test(op, first, second)
        if isinstance(wins, Const):
            return first if wins.value else second
        return Select(wins, first, second, INT, self._span)

    def learn(self, condition: Expr, holds: bool = True) -> bool:
        """Takes in a condition for going on. False if the end of the loop cannot be worked out."""
        if is_invariant(condition, self._steps):
            return True
        if isinstance(condition, And if holds else Or):
            return all(self.learn(operand, holds) for operand in condition.operands)
        if not isinstance(condition, Prim):
            return False
        if condition.op is Op.NOT:
            return self.learn(condition.args[0], not holds)
        is_timed = not is_invariant(condition, self._clock)
        if condition.op in (Op.EQ, Op.NE) and not is_timed:
            equal = holds == (condition.op is Op.EQ)
            a, b = condition.args
            return self._learn_bit(a, b, equal) or (not equal and self._learn_nonzero(a, b))
        if condition.op not in _ORDERS:
            return False
        real, strict, ascending = _ORDERS[condition.op]
        small, large = condition.args if ascending == holds else reversed(condition.args)
        order = _Order(small, large, strict == holds, real)
        if is_timed:
            # Once false it must stay false, although the clock does not stop.
            gaps = len(self._gaps)
            only_timed = is_invariant(condition, self._conditional_steps)
            return only_timed and self._learn_gap(order) and len(self._gaps) > gaps
        return self._learn_gap(order) or self._learn_race(order)

    def _learn_bit(self, bit: Expr, other: Expr, equal: bool) -> bool:
        """A bitvector that moves by one place until a set bit reaches its end."""
        match bit, other:
            case Prim(Op.SLICE, (Const(int(width)), bits, Const(at), Const(1))), Const(value):
                places = slide(bits, self._steps)
                if equal == bool(value) or (places, at) not in ((1, width - 1), (-1, 0)):
                    return False
                if places > 0:
                    highest = self.integer(Op.HIGHEST_SET_BIT, bits)
                    passes = self.integer(Op.SUB, number(width - 1), highest)
                else:
                    passes = self.integer(Op.LOWEST_SET_BIT, number(width), bits)
                return self._enter(passes, self.test(Op.NE, bits, Const(0, bits.type)))
        return False

    def _learn_nonzero(self, value: Expr, other: Expr) -> bool:
        value = self.integer(Op.UINT, value) if isinstance(value.type, BitsType) else value
        rate = halving(value, self._steps)
        if rate is None or not isinstance(other, Const) or other.value != 0:
            return False
        order = _Order(number(1), value, strict=False, real=False)
        passes = self._in_steps_of(self._doublings(order), rate)
        return self._enter(passes, self.test(Op.GT, value, number(0)))

    def _learn_gap(self, order: _Order) -> bool:
        rising, falling = slope(order.small, self._steps), slope(order.large, self._steps)
        if rising is None or falling is None:
            return False
        if rising > falling:
            gap = self.integer(Op.SUB, order.large, order.small)
            gap = self.integer(Op.ADD, gap, number(int(not order.strict)))
            self._gaps.append(self._in_steps_of(gap, rising - falling))
        return True

    def _learn_race(self, order: _Order) -> bool:
        rising, falling = growth(order.small, self._steps), growth(order.large, self._steps)
        if rising == 0 and (rate := halving(order.large, self._steps)):
            # Rounding down loses nothing against an integer bound that is inclusive.
            least = self.integer(Op.ADD, order.small, number(int(order.strict)))
            order, falling = _Order(least, order.large, strict=False, real=False), -rate
        if rising is None or falling is None or rising <= falling:
            return False
        if order.real:
            ends = self.test(
                Op.REAL_GT, order.small, prim(Op.TO_REAL, (number(0),), REAL, self._span)
            )
        else:
            ends = self.test(Op.GT, order.small, number(0))
        return self._enter(self._in_steps_of(self._doublings(order), rising - falling), ends)

    def _enter(self, passes: Expr, ends: Expr) -> bool:
        self._races.append(_Race(passes, ends))
        return len(self._races) == 1

    def passes(self, most: Expr | None, endless: str) -> Expr | None:
        """The passes that a condition allows, given that it holds now, and at most `most`.

        A loop that would not end fails with the message `endless`.
        """
        for gap in self._gaps:
            most = gap if most is None else self.extreme(Op.LT, gap, most)
        if not self._races:
            return most
        race = self._races[0]
        count = race.passes
        always_ends = isinstance(race.ends, Const) and race.ends.value
        if most is None:
            return count if always_ends else Guard(race.ends, count, endless, INT, self._span)
        bound = self.temporary("most")
        count = self.extreme(Op.LT, count, bound)
        if not always_ends:
            count = Select(race.ends, count, bound, INT, self._span)
        return Let(bound, most, count, INT)

    def _doublings(self, order: _Order) -> Expr:
        """How often the smaller side, which is positive, must double for the order to fail."""
        log2 = Op.REAL_LOG2 if order.real else Op.FLOOR_LOG2
        apart = self.integer(
            Op.SUB, self.integer(log2, order.large), self.integer(log2, order.small)
        )
        # Once the leading bits are level, one more doubling is needed if the order still holds.
        if exact_log2(order.large if order.strict else order.small) is not None:
            return self.integer(Op.ADD, apart, number(int(not order.strict)))
        name = self.temporary("apart")
        if order.real:
            level = prim(Op.REAL_SCALE, (order.small, name), REAL, self._span)
            holds = self.test(Op.REAL_LT if order.strict else Op.REAL_LE, level, order.large)
        else:
            level = self.integer(Op.SHL, order.small, name)
            holds = self.test(Op.LT if order.strict else Op.LE, level, order.large)
        more = self.integer(Op.ADD, name, number(1))
        return Let(name, apart, Select(holds, more, name, INT, self._span), INT)

    def _in_steps_of(self, distance: Expr, step: int) -> Expr:
        return self.integer(
            Op.DIVRM, self.integer(Op.ADD, distance, number(step - 1)), number(step)
        )
