"""Makes comparisons with constants narrower, and moves them ahead of slow arithmetic.

    x + 3 < 19  becomes  x[7:4] == 0        x * y == 0  becomes  x == 0 | y == 0

Elaboration reads ranges off comparisons as they were written, so these rules come after it.
"""

from functools import partial

from specparse.verilog.netlist.builder import RULES, Builder, Rules
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import Kind, Node, trailing_zeros
from specparse.verilog.optimise.rebuild import Copy, rebuild
from specparse.verilog.optimise.shape import Shape


def simplify_comparisons(netlist: Netlist) -> Netlist:
    rules: Rules = {**RULES, Kind.LT: _less, Kind.EQ: _equal}
    return rebuild(netlist, partial(_without_subtraction, Shape(netlist)), rules)


def _without_subtraction(shape: Shape, copy: Copy, old: Node) -> Node | None:
    """`a - b < 0` is `a < b`, and `a - b == 0` is `a == b` if the difference has no other use."""
    if old.kind not in (Kind.LT, Kind.EQ) or not old.args[1].equals(0):
        return None
    difference = old.args[0].bare
    if difference.kind is not Kind.SUB or not shape.is_private(difference):
        return None
    return copy.b.make(old.kind, tuple(map(copy, difference.args)))


def _less(b: Builder, _: None, x: Node, y: Node) -> Node | None:
    if x.is_const:
        return b.le(b.const(x.lo + 1), y)
    if not y.is_const:
        return None
    if y.lo == 0:
        return b.bit(x, x.width - 1)
    if y.lo == x.lo + 1:
        return b.eq(x, b.const(x.lo))
    if y.lo == x.hi:
        return b.ne(x, y)
    if y.lo > 0 and y.lo.bit_count() == 1 and not x.signed:
        return b.eq(b.shr(x, trailing_zeros(y.lo)), b.zero)
    if x.kind is Kind.ADD and x.args[1].is_const:
        return b.lt(x.args[0], b.sub(y, x.args[1]))
    if x.kind is Kind.SUB and x.args[0].is_const:
        return b.lt(b.sub(x.args[0], y), x.args[1])
    return _through_choice(b, Kind.LT, x, y)


def _equal(b: Builder, detail: None, x: Node, y: Node) -> Node | None:
    if (simpler := RULES[Kind.EQ](b, detail, x, y)) or not y.is_const:
        return simpler
    if x.kind is Kind.ADD and x.args[1].is_const:
        return b.eq(x.args[0], b.sub(y, x.args[1]))
    if x.kind is Kind.SUB and x.args[0].is_const:
        return b.eq(x.args[1], b.sub(x.args[0], y))
    return (_is_zero(b, x) if y.lo == 0 else None) or _through_choice(b, Kind.EQ, x, y)


def _is_zero(b: Builder, x: Node) -> Node | None:
    inner = x.bare
    match inner.kind:
        case Kind.MUL:
            return b.or_(*(b.eq(factor, b.zero) for factor in inner.args))
        case Kind.SHL:
            return b.eq(inner.args[0], b.zero)
        case Kind.MUX:
            for negative, positive in (inner.args[1:], inner.args[:0:-1]):
                negation = negative.bare
                is_negation = negation.kind is Kind.SUB and negation.args[0].equals(0)
                if is_negation and negation.args[1].bare is positive.bare:
                    return b.eq(positive.bare, b.zero)
    return None


def _through_choice(b: Builder, kind: Kind, x: Node, y: Node) -> Node | None:
    """Where one side of a choice is a constant, only the other needs comparing."""
    if x.kind is not Kind.MUX or not any(arm.is_const for arm in x.args[1:]):
        return None
    if any(arm.bare.kind is Kind.MUX for arm in x.args[1:]):
        return None
    return b.mux(x.args[0], *(b.make(kind, (arm, y)) for arm in x.args[1:]))
