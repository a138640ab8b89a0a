"""Primitive operations: folded, written as Python operators, or called."""

from collections.abc import Callable
from contextlib import suppress
from math import inf

from specparse.ir.build import MEANING
from specparse.ir.nodes import Prim
from specparse.ir.ops import Op
from specparse.python import arithmetic, bitvectors, ratios
from specparse.python.context import Context
from specparse.python.literals import constant
from specparse.python.terms import (
    ATOM,
    CHOICE,
    CONSTANT,
    FAILS,
    NAME,
    OR,
    PRODUCT,
    VARIABLE,
    Bound,
    Term,
    digits,
    effect_of,
    listed,
)
from specparse.values import reals
from specparse.values.errors import AslError

_RULES = arithmetic.RULES | bitvectors.RULES | ratios.RULES
_FUNCTIONS = {op: f"{'reals' if hasattr(reals, op) else 'asl'}.{op}" for op in Op}
_USUAL_SHIFT = 1024


def _start_of_slice(args: list[Term]) -> tuple[int, Bound, Bound]:
    width, length = args[0].value, args[3].value
    return 2, 0, (-1 if width is None or length is None else width - max(length, 1))


_USUAL: dict[Op, Callable[[list[Term]], tuple[int, Bound, Bound]]] = {
    Op.DIVRM: lambda args: (1, 1, inf),
    Op.MOD: lambda args: (1, 1, inf),
    Op.POW: lambda args: (1, 0, _USUAL_SHIFT),
    Op.SHL: lambda args: (1, 0, _USUAL_SHIFT),
    Op.SHR: lambda args: (1, 0, inf),
    Op.FLOOR_LOG2: lambda args: (0, 1, inf),
    Op.INT_SLICE: lambda args: (1, 0, inf),
    Op.SLICE: _start_of_slice,
    Op.INSERT: _start_of_slice,
    Op.LSL: lambda args: (2, 0, _USUAL_SHIFT),
    Op.LSR: lambda args: (2, 0, inf),
    Op.ASR: lambda args: (2, 0, inf),
}
"""The operand that keeps a rule from applying, and the bounds within which it would."""


def primitive(cx: Context, node: Prim) -> Term:
    args = cx.operands(node.args)
    if cx.optimise:
        effect = effect_of(args, CONSTANT)
        if effect == CONSTANT:
            with suppress(AslError):
                return constant(cx, MEANING[node.op](*[arg.value for arg in args]), node.type)
        elif (rule := _RULES.get(node.op)) and (term := rule(cx, *args)):
            return term
        elif (node.op in _USUAL or node.op is Op.DIV) and cx.tuning:
            if effect > VARIABLE and cx.can_hoist(effect):
                args = [arg if arg.effect <= VARIABLE else cx.named(arg) for arg in args]
            if effect_of(args, NAME) <= VARIABLE and (term := _tested(cx, node, args)):
                return term
    return _called(cx, node, args)


def _called(cx: Context, node: Prim, args: list[Term]) -> Term:
    text = f"{_FUNCTIONS[node.op]}({listed(args)}){cx.out.site(node.span)}"
    return Term(text, ATOM, effect_of(args, FAILS), *cx.bounds(node.type))


def _tested(cx: Context, node: Prim, args: list[Term]) -> Term | None:
    """The operator where a quick test allows it, and otherwise the call."""
    if node.op is Op.DIV:
        a, b = args
        quick, is_all = _RULES[Op.DIVRM](cx, a, b), True
        test = f"not {a.at(PRODUCT)} % {b.at(ATOM)}"
    else:
        at, low, high = _USUAL[node.op](args)
        if args[at].effect == CONSTANT or max(low, args[at].low) > min(high, args[at].high):
            return None
        quick = _RULES[node.op](cx, *args[:at], args[at].within(low, high), *args[at + 1 :])
        test, is_all = range_test(args[at], low, high), high == inf
    if quick is None or not test:
        return None
    call = _called(cx, node, args)
    term = Term(f"{quick.at(OR)} if {test} else {call.text}", CHOICE, FAILS, call.low, call.high)
    return term.within(quick.low, quick.high) if is_all else term


def range_test(term: Term, low: Bound, high: Bound) -> str:
    """Tests whichever ends the bounds of a term do not prove."""
    if term.high <= high:
        return "" if term.low >= low else f"{term.text} >= {digits(low)}"
    return f"{'' if term.low >= low else f'{digits(low)} <= '}{term.text} <= {digits(high)}"
