"""Operations on reals that are cheaper written out than called. A real is a pair of integers."""

from functools import partial

from specparse.ir.nodes import Local, Prim, Select
from specparse.ir.ops import Op
from specparse.python.arithmetic import Rule, comparison
from specparse.python.context import Context
from specparse.python.literals import integer
from specparse.python.terms import (
    ATOM,
    CONSTANT,
    FAILS,
    PRODUCT,
    PURE,
    VARIABLE,
    Term,
    effect_of,
    infix,
    listed,
)

_ABOVE = {Op.REAL_GT, Op.REAL_GE}
_BELOW = {Op.REAL_LT, Op.REAL_LE}


def _halves(cx: Context, a: Term) -> tuple[Term, Term]:
    """The numerator and denominator, to be used in that order."""
    if a.effect == CONSTANT:
        return integer(cx, a.value.numerator), integer(cx, a.value.denominator)
    first, again = cx.twice(a)
    return Term(f"{first.text}[0]", ATOM, max(a.effect, PURE)), Term(f"{again.text}[1]", ATOM, PURE)


def _times(a: Term, b: Term) -> Term:
    return b if a.value == 1 else a if b.value == 1 else infix(a, "*", b, PRODUCT)


def _compare(sign: str, cx: Context, a: Term, b: Term) -> Term | None:
    if b.value == 0:
        return comparison(Term(f"{a.at(ATOM)}[0]", ATOM, max(a.effect, PURE)), sign, integer(cx, 0))
    if b.effect > VARIABLE:
        return None
    (top, bottom), (other_top, other_bottom) = _halves(cx, a), _halves(cx, b)
    return comparison(_times(top, other_bottom), sign, _times(other_top, bottom))


def _negate(cx: Context, a: Term) -> Term:
    top, bottom = _halves(cx, a)
    return Term(f"(-{top.text}, {bottom.text})", ATOM, top.effect)


def _round_down(cx: Context, a: Term) -> Term:
    top, bottom = _halves(cx, a)
    return infix(top, "//", bottom, PRODUCT)


def distance(cx: Context, node: Select) -> Term | None:
    """`if a >= b then a - b else b - a`, with half of the multiplications."""
    match node.condition, node.then, node.otherwise:
        case Prim(order, compared), Prim(Op.REAL_SUB, (Local() as a, Local() as b)), Prim(
            Op.REAL_SUB, swapped
        ) if swapped == (b, a) and compared == ((a, b) if order in _ABOVE else (b, a)):
            ends = [cx.read(a), cx.read(b)]
            if order in _ABOVE | _BELOW and effect_of(ends, CONSTANT) > CONSTANT:
                call = f"reals.distance({listed(ends)}){cx.out.site(node.span)}"
                return Term(call, ATOM, effect_of(ends, FAILS))
    return None


RULES: dict[Op, Rule] = {
    Op.TO_REAL: lambda cx, a: Term(f"({a.text}, 1)", ATOM, max(a.effect, PURE)),
    Op.REAL_NEG: _negate,
    Op.REAL_EQ: partial(_compare, "=="),
    Op.REAL_NE: partial(_compare, "!="),
    Op.REAL_LT: partial(_compare, "<"),
    Op.REAL_LE: partial(_compare, "<="),
    Op.REAL_GT: partial(_compare, ">"),
    Op.REAL_GE: partial(_compare, ">="),
    Op.ROUND_DOWN: _round_down,
}
