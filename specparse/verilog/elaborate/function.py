"""The netlist of one function."""

from specparse.ir.evaluator import EvaluationError, Evaluator
from specparse.ir.nodes import Function, Local
from specparse.ir.program import Program
from specparse.ir.types import IntType, Size, Type
from specparse.source.diagnostics import SpecError
from specparse.source.files import Span
from specparse.source.limits import MAX_CONSTANT_STEPS
from specparse.verilog.elaborate import layout, linear, logic, vast
from specparse.verilog.elaborate.calls import Executor, Submodules
from specparse.verilog.elaborate.circuit import Circuit, PathEnded
from specparse.verilog.elaborate.horizons import Horizons, LooksFurther
from specparse.verilog.elaborate.ports import Bounds, Ports
from specparse.verilog.elaborate.precision import Precision
from specparse.verilog.elaborate.refusal import (
    FAILING_CONSTANT,
    WIDTH_PARAMETERS,
    Refusal,
    too_deep,
    too_wide,
)
from specparse.verilog.elaborate.storage import Storage
from specparse.verilog.elaborate.values import Int, Value
from specparse.verilog.netlist.builder import TooWide
from specparse.verilog.netlist.module import Netlist


def _inline_all(symbol: str, widths: tuple[int, ...]) -> None:
    return None


def elaborate(
    program: Program,
    symbol: str,
    widths: tuple[int, ...] = (),
    bounds: Bounds | None = None,
    submodules: Submodules = _inline_all,
) -> Netlist:
    """Raises `SpecError`, with the place, the reason and a remedy, if it cannot be built.

    `submodules` gives the netlist of a callee that should stay a module, or `None` to inline it.
    """
    function, bounds = program.function(symbol), dict(bounds or {})
    precision, horizons = Precision(), Horizons({})
    while True:
        attempt = _Elaboration(Circuit(precision, horizons), program, function, bounds, submodules)
        try:
            netlist = attempt.run(widths)
        except LooksFurther as need:
            precision, horizons = Precision(), horizons.revised(need)
            continue
        except (Refusal, TooWide) as error:
            refusal = error if isinstance(error, Refusal) else too_wide()
            raise _located(refusal, function, attempt.place) from None
        except RecursionError:
            raise _located(too_deep(), function, attempt.place) from None
        except EvaluationError as error:
            reason = f"a constant that it needs cannot be computed: {error.message}"
            refusal = Refusal(FAILING_CONSTANT, reason, "mend the initialiser of that global")
            raise _located(refusal, function, error.span) from None
        bounds |= attempt.found
        revised = Precision() if attempt.found else precision.revised()
        if revised is None:
            return netlist
        precision = revised


def _located(refusal: Refusal, function: Function, span: Span) -> SpecError:
    message = f"cannot build `{function.name}` as hardware: {refusal.reason}"
    return SpecError(refusal.code.at(span, message, refusal.remedy))


class _Elaboration:
    """One run. If it has `found` bounds for integer inputs, it must be run again with them."""

    def __init__(
        self,
        c: Circuit,
        program: Program,
        function: Function,
        bounds: Bounds,
        submodules: Submodules,
    ) -> None:
        self._function = function
        self._c = c
        self._evaluator = Evaluator(program, MAX_CONSTANT_STEPS, write=len)
        self._ports = Ports(c, bounds)
        self._storage = Storage(c, program, self._evaluator, self._ports)
        self._executor = Executor(c, program, function, self._storage, self._evaluator, submodules)
        self._widths: dict[Local, int] = {}
        self.found: Bounds = {}
        c.builder.span = function.span

    @property
    def place(self) -> Span:
        return self._c.builder.span or self._function.span

    def run(self, widths: tuple[int, ...]) -> Netlist:
        c, function, ports = self._c, self._function, self._ports
        args = self._parameters(widths)
        result_type = self._concrete(function.result)
        ports.check_result(result_type, "result")
        args += [self._argument(param) for param in function.params[function.width_count :]]
        result = self._result(args, result_type)
        vast.needed_whole((result, *self._executor.paths.written.values()))
        ports.found_bounds()
        for type, name, path in layout.leaves(result_type, "result"):
            ports.output(type, name, "result", "", path, layout.part_at(result, path))
        self._storage.write_back(self._executor.paths.written)
        self.found = ports.found_bounds()
        thrown = [throw.reached for _, throw in self._executor.paths.frame.throws]
        fault = c.builder.any_of([*ports.faults, *c.faults, *thrown])
        inputs = sorted(
            ports.inputs, key=lambda p: (p[0].root, p[0].path) if p[0].role == "state" else ()
        )
        return Netlist(
            function.symbol, widths, tuple(inputs), tuple(ports.outputs), fault, function.span
        )

    def _result(self, args: list[Value], type: Type) -> Value:
        try:
            return self._executor.call(self._function.symbol, args)
        except PathEnded:
            return self._executor.expressions.default(type)
        except (Refusal, TooWide):
            # An input without bounds is the likelier cause, and the one to mend first.
            place, self._c.builder.span = self.place, self._function.span
            self._ports.found_bounds()
            self._c.builder.span = place
            raise

    def _parameters(self, widths: tuple[int, ...]) -> list[Value]:
        params = self._function.params[: self._function.width_count]
        if len(widths) != len(params):
            names = ", ".join(f"`{param.name}`" for param in params) or "none"
            raise Refusal(
                WIDTH_PARAMETERS,
                f"it needs a value for each width parameter ({names})",
                "set `parameters` for the module in specparse.toml",
            )
        self._widths = dict(zip(params, widths, strict=True))
        for param, width in self._widths.items():
            runs = layout.values_of(self._concrete(param.type))
            if runs and not any(lo <= width <= hi for lo, hi in runs):
                reason = f"{width} is outside the type of the width parameter `{param.name}`"
                raise Refusal(WIDTH_PARAMETERS, reason, "choose a value that its type allows")
        return [linear.const(width) for width in widths]

    def _concrete(self, type: Type) -> Type:
        def number(size: Size) -> int:
            if isinstance(size, int):
                return size
            return int(self._evaluator.evaluate(size, dict(self._widths)))

        return layout.concrete(type, number)

    def _argument(self, param: Local) -> Value:
        type = self._concrete(param.type)
        values = []
        for leaf, name, path in layout.leaves(type, param.name):
            value = self._ports.input(leaf, name, "argument", param.name, path)
            if isinstance(value, Int) and isinstance(leaf, IntType) and leaf.ranges:
                # The interval cannot say that the type has gaps.
                allowed = logic.member(self._c, value, layout.values_of(leaf))
                self._c.facts = self._c.facts.assume(allowed) or self._c.facts
            values.append(value)
        return layout.assembled(type, iter(values))
