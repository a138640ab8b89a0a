"""Choices between values: where paths meet again, and where an index picks an element."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from specparse.verilog.elaborate import ceilings, integers, linear, logic, markers, reals, vast
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.facts import Facts
from specparse.verilog.elaborate.refusal import ARRAY_TOO_LONG, MAX_ELEMENTS, Refusal
from specparse.verilog.elaborate.values import (
    Bool,
    Int,
    Marked,
    Real,
    Stored,
    Text,
    Value,
    Vast,
    items_of,
)

_MAX_CHAIN = 4
"""Cases chosen one after another; more form a tree, whose depth grows slowly."""


def sharpen(c: Circuit, value: Value) -> Value:
    """A value with all that the current path knows of it."""
    if isinstance(value, Int):
        return c.facts.sharpen(value)
    if isinstance(value, Real):
        return reals.sharpen(c, value)
    if isinstance(value, Marked):
        return markers.mapped(c, value, partial(reals.sharpen, c))
    if isinstance(value, Vast):
        return vast.sharpen(c, value)
    if isinstance(value, Stored) and value.is_scalar:
        return sharpen(c, value.open())
    return value


def _sharpen_by(c: Circuit, facts: Facts, value: Value) -> Value:
    if isinstance(value, Int | Bool):
        return facts.sharpen(value) if isinstance(value, Int) else value
    with c.knowing(facts):
        return sharpen(c, value)


class Cases:
    """Paths that meet. The first whose condition holds is taken, or else the last."""

    def __init__(self, c: Circuit, conditions: Sequence[Bool], facts: Sequence[Facts]) -> None:
        self._c = c
        self._conditions = conditions
        self._facts = facts
        self._either: dict[tuple[int, int], Bool] = {}

    def merge(self, values: Sequence[Value]) -> Value:
        c, first = self._c, values[0]
        if all(value is first for value in values):
            return first
        c.charge(len(values))
        if isinstance(first, tuple) or (isinstance(first, Stored) and not first.is_scalar):
            rows = [items_of(value) for value in values]
            c.charge(len(rows[0]))
            if any(len(row) != len(rows[0]) for row in rows):
                raise varying_length()
            return tuple([self.merge(column) for column in zip(*rows, strict=True)])
        sharp = [_sharpen_by(c, *pair) for pair in zip(self._facts, values, strict=True)]
        merged = self._tree(self._restated(sharp), 0, len(values))
        if isinstance(merged, Real) and reals.is_floating(merged):
            self._keep_ceilings(merged, sharp)
        return merged

    def _keep_ceilings(self, merged: Real, values: list[Value]) -> None:
        plain = [value for value in values if isinstance(value, Real) and len(value.parts) < 2]
        if len(plain) == len(values):
            cases = zip(self._facts, (reals.whole(self._c, x) for x in plain), strict=True)
            ceilings.inherit(self._c, merged.parts[0], list(cases))

    def _restated(self, values: list[Value]) -> Sequence[Value]:
        """Where a constant is what the other paths' expression comes to, uses that expression."""
        numbers = [value for value in values if isinstance(value, Int)]
        if len(numbers) == len(values):
            return self._unified(numbers)
        singles = [v.parts[0] for v in values if isinstance(v, Real) and len(v.parts) == 1]
        if len(singles) < len(values):
            return values
        exponents = self._unified([part.exponent for part in singles])
        return [Real((replace(p, exponent=e),)) for p, e in zip(singles, exponents, strict=True)]

    def _unified(self, numbers: list[Int]) -> list[Int]:
        model = next((x for x in numbers if x.terms), None)
        if model is None or any(x.terms and not x.same(model) for x in numbers):
            return numbers
        bare = linear.form(model.terms, model.offset)
        for x, facts in zip(numbers, self._facts, strict=True):
            if not x.terms and not facts.sharpen(bare).equals(x.lo):
                return numbers
        return [linear.within(bare, min(x.lo for x in numbers), max(x.hi for x in numbers))] * len(
            numbers
        )

    def _tree(self, values: Sequence[Value], start: int, end: int) -> Value:
        if end - start == 1:
            return values[start]
        middle = start + 1 if end - start <= _MAX_CHAIN else (start + end) // 2
        first, rest = self._tree(values, start, middle), self._tree(values, middle, end)
        return first if first is rest else choose(self._c, self._any(start, middle), first, rest)

    def _any(self, start: int, end: int) -> Bool:
        if end - start == 1:
            return self._conditions[start]
        if (start, end) not in self._either:
            middle = (start + end) // 2
            halves = self._any(start, middle), self._any(middle, end)
            self._either[start, end] = logic.or_(self._c, *halves)
        return self._either[start, end]


def choose(c: Circuit, condition: Bool, a: Value, b: Value) -> Value:
    """Between two scalars of one type."""
    if isinstance(a, Int) and isinstance(b, Int):
        return integers.choose(c, condition, a, b)
    if isinstance(a, Int | Vast) and isinstance(b, Int | Vast):
        return vast.choose(c, condition, a, b)
    if isinstance(a, Bool) and isinstance(b, Bool):
        return logic.choose(c, condition, a, b)
    if isinstance(a, Real | Marked) and isinstance(b, Real | Marked):
        return markers.choose(c, condition, a, b)
    return a if a == b else Text(None)


def element(c: Circuit, items: Sequence[Value], index: Int) -> Value:
    """The item at an index that is known to be in range."""
    if not index.terms:
        return items[index.lo]
    reached = items[index.lo : index.hi + 1]
    check_length(len(reached))
    c.charge(len(reached))
    if all(item is reached[0] for item in reached):
        return reached[0]
    if any(isinstance(item, tuple | Stored) for item in reached):
        opened = [item.open() if isinstance(item, Stored) else item for item in reached]
        padding = [opened[0]] * index.lo
        if not isinstance(opened[0], tuple):
            return element(c, padding + opened, index)
        columns = zip(*map(items_of, padding + opened), strict=True)
        return tuple([element(c, column, index) for column in columns])
    if all(isinstance(item, Int | Bool) for item in reached):
        return _selected(c, reached, index)
    tests = [logic.equal(c, index, linear.const(at)) for at in range(index.lo, index.hi + 1)]
    return Cases(c, tests, [c.facts] * len(tests)).merge(reached)


def _selected(c: Circuit, reached: Sequence[Value], index: Int) -> Value:
    numbers = [c.facts.sharpen(item) for item in reached if isinstance(item, Int)]
    nodes = [c.node(x) for x in numbers] or [x.node for x in reached if isinstance(x, Bool)]
    node = c.builder.select(c.tight_node(index), nodes[:1] * index.lo + nodes)
    if not numbers:
        return c.boolean(node)
    return linear.within(c.integer(node), min(x.lo for x in numbers), max(x.hi for x in numbers))


def check_length(length: int) -> None:
    if length > MAX_ELEMENTS:
        raise Refusal(
            ARRAY_TOO_LONG,
            f"an array of {length:,} elements is too long for wires; the most is {MAX_ELEMENTS:,}",
            "build a function that takes only the elements that it needs",
        )


def varying_length() -> Refusal:
    return Refusal(
        ARRAY_TOO_LONG,
        "the length of this array depends on the inputs",
        "give the array its greatest length, or make the length a width parameter",
    )
