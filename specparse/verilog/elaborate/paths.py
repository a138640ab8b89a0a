"""Follows every path through a function at once: forks at a condition, and joins afterwards."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct, field

from specparse.ir.nodes import Function, Local
from specparse.ir.types import RecordType
from specparse.verilog.elaborate import logic
from specparse.verilog.elaborate.circuit import Circuit, PathEnded
from specparse.verilog.elaborate.facts import Facts
from specparse.verilog.elaborate.merging import Cases
from specparse.verilog.elaborate.storage import Storage
from specparse.verilog.elaborate.values import Bool, Value
from specparse.verilog.netlist.nodes import Node

Body = Callable[[], Value]


class Outcome(Struct):
    """Where a path has got to, with its value. It is taken if `condition` is the first to hold."""

    condition: Bool
    value: Value
    locals: dict[Local, Value]
    written: dict[str, Value]
    facts: Facts
    reached: Node


class Frame(Struct):
    """A call under way. `exits` counts the returns and throws so far, caught or not."""

    function: Function
    returns: list[Outcome] = field(default_factory=list)
    throws: list[tuple[RecordType, Outcome]] = field(default_factory=list)
    exits: int = 0


class Paths:
    """The variables on the current path.

    `written` holds the globals that have been assigned, and is replaced rather than changed.
    `branch` is the conjunction of the enclosing conditions. Unlike `Circuit.reached` it ignores
    earlier returns, which take priority anyway. `tries` counts the enclosing `try` statements.
    """

    def __init__(self, c: Circuit, frame: Frame, storage: Storage) -> None:
        self.c = c
        self.frame = frame
        self.locals: dict[Local, Value] = {}
        self.written: dict[str, Value] = {}
        self.branch = c.true
        self.tries = 0
        self._storage = storage

    def here(self, condition: Bool, value: Value = ()) -> Outcome:
        return Outcome(condition, value, self.locals, self.written, self.c.facts, self.c.reached)

    def mark(self) -> Outcome:
        """The point at which paths fork. Its variables are those that outlive them."""
        c = self.c
        return Outcome(c.true, (), dict(self.locals), self.written, c.facts, c.reached)

    def resume(self, outcome: Outcome) -> None:
        self.locals, self.written = outcome.locals, outcome.written
        self.c.facts, self.c.reached = outcome.facts, outcome.reached

    def attempt(self, condition: Bool, body: Body) -> list[Outcome]:
        """The outcome of a body, unless no path comes out of it."""
        try:
            value = body()
        except PathEnded:
            return []
        return [self.here(condition, value)]

    def cases(self, arms: Iterable[tuple[Callable[[], Bool], Body]], otherwise: Body) -> Value:
        """Runs the body of the first arm whose condition holds."""
        c, branch, exits = self.c, self.branch, self.frame.exits
        start: Outcome | None = None
        outcomes: list[Outcome] = []
        last = otherwise
        try:
            for test, body in arms:
                condition = test()
                if condition.known is False:
                    continue
                taken = c.facts.assume(condition) if condition.known is None else c.facts
                passed = c.facts.assume(condition, False) if condition.known is None else None
                if taken and passed:
                    start = start or self.mark()
                    outcomes += self._fork(condition, body, taken, passed)
                elif taken:
                    last = body
                    break
            if start is None:
                return last()
            outcomes += self.attempt(c.true, last)
        except PathEnded:
            if start is None:
                raise
        self.branch = branch
        return self.join(start, outcomes, self.frame.exits != exits)

    def _fork(self, condition: Bool, body: Body, taken: Facts, passed: Facts) -> list[Outcome]:
        """Follows a body where a condition holds, then goes on where it does not."""
        c, b = self.c, self.c.builder
        before, branch = self.here(condition), self.branch
        self.locals = dict(before.locals)
        c.facts, c.reached = taken, b.and_(before.reached, condition.node)
        self.branch = logic.and_(c, branch, condition)
        outcomes = self.attempt(condition, body)
        self.resume(before)
        c.facts, c.reached = passed, b.and_(before.reached, b.not_(condition.node))
        self.branch = logic.and_(c, branch, logic.not_(c, condition)) if outcomes else branch
        return outcomes

    def join(self, start: Outcome, outcomes: Sequence[Outcome], some_left: bool) -> Value:
        """Goes on from all the outcomes of paths that forked at `start`."""
        if not outcomes:
            raise PathEnded
        c, last = self.c, outcomes[-1]
        self.resume(last)
        c.reached = c.builder.any_of(o.reached for o in outcomes) if some_left else start.reached
        if len(outcomes) == 1:
            return last.value
        facts = [outcome.facts for outcome in outcomes]
        c.facts = start.facts.join(facts)
        cases = Cases(c, [outcome.condition for outcome in outcomes], facts)
        self.locals = _merged_locals(cases, start.locals, [outcome.locals for outcome in outcomes])
        if any(outcome.written is not last.written for outcome in outcomes):
            names = dict.fromkeys(name for outcome in outcomes for name in outcome.written)
            self.written = {
                name: cases.merge([self.read(name, o.written) for o in outcomes]) for name in names
            }
        return cases.merge([outcome.value for outcome in outcomes])

    def read(self, name: str, written: dict[str, Value]) -> Value:
        initial = self._storage.read(name)
        return written.get(name, initial)

    def leave(self, value: Value) -> PathEnded:
        """Returns from the function."""
        # An exception in flight has no priority over this return, so then the exact path is needed.
        taken = self.c.boolean(self.c.reached) if self.frame.throws else self.branch
        outcome = self.here(taken, value)
        outcome.locals = {}
        self.frame.returns.append(outcome)
        self.frame.exits += 1
        return PathEnded()

    def abandon(self, type: RecordType, exception: Value) -> PathEnded:
        self.throw(type, self.here(self.c.true, exception))
        return PathEnded()

    def throw(self, type: RecordType, outcome: Outcome) -> None:
        """Notes that an exception is thrown where `outcome.reached` is 1."""
        outcome.condition = self.c.boolean(outcome.reached)
        outcome.locals = dict(self.locals)
        self.frame.throws.append((type, outcome))
        self.frame.exits += 1


def _merged_locals(
    cases: Cases, names: Iterable[Local], scopes: list[dict[Local, Value]]
) -> dict[Local, Value]:
    return {
        local: cases.merge([scope[local] for scope in scopes])
        if local.mutable
        else scopes[0][local]
        for local in names
    }
