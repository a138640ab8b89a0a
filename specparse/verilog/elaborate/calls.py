"""Runs calls: inlined, folded if the arguments are constant, or as an instance of a submodule."""

from collections import Counter
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from specparse.ir.evaluator import EvaluationError, Evaluator
from specparse.ir.nodes import Function
from specparse.ir.program import Program
from specparse.ir.types import RecordType
from specparse.passes.closed_forms import close_loops
from specparse.verilog.elaborate import linear, logic, submodules
from specparse.verilog.elaborate.circuit import Circuit, PathEnded
from specparse.verilog.elaborate.constants import lift, lower
from specparse.verilog.elaborate.expressions import Expressions
from specparse.verilog.elaborate.facts import Facts
from specparse.verilog.elaborate.paths import Frame, Outcome, Paths
from specparse.verilog.elaborate.refusal import MAX_RECURSION, too_deep
from specparse.verilog.elaborate.statements import Statements
from specparse.verilog.elaborate.storage import Storage
from specparse.verilog.elaborate.values import Value
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import Node

Submodules = Callable[[str, tuple[int, ...]], Netlist | None]


class _Run(Struct):
    """What a call did, given that it was reached knowing `before`. No `result` if none returns."""

    before: Facts
    result: Outcome | None
    fault: Node
    throws: list[tuple[RecordType, Outcome]]


class Executor:
    """Runs one top-level function and all that it calls."""

    def __init__(
        self,
        c: Circuit,
        program: Program,
        top: Function,
        storage: Storage,
        evaluator: Evaluator,
        modules: Submodules,
    ) -> None:
        self._c = c
        self._program = program
        self._top = top
        self._storage = storage
        self._evaluator = evaluator
        self._modules = modules
        self.paths = Paths(c, Frame(top), storage)
        self.expressions = Expressions(self.paths, self.call)
        self._statements = Statements(self.paths, self.expressions)
        self._functions: dict[str, Function] = {}
        self._runs: dict[tuple[object, ...], _Run] = {}
        self._pending: Counter[str] = Counter()
        self._limited = 0

    def call(self, symbol: str, args: Sequence[Value]) -> Value:
        if symbol not in self._functions:
            self._functions[symbol] = close_loops(self._program.function(symbol), self._program)
        function, c = self._functions[symbol], self._c
        c.charge()
        # Recursion limits and handlers around a call change what it does.
        depths = tuple(self._pending.items()) if self._limited else ()
        key = symbol, depths, bool(self.paths.tries), *args
        run = self._runs.get(key)
        if run is None or not c.facts.extends(run.before):
            uses = self._storage.uses
            run = self._shortcut(function, args) or self._inline(function, args)
            if uses == self._storage.uses and not run.throws:
                self._runs[key] = run
            elif run.result:
                self.paths.written = run.result.written
        return self._continue_after(run)

    def _continue_after(self, run: _Run) -> Value:
        c, b = self._c, self._c.builder
        c.fault_if(run.fault)
        thrown = b.any_of(throw.reached for _, throw in run.throws)
        for type, throw in run.throws:
            facts = c.facts.replay(run.before, throw.facts)
            self.paths.throw(
                type, replace(throw, facts=facts, reached=b.and_(c.reached, throw.reached))
            )
        if run.result is None:
            raise PathEnded
        if run.throws:
            c.reached = b.and_(c.reached, b.not_(thrown))
        c.facts = c.facts.replay(run.before, run.result.facts)
        return run.result.value

    def _shortcut(self, function: Function, args: Sequence[Value]) -> _Run | None:
        """A call that need not be inlined."""
        if self._limited:
            return None
        constants = lower(tuple(args))
        if constants is not None:
            if function.purity != "pure":
                return None
            try:
                value = lift(self._c, self._evaluator.call(function.symbol, constants))
            except EvaluationError:
                return None
            return self._finished(value, self._c.builder.false)
        widths = lower(tuple(args[: function.width_count]))
        if widths is None or function.symbol == self._top.symbol or self.paths.tries:
            return None
        module = self._modules(function.symbol, widths)
        found = module and submodules.instantiate(self._c, function, module, args)
        return self._finished(*found) if found else None

    def _finished(self, value: Value, fault: Node) -> _Run:
        nothing = Facts({})
        return _Run(
            nothing, replace(self.paths.here(self._c.true, value), facts=nothing), fault, []
        )

    def _inline(self, function: Function, args: Sequence[Value]) -> _Run:
        c, paths = self._c, self.paths
        caller, frame, branch = paths.here(c.true), paths.frame, paths.branch
        faults, span, limited = c.faults, c.builder.span, function.recursion_limit is not None
        paths.frame, paths.branch, paths.locals = Frame(function), c.true, {}
        c.faults, c.reached = [], c.builder.true
        if function.purity == "pure" and lower(tuple(args)) is not None:
            c.facts = Facts({})
        start = paths.mark()
        paths.locals.update(zip(function.params, args, strict=True))
        self._pending[function.symbol] += 1
        self._limited += limited
        try:
            self._body(function)
        except PathEnded:
            self._pending[function.symbol] -= 1
            self._limited -= limited
        result = None
        if returns := paths.frame.returns:
            result = paths.here(c.true, paths.join(start, returns, some_left=False))
        run = _Run(start.facts, result, c.builder.any_of(c.faults), paths.frame.throws)
        paths.resume(caller)
        paths.frame, paths.branch, c.faults, c.builder.span = frame, branch, faults, span
        return run

    def _body(self, function: Function) -> None:
        """Always ends the path."""
        depth = self._pending[function.symbol]
        if function.recursion_limit is not None:
            limit = self.expressions.integer(function.recursion_limit)
            self._c.require(logic.at_most(self._c, linear.const(depth), limit))
        if depth > MAX_RECURSION:
            raise too_deep()
        self._statements.block(function.body)
        raise self.paths.leave(())
