"""The evaluator of the IR: it computes constants, and is the oracle for passes and back ends.

It is plain rather than fast. Aggregates are tuples, so no alias can be seen.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any, assert_never

from specparse.ir import nodes as n
from specparse.ir.build import MEANING
from specparse.ir.defaults import base_value
from specparse.ir.program import Program
from specparse.ir.types import RecordType, Size
from specparse.source.files import Span
from specparse.source.limits import MAX_ARRAY_LENGTH, MAX_CALL_DEPTH
from specparse.values.errors import AslError
from specparse.values.primitives import show_int

Frame = dict[n.Local, Any]
_Returned = tuple[Any] | None
"""What a statement gives: the function's result in a tuple, or `None` to go on."""


class EvaluationError(Exception):
    """A dynamic error of the ASL."""

    def __init__(self, message: str, span: Span) -> None:
        super().__init__(message, span)
        self.message = message
        self.span = span


class OutOfBudget(EvaluationError):
    """The evaluator gave up; the ASL itself may be sound."""


class _Thrown(Exception):
    def __init__(self, type_name: str, value: n.Value, span: Span) -> None:
        self.type_name = type_name
        self.value = value
        self.span = span

    def uncaught(self, span: Span) -> EvaluationError:
        return EvaluationError(f"uncaught exception {self.type_name}", span)


class Evaluator:
    """Runs functions and expressions. A global takes its initial value when first used."""

    def __init__(
        self,
        program: Program,
        max_steps: int | None = None,
        write: Callable[[str], object] | None = None,
    ) -> None:
        self.program = program
        self.globals: dict[str, Any] = {}
        self._steps_left = sys.maxsize if max_steps is None else max_steps
        self._write = write or sys.stdout.write
        self._pending: Counter[str] = Counter()
        self._depth = 0

    def initialise(self) -> None:
        """Runs the initialiser of every global, as happens before `main`."""
        for name in self.program.storage():
            self._global(name)

    def call(self, symbol: str, args: Sequence[n.Value]) -> Any:
        function = self.program.function(symbol)
        return self._guarded(self._call, function, args, function.span)

    def evaluate(self, expr: n.Expr, frame: Frame | None = None) -> Any:
        return self._guarded(self._value, expr, dict(frame or {}))

    def _guarded(self, run: Callable[..., Any], *args: Any) -> Any:
        try:
            return run(*args)
        except _Thrown as thrown:
            raise thrown.uncaught(thrown.span) from None

    def _global(self, name: str) -> Any:
        if name not in self.globals:
            variable = self.program.variable(name)
            try:
                self.globals[name] = self._value(variable.initial, {})
            except _Thrown as thrown:
                raise thrown.uncaught(variable.span) from None
        return self.globals[name]

    def _call(self, function: n.Function, args: Sequence[n.Value], span: Span) -> Any:
        frame: Frame = dict(zip(function.params, args, strict=True))
        self._pending[function.symbol] += 1
        self._depth += 1
        try:
            if self._depth > MAX_CALL_DEPTH:
                raise OutOfBudget(f"calls are nested more than {MAX_CALL_DEPTH} deep", span)
            limit = function.recursion_limit
            if limit is not None and self._value(limit, frame) < self._pending[function.symbol]:
                raise EvaluationError(f"`{function.name}` reached its recursion limit", span)
            returned = self._block(function.body, frame)
        except RecursionError:
            raise OutOfBudget("calls are nested too deeply", span) from None
        finally:
            self._pending[function.symbol] -= 1
            self._depth -= 1
        return returned[0] if returned else ()

    def _value(self, expr: n.Expr, frame: Frame) -> Any:
        match expr:
            case n.Const():
                return expr.value
            case n.Local():
                return frame[expr]
            case n.Prim():
                operands = [self._value(arg, frame) for arg in expr.args]
                try:
                    return MEANING[expr.op](*operands)
                except AslError as error:
                    raise EvaluationError(error.message, expr.span) from None
            case n.Call():
                args = [self._value(arg, frame) for arg in expr.args]
                return self._call(self.program.function(expr.symbol), args, expr.span)
            case n.GlobalRef():
                return self._global(expr.name)
            case n.And():
                for operand in expr.operands:  # noqa: SIM110 - `all` would recurse on the C stack
                    if not self._value(operand, frame):
                        return False
                return True
            case n.Or():
                for operand in expr.operands:  # noqa: SIM110
                    if self._value(operand, frame):
                        return True
                return False
            case n.Select():
                chosen = expr.then if self._value(expr.condition, frame) else expr.otherwise
                return self._value(chosen, frame)
            case n.Let():
                frame[expr.local] = self._value(expr.value, frame)
                return self._value(expr.body, frame)
            case n.Narrow():
                return self._narrow(expr, frame)
            case n.Guard():
                if not self._value(expr.condition, frame):
                    raise EvaluationError(expr.message, expr.span)
                return self._value(expr.value, frame)
            case n.Index():
                array = self._value(expr.array, frame)
                return array[self._position(expr, array, frame)]
            case n.Field():
                return self._value(expr.base, frame)[expr.position]
            case n.MakeTuple():
                return tuple([self._value(item, frame) for item in expr.items])
            case n.MakeRecord():
                fields = {position: self._value(value, frame) for position, value in expr.fields}
                return tuple(fields[position] for position in sorted(fields))
            case n.Fill():
                return self._fill(expr, frame)
            case n.Default():
                return base_value(expr.type)
            case _:
                assert_never(expr)

    def _size(self, size: Size, frame: Frame) -> Any:
        return size if isinstance(size, int) else self._value(size, frame)

    def _narrow(self, expr: n.Narrow, frame: Frame) -> Any:
        value = self._value(expr.value, frame)
        if expr.type.ranges is None:
            return value
        for low, high in expr.type.ranges:
            if self._size(low, frame) <= value <= self._size(high, frame):
                return value
        raise EvaluationError(f"{show_int(value)} is outside the asserted type", expr.span)

    def _position(self, expr: n.Index, array: tuple[Any, ...], frame: Frame) -> Any:
        index = self._value(expr.index, frame)
        if not 0 <= index < len(array):
            message = f"index {show_int(index)} is outside an array of length {len(array)}"
            raise EvaluationError(message, expr.span)
        return index

    def _fill(self, expr: n.Fill, frame: Frame) -> Any:
        length = self._value(expr.length, frame)
        if length < 0:
            raise EvaluationError(f"an array cannot have length {show_int(length)}", expr.span)
        if length > MAX_ARRAY_LENGTH:
            raise OutOfBudget(f"an array may have {MAX_ARRAY_LENGTH} elements at most", expr.span)
        return (self._value(expr.element, frame),) * length

    def _store(self, target: n.Expr, value: Any, frame: Frame) -> None:
        match target:
            case n.Local():
                frame[target] = value
                return
            case n.GlobalRef():
                self.globals[target.name] = value
                return
            case n.Index():
                holder, whole = target.array, self._value(target.array, frame)
                position = self._position(target, whole, frame)
            case n.Field():
                holder, whole = target.base, self._value(target.base, frame)
                position = target.position
            case _:
                raise AssertionError(f"not a place: {target}")
        self._steps_left -= len(whole) // 256  # A long array costs time to copy.
        self._store(holder, (*whole[:position], value, *whole[position + 1 :]), frame)

    def _step(self, span: Span) -> None:
        self._steps_left -= 1
        if self._steps_left < 0:
            raise OutOfBudget("the computation takes too many steps", span)

    def _block(self, block: n.Block, frame: Frame) -> _Returned:
        for statement in block:
            self._step(statement.span)
            if returned := self._run(statement, frame):
                return returned
        return None

    def _run(self, statement: n.Stmt, frame: Frame) -> _Returned:
        match statement:
            case n.Declare():
                frame[statement.local] = self._value(statement.value, frame)
            case n.Assign():
                self._store(statement.target, self._value(statement.value, frame), frame)
            case n.If():
                for arm in statement.arms:
                    if self._value(arm.condition, frame):
                        return self._block(arm.body, frame)
                return self._block(statement.otherwise, frame)
            case n.Return():
                return (() if statement.value is None else self._value(statement.value, frame),)
            case n.Unpack():
                items = zip(statement.locals, self._value(statement.value, frame), strict=True)
                frame.update((local, item) for local, item in items if local is not None)
            case n.Evaluate():
                self._value(statement.value, frame)
            case n.For() | n.While() | n.Repeat():
                return self._loop(statement, frame)
            case n.Assert():
                if not self._value(statement.condition, frame):
                    span = statement.span
                    raise EvaluationError(f"assertion failed: {span.text}", span)
            case n.Fail():
                raise EvaluationError(statement.message, statement.span)
            case n.Throw():
                thrown_type = statement.value.type
                assert isinstance(thrown_type, RecordType)
                raise _Thrown(thrown_type.name, self._value(statement.value, frame), statement.span)
            case n.Try():
                return self._try(statement, frame)
            case n.Print():
                self._write("".join([self._value(part, frame) for part in statement.parts]))
            case _:
                assert_never(statement)
        return None

    def _loop(self, loop: n.For | n.While | n.Repeat, frame: Frame) -> _Returned:
        passes = self._passes(loop, frame)
        limit = None if loop.limit is None else self._value(loop.limit, frame)
        for done, _ in enumerate(passes):
            if limit is not None and done >= limit:
                # ASLRef reports a `for` loop at its body.
                place = loop.body[0] if isinstance(loop, n.For) and loop.body else loop
                raise EvaluationError("the loop reached its limit", place.span)
            self._step(loop.span)
            if returned := self._block(loop.body, frame):
                return returned
        return None

    def _passes(self, loop: n.For | n.While | n.Repeat, frame: Frame) -> Iterator[object]:
        """Yields before each pass that the loop is to make."""
        if isinstance(loop, n.For):
            first, last = self._value(loop.first, frame), self._value(loop.last, frame)
            values = range(first, last + loop.step, loop.step)
            return (frame.update({loop.counter: value}) for value in values)
        if isinstance(loop, n.While):
            return iter(lambda: self._value(loop.condition, frame), False)
        done = count()
        return iter(lambda: next(done) > 0 and self._value(loop.until, frame), True)

    def _try(self, statement: n.Try, frame: Frame) -> _Returned:
        try:
            return self._block(statement.body, frame)
        except _Thrown as thrown:
            for catcher in statement.catchers:
                if catcher.type is None or catcher.type.name == thrown.type_name:
                    if catcher.local is not None:
                        frame[catcher.local] = thrown.value
                    return self._block(catcher.body, frame)
            raise
