"""Runs expressions on symbolic values."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, assert_never

from specparse.ir import nodes as n
from specparse.ir.defaults import base_value
from specparse.ir.types import ArrayType, IntType, RecordType, Size, TupleType, Type
from specparse.verilog.elaborate import linear, logic, merging, primitives, vast
from specparse.verilog.elaborate.constants import lift
from specparse.verilog.elaborate.intervals import union
from specparse.verilog.elaborate.paths import Body, Paths
from specparse.verilog.elaborate.tables import is_harmless
from specparse.verilog.elaborate.values import Bool, Int, Value, Vast, items_of


class Expressions:
    def __init__(self, paths: Paths, call: Callable[[str, Sequence[Value]], Value]) -> None:
        self._paths = paths
        self._c = paths.c
        self._call = call
        self._harmless: dict[n.And | n.Or, bool] = {}
        self._constants: dict[n.Const, Value] = {}

    def integer(self, expr: Size) -> Int:
        value = linear.const(expr) if isinstance(expr, int) else self.value(expr)
        if not isinstance(value, Int):
            vast.needed_whole(value)
        assert isinstance(value, Int)
        return value

    def boolean(self, expr: n.Expr) -> Bool:
        value = self.value(expr)
        assert isinstance(value, Bool)
        return value

    def value(self, expr: n.Expr) -> Value:
        c, paths = self._c, self._paths
        match expr:
            case n.Const():
                if expr not in self._constants:
                    self._constants[expr] = lift(c, expr.value)
                return self._constants[expr]
            case n.Local():
                return merging.sharpen(c, paths.locals[expr])
            case n.Prim():
                c.charge()
                result = primitives.apply(c, expr.op, [self.value(arg) for arg in expr.args])
                return merging.sharpen(c, result)
            case n.Call():
                result = self._call(expr.symbol, [self.value(arg) for arg in expr.args])
                return merging.sharpen(c, result)
            case n.Field():
                return merging.sharpen(c, items_of(self.value(expr.base))[expr.position])
            case n.GlobalRef():
                return merging.sharpen(c, paths.read(expr.name, paths.written))
            case n.And() | n.Or():
                return self._short_circuit(expr)
            case n.Select():
                arm = partial(self.boolean, expr.condition), partial(self.value, expr.then)
                return paths.cases([arm], partial(self.value, expr.otherwise))
            case n.Let():
                bound = self.value(expr.value)
                paths.locals[expr.local] = bound
                return self.value(expr.body)
            case n.Narrow():
                return self._narrowed(self.value(expr.value), expr.type)
            case n.Guard():
                c.require(self.boolean(expr.condition))
                return self.value(expr.value)
            case n.Index():
                items = items_of(self.value(expr.array))
                index = self.checked_index(items, self.integer(expr.index))
                return merging.sharpen(c, merging.element(c, items, index))
            case n.MakeTuple():
                return tuple([self.value(item) for item in expr.items])
            case n.MakeRecord():
                fields = {position: self.value(field) for position, field in expr.fields}
                return tuple([fields[position] for position in range(len(fields))])
            case n.Fill():
                length = primitives.at_least(c, self.integer(expr.length), 0)
                return self._filled(length, self.value(expr.element))
            case n.Default():
                return self.default(expr.type)
            case _:
                assert_never(expr)

    def _short_circuit(self, expr: n.And | n.Or) -> Value:
        c, stops_at = self._c, isinstance(expr, n.Or)

        def stops(operand: n.Expr) -> Bool:
            value = self.boolean(operand)
            return value if stops_at else logic.not_(c, value)

        if expr not in self._harmless:
            self._harmless[expr] = all(map(is_harmless, expr.operands))
        if self._harmless[expr]:
            return self._without_forking(expr, stops_at)
        result = partial(logic.truth, c, stops_at)
        arms: Iterator[tuple[Any, Body]] = ((partial(stops, x), result) for x in expr.operands[:-1])
        return self._paths.cases(arms, partial(self.value, expr.operands[-1]))

    def _without_forking(self, expr: n.And | n.Or, stops_at: bool) -> Bool:
        """Tables and decoders are mostly such tests."""
        c, values = self._c, []
        for operand in expr.operands:
            values.append(self.boolean(operand))
            if values[-1].known is stops_at:
                return values[-1]
        return logic.any_of(c, values) if stops_at else logic.all_of(c, values)

    def _narrowed(self, x: Value, type: IntType) -> Value:
        if type.ranges is None:
            return x
        c = self._c
        ends = [(self.integer(lo), self.integer(hi)) for lo, hi in type.ranges]
        least, most = min(lo.lo for lo, _ in ends), max(hi.hi for _, hi in ends)
        if isinstance(x, Vast):
            x = vast.reaching(x, max(-least, most))
        assert isinstance(x, Int)
        tests = [
            logic.and_(c, logic.at_most(c, lo, x), logic.at_most(c, x, hi))
            for lo, hi in ends
            if lo.terms or hi.terms
        ]
        fixed = union((lo.lo, hi.hi) for lo, hi in ends if not lo.terms and not hi.terms)
        c.require(logic.any_of(c, [logic.member(c, x, fixed), *tests]))
        return linear.within(c.facts.sharpen(x), least, most)

    def checked_index(self, items: Sequence[Value], index: Int) -> Int:
        self._c.require(logic.member(self._c, index, ((0, len(items) - 1),) if items else ()))
        return linear.within(index, 0, len(items) - 1)

    def _filled(self, length: Int, element: Value) -> Value:
        if length.terms:
            raise merging.varying_length()
        merging.check_length(length.lo)
        return (element,) * length.lo

    def default(self, type: Type) -> Value:
        match type:
            case ArrayType():
                return self._filled(self.integer(type.length), self.default(type.element))
            case RecordType():
                return tuple([self.default(field) for _, field in type.fields])
            case TupleType():
                return tuple([self.default(item) for item in type.items])
        return lift(self._c, base_value(type))
