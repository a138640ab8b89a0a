"""How values change from one pass of a loop to the next, where they change by a fixed rule."""

from typing import Literal

from msgspec import Struct

from specparse.ir.nodes import Assign, Block, Call, Const, Expr, Field, Local, Narrow, Prim
from specparse.ir.ops import Op

Kind = Literal["count", "wrap", "scale", "shift", "slide"]


class Step(Struct, frozen=True):
    """What each pass does to a variable.

    `count` adds `amount` to an integer, and `wrap` adds it to a bitvector. `scale` multiplies a
    real, and `shift` an integer, by two to the power `amount`; a shift to the right rounds down.
    `slide` moves a bitvector left by `amount` places, or right if that is negative.
    """

    kind: Kind
    amount: int
    check: Narrow | None = None


Steps = dict[Local, Step]

_WITH_WIDTH = (Op.BITS_ADD, Op.BITS_SUB, Op.LSL, Op.LSR)


def exact_log2(expr: Expr) -> int | None:
    """The exponent of a constant that is a power of two."""
    if not isinstance(expr, Const) or isinstance(expr.value, str | tuple):
        return None
    top, bottom = expr.value.numerator, expr.value.denominator
    if top <= 0 or top & top - 1 or bottom & bottom - 1:
        return None
    return top.bit_length() - bottom.bit_length()


def steps_of(body: Block) -> Steps | None:
    """The step of each variable, if the body does nothing but step each of them once."""
    steps: Steps = {}
    for statement in body:
        if not isinstance(statement, Assign) or not isinstance(statement.target, Local):
            return None
        step = _step(statement.target, statement.value)
        if step is None or statement.target in steps:
            return None
        steps[statement.target] = step
    return steps or None


def _step(local: Local, value: Expr) -> Step | None:
    check = None
    if isinstance(value, Narrow):
        # A run in one direction stays within one interval if both of its ends do.
        if value.type != local.type or len(value.type.ranges or ()) > 1:
            return None
        check, value = value, value.value
    if isinstance(value, Prim) and value.op is Op.CONCAT:
        places = _places_filled(local, value)
        return Step("slide", places) if places else None
    if not isinstance(value, Prim) or len(value.args) != 2 + (value.op in _WITH_WIDTH):
        return None
    subject, operand = value.args[-2:]
    if operand is local and value.op in (Op.ADD, Op.MUL, Op.REAL_MUL):
        subject, operand = operand, subject
    if subject is not local:
        return None
    rule = _rule(value.op, operand, doubled=operand is local)
    return Step(*rule, check) if rule and rule[1] else None


def _places_filled(local: Local, joined: Prim) -> int | None:
    """How far `x[6:0] :: '0'` or `'0' :: x[7:1]` moves `x`."""
    match joined.args:
        case Const(int(places)), Prim(Op.SLICE, (_, kept, Const(0), _)), Const(0) if kept is local:
            return places
        case _, Const(0), Prim(Op.SLICE, (Const(int(width)), kept, Const(int(low)), Const(length))):
            return -low if kept is local and length == width - low else None
    return None


def _rule(op: Op, operand: Expr, doubled: bool) -> tuple[Kind, int] | None:
    power, number = exact_log2(operand), _integer(operand)
    match op:
        case Op.ADD | Op.REAL_ADD if doubled:
            return "shift" if op is Op.ADD else "scale", 1
        case Op.ADD | Op.SUB if number is not None:
            return "count", number if op is Op.ADD else -number
        case Op.BITS_ADD | Op.BITS_SUB if number is not None:
            return "wrap", number if op is Op.BITS_ADD else -number
        case Op.REAL_MUL | Op.REAL_DIV if power is not None:
            return "scale", power if op is Op.REAL_MUL else -power
        case Op.MUL | Op.DIVRM if power is not None:
            return "shift", power if op is Op.MUL else -power
        case Op.SHL | Op.SHR if number is not None and number > 0:
            return "shift", number if op is Op.SHL else -number
        case Op.LSL | Op.LSR if number is not None and number > 0:
            return "slide", number if op is Op.LSL else -number
    return None


def _integer(expr: Expr) -> int | None:
    return expr.value if isinstance(expr, Const) and type(expr.value) is int else None


def is_invariant(expr: Expr, steps: Steps) -> bool:
    """Whether every pass gives the same value, with no effect."""
    match expr:
        case Const():
            return True
        case Local():
            return expr not in steps
        case Field():
            return is_invariant(expr.base, steps)
        case Prim() | Call(purity="pure"):
            return all(is_invariant(argument, steps) for argument in expr.args)
    return False


def slope(expr: Expr, steps: Steps) -> int | None:
    """What each pass adds to an integer expression, if that is a constant."""
    if is_invariant(expr, steps):
        return 0
    match expr:
        case Local() if steps[expr].kind == "count":
            return steps[expr].amount
        case Prim(op=Op.NEG):
            inner = slope(expr.args[0], steps)
            return inner and -inner
        case Prim(op=Op.ADD | Op.SUB):
            left, right = (slope(argument, steps) for argument in expr.args)
            if left is not None and right is not None:
                return left + right if expr.op is Op.ADD else left - right
    return None


def growth(expr: Expr, steps: Steps) -> int | None:
    """The `k` for which each pass multiplies an expression by exactly two to the power `k`."""
    if is_invariant(expr, steps):
        return 0
    if isinstance(expr, Local):
        step = steps[expr]
        exact = step.kind == "scale" or (step.kind == "shift" and step.amount > 0)
        return step.amount if exact else None
    if not isinstance(expr, Prim):
        return None
    if expr.op in (Op.REAL_ABS, Op.REAL_NEG, Op.NEG, Op.TO_REAL):
        return growth(expr.args[0], steps)
    if expr.op in (Op.REAL_MUL, Op.MUL, Op.REAL_DIV):
        left, right = (growth(argument, steps) for argument in expr.args)
        if left is not None and right is not None:
            return left - right if expr.op is Op.REAL_DIV else left + right
    if expr.op in (Op.REAL_POW, Op.POW, Op.SHL):
        return _growth_of_power(expr, steps)
    return None


def _growth_of_power(power: Prim, steps: Steps) -> int | None:
    rate = slope(power.args[1], steps)
    # A falling integer exponent would fail on reaching -1.
    if rate is None or (rate < 0 and power.op is not Op.REAL_POW):
        return None
    if power.op is Op.SHL:
        base = growth(power.args[0], steps)
        return None if base is None else base + rate
    base = exact_log2(power.args[0])
    return None if base is None else base * rate


def halving(expr: Expr, steps: Steps) -> int | None:
    """The places by which each pass shifts an integer expression to the right."""
    match expr:
        case Local() if expr in steps and steps[expr].kind == "shift" and steps[expr].amount < 0:
            return -steps[expr].amount
        case Prim(Op.UINT, (Local() as bits,)) if (places := slide(bits, steps)) < 0:
            return -places
        case Prim(op=Op.SHR) if is_invariant(expr.args[0], steps):
            rate = slope(expr.args[1], steps)
            return rate if rate and rate > 0 else None
    return None


def slide(expr: Expr, steps: Steps) -> int:
    """The places by which each pass moves a bitvector to the left."""
    step = steps.get(expr) if isinstance(expr, Local) else None
    return step.amount if step and step.kind == "slide" else 0
