"""Booleans and comparisons. Each result remembers what it means, so a branch on it can learn."""

from collections.abc import Callable, Sequence

from specparse.verilog.elaborate import linear
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.intervals import Runs, clip, complement, intersect, solve
from specparse.verilog.elaborate.values import Bool, Choice, Int, Quotient, Test
from specparse.verilog.netlist.nodes import Node

_MAX_LEAVES = 12


def truth(c: Circuit, value: bool) -> Bool:
    return c.true if value else c.false


def not_(c: Circuit, a: Bool) -> Bool:
    if a.inverse and not a.test and not a.follows:
        return a.inverse
    return c.boolean(c.builder.not_(a.node), inverse=a)


def and_(c: Circuit, a: Bool, b: Bool) -> Bool:
    if a is b or a is c.false or b is c.true:
        return a
    if a is c.true or b is c.false:
        return b
    return _conjunction(c, c.builder.and_(a.node, b.node), a, b)


def or_(c: Circuit, a: Bool, b: Bool) -> Bool:
    if a is b or a is c.true or b is c.false:
        return a
    if a is c.false or b is c.true:
        return b
    node = c.builder.or_(a.node, b.node)
    return c.boolean(node, inverse=_conjunction(c, c.builder.not_(node), not_(c, a), not_(c, b)))


def _conjunction(c: Circuit, node: Node, a: Bool, b: Bool) -> Bool:
    first, second = test_of(a), test_of(b)
    if first and second and first[0] == second[0]:
        return c.boolean(node, (first[0], intersect(first[1], second[1])), (a, b))
    return c.boolean(node, both=(a, b))


def test_of(a: Bool) -> Test | None:
    if a.test or not a.inverse:
        return a.test
    test = test_of(a.inverse)
    return test and (test[0], complement(test[1], *linear.extent(test[0])))


def any_of(c: Circuit, conditions: Sequence[Bool]) -> Bool:
    return _balanced(c, or_, conditions) if conditions else c.false


def all_of(c: Circuit, conditions: Sequence[Bool]) -> Bool:
    return _balanced(c, and_, conditions) if conditions else c.true


def _balanced(
    c: Circuit, join: Callable[[Circuit, Bool, Bool], Bool], some: Sequence[Bool]
) -> Bool:
    half = len(some) // 2
    return (
        join(c, _balanced(c, join, some[:half]), _balanced(c, join, some[half:]))
        if half
        else some[0]
    )


def xor(c: Circuit, a: Bool, b: Bool) -> Bool:
    for fixed, other in ((a, b), (b, a)):
        if fixed.known is not None:
            return not_(c, other) if fixed.known else other
    return c.boolean(c.builder.xor(a.node, b.node))


def choose(c: Circuit, condition: Bool, a: Bool, b: Bool) -> Bool:
    if a is b or condition.known is not None:
        return a if condition.known else b
    if a.known is not None:
        return or_(c, condition, b) if a.known else and_(c, not_(c, condition), b)
    if b.known is not None:
        return or_(c, not_(c, condition), a) if b.known else and_(c, condition, a)
    node = c.builder.mux(condition.node, a.node, b.node)
    if 2 * condition.size + a.size + b.size > _MAX_LEAVES:
        return c.boolean(node)
    meaning = or_(c, and_(c, condition, a), and_(c, not_(c, condition), b))
    return c.boolean(node, inverse=not_(c, meaning))


def as_integer(c: Circuit, a: Bool) -> Int:
    return c.integer(a.node, Choice(a, linear.ONE, linear.ZERO, leaves=2))


def less(c: Circuit, a: Int, b: Int) -> Bool:
    if b.terms and not a.terms:
        return not_(c, less(c, b, linear.plus(a, 1)))
    gap = c.facts.sharpen(linear.minus(a, b))
    if _is_two_sided(a, b, gap) and gap.lo < 0 <= gap.hi:
        follows = (
            *_bounded(True, a, a.lo, b.hi - 1),
            *_bounded(True, b, a.lo + 1, b.hi),
            *_bounded(False, a, b.lo, a.hi),
            *_bounded(False, b, b.lo, a.hi),
        )
        return _tested(c, c.builder.lt(*_sides(c, a, b)), gap, ((gap.lo, -1),), follows=follows)
    return member(c, gap, ((gap.lo, -1),) if gap.lo < 0 else ())


def at_most(c: Circuit, a: Int, b: Int) -> Bool:
    return not_(c, less(c, b, a))


def equal(c: Circuit, a: Int, b: Int) -> Bool:
    gap = c.facts.sharpen(linear.minus(a, b))
    if _is_two_sided(a, b, gap) and gap.lo <= 0 <= gap.hi:
        follows = (*_bounded(True, a, b.lo, b.hi), *_bounded(True, b, a.lo, a.hi))
        return _tested(c, c.builder.eq(*_sides(c, a, b)), gap, ((0, 0),), follows=follows)
    return member(c, gap, ((0, 0),))


def is_negative(c: Circuit, x: Int) -> Bool:
    return less(c, x, linear.ZERO)


def is_nonzero(c: Circuit, x: Int) -> Bool:
    return not_(c, equal(c, x, linear.ZERO))


def _bounded(value: bool, x: Int, lo: int, hi: int) -> list[tuple[bool, Test]]:
    """That a comparison with this value confines one side to a range, if that is news."""
    return [] if lo <= x.lo and x.hi <= hi else [(value, _test(x, ((lo, hi),)))]


def _test(x: Int, runs: Runs) -> Test:
    key, factor = linear.normalised(x.terms)
    return key, solve(runs, factor, x.offset)


def _is_two_sided(a: Int, b: Int, gap: Int) -> bool:
    """Whether to compare two numbers as they are, rather than their difference with a constant."""
    return bool(a.terms and b.terms) and len(gap.terms) == len(a.terms) + len(b.terms)


def _sides(c: Circuit, a: Int, b: Int) -> tuple[Node, Node]:
    common = a.offset if a.offset == b.offset else 0
    return c.node(linear.plus(a, -common)), c.node(linear.plus(b, -common))


def member(c: Circuit, x: Int, runs: Runs) -> Bool:
    """Whether `x` is in a set."""
    runs = clip(runs, x.lo, x.hi)
    if not runs or runs == ((x.lo, x.hi),):
        return truth(c, bool(runs))
    factor = linear.content(x.terms)
    if all(coefficient < 0 for _, coefficient in x.terms):
        factor = -factor
    if factor != 1 or x.offset:
        bare = linear.form(linear.divided(x.terms, factor))
        for lo, hi in solve(((x.lo, x.hi),), factor, x.offset):
            bare = linear.within(bare, lo, hi)
        return member(c, bare, solve(runs, factor, x.offset))
    choice = x.terms[0][0].origin
    if len(x.terms) == 1 and isinstance(choice, Choice) and 0 < choice.leaves <= _MAX_LEAVES:
        # Asking the conditions is cheaper than encoding their outcome and then decoding it.
        sides = member(c, choice.then, runs), member(c, choice.otherwise, runs)
        chosen = choose(c, choice.condition, *sides)
        return _tested(c, chosen.node, x, runs, inverse=not_(c, chosen))
    node = c.builder.any_of(_in_run(c, x, *run) for run in runs)
    return _tested(c, node, x, runs, follows=_of_dividend(x, runs))


def _of_dividend(x: Int, runs: Runs) -> tuple[tuple[bool, Test], ...]:
    """What a test of a quotient, such as the top bit of a number, says of that number."""
    origin = x.terms[0][0].origin
    if len(x.terms) > 1 or not isinstance(origin, Quotient):
        return ()
    step, sets = origin.divisor, ((True, runs), (False, complement(runs, x.lo, x.hi)))
    return tuple(
        (value, _test(origin.dividend, tuple((lo * step, (hi + 1) * step - 1) for lo, hi in some)))
        for value, some in sets
    )


def _in_run(c: Circuit, x: Int, lo: int, hi: int) -> Node:
    b, node = c.builder, c.node(x)
    if lo == hi:
        return b.eq(node, b.const(lo))
    above = b.le(b.const(lo), node) if lo > x.lo else b.true
    return b.and_(above, b.lt(node, b.const(hi + 1))) if hi < x.hi else above


def _tested(
    c: Circuit,
    node: Node,
    x: Int,
    runs: Runs,
    inverse: Bool | None = None,
    follows: tuple[tuple[bool, Test], ...] = (),
) -> Bool:
    result = c.boolean(node, _test(x, runs), inverse=inverse, follows=follows)
    decided = c.facts.decide(result)
    return result if decided is None else truth(c, decided)
