"""Splits a loop that normalises in either direction into one loop for each.

    while x >= 2.0 || x < 1.0 do                while x >= 2.0 do x = x / 2.0; end;
        if x >= 2.0 then x = x / 2.0;     =>    while x < 1.0 do x = x * 2.0; end;
        else x = x * 2.0; end;
    end;

That is the same if no step can jump the gap between the bounds, as then only one loop ever runs.
"""

from typing import Any, NamedTuple

from msgspec.structs import replace

from specparse.ir.nodes import And, Arm, Const, Expr, For, If, Local, Or, Prim, Repeat, While
from specparse.ir.ops import Op
from specparse.passes.progressions import steps_of

Loop = For | While | Repeat


class _Bound(NamedTuple):
    """A test of a variable, or of its magnitude, against a constant."""

    op: Op
    subject: Local
    of_magnitude: bool
    value: Any


def one_way_loops(loop: Loop) -> tuple[Loop, ...]:
    """Loops that do, one after the other, what this one does."""
    match loop:
        case For(body=(If((a, b), ()),) | (If((a,), ()), If((b,), ()))) if _never_both(a, b):
            return tuple(replace(loop, body=(If((x,), (), loop.body[0].span),)) for x in (a, b))
        case While(condition=Or((first, second)), body=(If() as choice,)):
            arms = _arms_of(first, second, choice)
            if arms and _never_both(*arms):
                return tuple(replace(loop, condition=x.condition, body=x.body) for x in arms)
    return (loop,)


def _arms_of(first: Expr, second: Expr, choice: If) -> tuple[Arm, Arm] | None:
    """What a choice does under each of two conditions, if it tests just those."""
    leading, *rest = choice.arms
    if _bound(leading.condition) != _bound(first):
        first, second = second, first
    bounds = [_bound(first), _bound(second)]
    if None in bounds or [_bound(arm.condition) for arm in choice.arms] != bounds[: 1 + len(rest)]:
        return None
    return leading, rest[0] if rest else Arm(second, choice.otherwise, choice.span)


def _bound(test: Expr) -> _Bound | None:
    match test:
        case Prim(op, (Local() as subject, Const(value))):
            return _Bound(op, subject, False, value)
        case Prim(op, (Prim(Op.REAL_ABS, (Local() as subject,)), Const(value))):
            return _Bound(op, subject, True, value)
    return None


def _never_both(a: Arm, b: Arm) -> bool:
    """Whether one arm lowers a variable to a bound, the other raises it, and neither overshoots."""
    return _lowers_and_raises(a, b) or _lowers_and_raises(b, a)


def _lowers_and_raises(down: Arm, up: Arm) -> bool:
    high, low = (_bound(_first_test(arm.condition)) for arm in (down, up))
    if not high or not low or (high.subject, high.of_magnitude) != (low.subject, low.of_magnitude):
        return False
    if high.op not in (Op.REAL_GE, Op.REAL_GT) or low.op not in (Op.REAL_LT, Op.REAL_LE):
        return False
    fall, rise = ((steps_of(arm.body) or {}).get(high.subject) for arm in (down, up))
    if not fall or not rise or not fall.amount < 0 < rise.amount or low.value <= 0:
        return False
    landing = low.value * 2 ** max(-fall.amount, rise.amount)
    both_inclusive = (high.op, low.op) == (Op.REAL_GE, Op.REAL_LE)
    return bool(landing < high.value if both_inclusive else landing <= high.value)


def _first_test(condition: Expr) -> Expr:
    return condition.operands[0] if isinstance(condition, And) else condition
