"""Runs statements on symbolic values. Loops are unrolled."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Any, assert_never

from msgspec.structs import replace

from specparse.ir import nodes as n
from specparse.ir.types import RecordType
from specparse.verilog.elaborate import linear, logic, merging
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.expressions import Expressions
from specparse.verilog.elaborate.paths import Body, Outcome, Paths
from specparse.verilog.elaborate.progress import Progress
from specparse.verilog.elaborate.refusal import MAX_PASSES, UNBOUNDED_LOOP, Refusal
from specparse.verilog.elaborate.tables import LONG, Row, Table
from specparse.verilog.elaborate.values import Bool, Int, Marked, Real, Value, Vast, items_of

Loop = n.For | n.While | n.Repeat


class Statements:
    def __init__(self, paths: Paths, expressions: Expressions) -> None:
        self._paths = paths
        self._c = paths.c
        self._expressions = expressions
        self._tables: dict[int, Table[Any]] = {}

    def block(self, block: n.Block) -> Value:
        for statement in self._candidates(block, self._parameter):
            self._at(statement)
            self._c.charge()
            self._run(statement)
        return ()

    def _candidates(
        self, rows: Sequence[Row], value_of: Callable[[n.Local], Value | None]
    ) -> Sequence[Row]:
        if len(rows) < LONG:
            return rows
        if id(rows) not in self._tables:
            self._tables[id(rows)] = Table(rows)
        return self._tables[id(rows)].candidates(lambda local: self._sharp(value_of(local)))

    def _sharp(self, value: Value | None) -> Value | None:
        return self._c.facts.sharpen(value) if isinstance(value, Int) else None

    def _parameter(self, local: n.Local) -> Value | None:
        """Any other variable may be declared in the block, and be left from an earlier pass."""
        return self._paths.locals[local] if local in self._paths.frame.function.params else None

    def _at(self, place: n.Stmt | n.Arm) -> None:
        """Logic from the standard library is credited to the line that called it."""
        if not self._paths.frame.function.in_stdlib:
            self._c.builder.span = place.span

    def _run(self, statement: n.Stmt) -> None:
        paths, value = self._paths, self._expressions.value
        match statement:
            case n.Declare():
                self._bind(statement.local, value(statement.value))
            case n.Assign():
                self._assign(statement.target, value(statement.value))
            case n.If():
                rows = self._candidates(statement.arms, paths.locals.get)
                arms = ((partial(self._test, arm), partial(self.block, arm.body)) for arm in rows)
                paths.cases(arms, partial(self.block, statement.otherwise))
            case n.Return():
                raise paths.leave(value(statement.value) if statement.value else ())
            case n.Assert():
                self._c.require(self._expressions.boolean(statement.condition))
            case n.Unpack():
                items = items_of(value(statement.value))
                for local, item in zip(statement.locals, items, strict=True):
                    if local:
                        self._bind(local, item)
            case n.Evaluate():
                value(statement.value)
            case n.For() | n.While() | n.Repeat():
                paths.cases(self._passes(statement), tuple)
            case n.Fail():
                raise self._c.fail()
            case n.Throw():
                assert isinstance(statement.value.type, RecordType)
                raise paths.abandon(statement.value.type, value(statement.value))
            case n.Try():
                self._try(statement)
            case n.Print():
                for part in statement.parts:
                    value(part)
            case _:
                assert_never(statement)

    def _test(self, arm: n.Arm) -> Bool:
        self._at(arm)
        return self._expressions.boolean(arm.condition)

    def _bind(self, local: n.Local, value: Value) -> None:
        self._paths.locals[local] = value
        if not local.name.startswith("__") and not self._paths.frame.function.in_stdlib:
            _label(self._c, value, local.name)

    def _assign(self, target: n.Expr, value: Value) -> None:
        paths = self._paths
        steps: list[n.Index | n.Field] = []
        while isinstance(target, n.Index | n.Field):
            steps.insert(0, target)
            target = target.array if isinstance(target, n.Index) else target.base
        positions = [
            self._expressions.integer(s.index if isinstance(s, n.Index) else s.position)
            for s in steps
        ]
        if isinstance(target, n.Local):
            self._bind(target, self._updated(paths.locals[target], positions, value))
        else:
            assert isinstance(target, n.GlobalRef)
            updated = self._updated(paths.read(target.name, paths.written), positions, value)
            paths.written = {**paths.written, target.name: updated}

    def _updated(self, whole: Value, positions: list[Int], value: Value) -> Value:
        if not positions:
            return value
        c, items = self._c, list(items_of(whole))
        index = self._expressions.checked_index(items, positions[0])
        c.charge(len(items) // 64)
        for at in range(index.lo, index.hi + 1):
            chosen = logic.equal(c, index, linear.const(at))
            changed = self._updated(items[at], positions[1:], value)
            if chosen.known is None:
                changed = merging.Cases(c, [chosen], [c.facts] * 2).merge([changed, items[at]])
            if chosen.known is not False:
                items[at] = changed
        return tuple(items)

    def _passes(self, loop: Loop) -> Iterator[tuple[Callable[[], Bool], Body]]:
        """A loop as a chain of ways out. Each is asked for only if the one before was not taken."""
        c = self._c
        ends = self._counting(loop) if isinstance(loop, n.For) else partial(self._ends, loop)
        limit = self._expressions.integer(loop.limit) if loop.limit else None
        uncertain = 0
        progress = None if limit or isinstance(loop, n.For) else Progress(self._paths, loop)
        for done in count():
            self._at(loop)
            c.charge()
            ended = ends(done)
            if progress:
                ended = progress.ended(ended, done)
            uncertain += ended.known is None or (uncertain > 0 and not isinstance(loop, n.For))
            if uncertain > MAX_PASSES:
                raise _unbounded_loop()
            yield partial(_same, ended), tuple
            if limit:
                c.require(logic.less(c, linear.const(done), limit))
            if progress:
                progress.restate()
            before = self._paths.mark()
            self.block(loop.body)
            if ended.known is False and self._is_stuck(loop, limit, before):
                raise _unbounded_loop()

    def _is_stuck(self, loop: Loop, limit: Int | None, before: Outcome) -> bool:
        """Whether a pass changed nothing, so that only a distant limit could end the loop."""
        if not isinstance(loop, n.While) or (limit and limit.hi <= MAX_PASSES):
            return False
        after = self._paths.here(before.condition)
        unchanged = after.locals == before.locals and after.written == before.written
        return unchanged and after.reached is before.reached

    def _ends(self, loop: n.While | n.Repeat, done: int) -> Bool:
        if isinstance(loop, n.While):
            return logic.not_(self._c, self._expressions.boolean(loop.condition))
        return self._expressions.boolean(loop.until) if done else self._c.false

    def _counting(self, loop: n.For) -> Callable[[int], Bool]:
        c = self._c
        first, last = self._expressions.integer(loop.first), self._expressions.integer(loop.last)
        final = c.tighten(linear.times(linear.minus(last, first), loop.step))
        limit = self._expressions.integer(loop.limit).hi if loop.limit else final.hi
        if min(final.hi, limit) - max(final.lo, 0) > MAX_PASSES:
            raise _unbounded_loop()
        ends = (None, last.hi) if loop.step > 0 else (last.lo, None)

        def ended(done: int) -> Bool:
            counter = linear.within(linear.plus(first, done * loop.step), *ends)
            self._paths.locals[loop.counter] = counter
            return logic.less(c, final, linear.const(done))

        return ended

    def _try(self, statement: n.Try) -> None:
        c, paths = self._c, self._paths
        start, branch, earlier = paths.mark(), paths.branch, len(paths.frame.throws)
        paths.tries += 1
        finished = paths.attempt(c.true, partial(self.block, statement.body))
        paths.tries -= 1
        thrown = paths.frame.throws[earlier:]
        caught: list[list[Outcome]] = []
        for catcher in statement.catchers:
            caught.append([o for type, o in thrown if _catches(catcher, type)])
            thrown = [(type, o) for type, o in thrown if not _catches(catcher, type)]
        paths.frame.throws[earlier:] = thrown
        handled: list[Outcome] = []
        for catcher, throws in zip(statement.catchers, caught, strict=True):
            if throws:
                handled += self._handle(catcher, start, throws)
        paths.branch = branch
        paths.join(start, handled + finished, some_left=True)

    def _handle(self, catcher: n.Catcher, start: Outcome, throws: list[Outcome]) -> list[Outcome]:
        paths = self._paths
        if catcher.local:
            exception = paths.join(start, throws, some_left=True)
            paths.locals[catcher.local] = exception
        else:
            paths.join(start, [replace(throw, value=()) for throw in throws], some_left=True)
        paths.branch = self._c.boolean(self._c.reached)
        return paths.attempt(paths.branch, partial(self.block, catcher.body))


def _same(condition: Bool) -> Bool:
    return condition


def _catches(catcher: n.Catcher, type: RecordType) -> bool:
    return catcher.type is None or catcher.type.name == type.name


def _unbounded_loop() -> Refusal:
    return Refusal(
        UNBOUNDED_LOOP,
        f"this loop cannot be shown to end within {MAX_PASSES:,} passes",
        "give it a `looplimit`, or bound what it counts with `assert` or a constrained type",
    )


def _label(c: Circuit, value: Value, name: str) -> None:
    if isinstance(value, Bool):
        c.builder.label(value.node, name)
    elif isinstance(value, Int) and value.terms:
        c.builder.label(c.node(value), name)
    elif isinstance(value, Vast):
        _label(c, value.near, name)
    elif isinstance(value, Marked):
        _label(c, value.usual, name)
    elif isinstance(value, Real) and len(value.parts) == 1:
        _label(c, value.parts[0].significand, f"{name}_significand")
        _label(c, value.parts[0].exponent, f"{name}_exponent")
