"""From a function to the text of its module: elaborate, optimise, schedule and print."""

from collections.abc import Sequence

from specparse.ir.nodes import Call
from specparse.ir.program import Program
from specparse.ir.walk import walk
from specparse.links.link import OriginOf
from specparse.source.diagnostics import Code, SpecError
from specparse.verilog.elaborate.function import elaborate
from specparse.verilog.emit.interface import Interface, interface_of
from specparse.verilog.emit.module import render_module
from specparse.verilog.emit.names import source_comment
from specparse.verilog.emit.wrapper import render_wrapper
from specparse.verilog.modules import Module, Plan
from specparse.verilog.netlist.builder import MAX_WIDTH, TooWide
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import Kind
from specparse.verilog.netlist.patterns import patterns_of
from specparse.verilog.optimise.passes import optimise

TOO_WIDE = Code("SP550", "wire-too-wide")


class Compiler:
    """Combinational modules that were asked for by name become submodules of each other.

    A pipeline has none, so that a stage can end anywhere.
    """

    def __init__(self, program: Program, origin_of: OriginOf, plans: Sequence[Plan]) -> None:
        self._program = program
        self._origin_of = origin_of
        self._shared = {
            (plan.symbol, plan.widths): plan
            for plan in reversed(plans)
            if not (plan.optional or plan.timing.stages or plan.bounds)
        }
        self._netlists: dict[Plan, Netlist] = {}
        self._interfaces: dict[Netlist, Interface] = {}

    def module(self, plan: Plan) -> Module:
        """Raises `SpecError` if the function cannot be built."""
        elaborated = self.netlist(plan)
        try:
            netlist = optimise(elaborated, plan.timing.stages)
        except TooWide:
            message = f"`{plan.symbol}` needs a wire of more than {MAX_WIDTH} bits"
            remedy = "bound its operands with `assert`"
            raise SpecError(TOO_WIDE.at(elaborated.span, message, remedy)) from None
        interface = interface_of(netlist, plan.name, plan.timing)
        inner = (node.detail for node in netlist.nodes if node.kind is Kind.INSTANCE)
        submodules = {module: self._interfaces[module] for module in inner}
        return Module(
            plan,
            render_module(netlist, interface, self._header(plan.symbol, plan.widths), submodules),
            interface.pins,
            tuple(module.name for module in submodules.values()),
            interface,
            patterns_of(elaborated),
        )

    def wrapper(self, name: str, variants: Sequence[Module]) -> Module:
        default = variants[0]
        interfaces = {v.plan.widths: v.interface for v in variants if v.interface}
        header = self._header(default.symbol, ())
        text = render_wrapper(name, self._parameters(default.symbol), interfaces, header)
        submodules = tuple(variant.name for variant in variants)
        return Module(default.plan._replace(name=name), text, default.ports, submodules)

    def netlist(self, plan: Plan) -> Netlist:
        """The function's logic, before it is optimised."""

        def submodule(symbol: str, widths: tuple[int, ...]) -> Netlist | None:
            inner = self._shared.get((symbol, widths))
            if inner is None or plan.timing.stages:
                return None
            if inner not in self._netlists:
                if self._is_recursive(symbol):
                    return None
                self._netlists[inner] = netlist = self.netlist(inner)
                self._interfaces[netlist] = interface_of(netlist, inner.name, inner.timing)
            return self._netlists[inner]

        bounds = {bound[0]: bound[1:] for bound in plan.bounds}
        return elaborate(self._program, plan.symbol, plan.widths, bounds, submodule)

    def _is_recursive(self, symbol: str) -> bool:
        """Modules cannot contain each other, so a function on a cycle of calls is inlined."""
        reached, pending = set(), [symbol]
        while pending:
            for node in walk(*self._program.function(pending.pop()).body):
                if isinstance(node, Call) and node.symbol not in reached:
                    reached.add(node.symbol)
                    pending.append(node.symbol)
        return symbol in reached

    def _parameters(self, symbol: str) -> list[str]:
        function = self._program.function(symbol)
        return [local.name for local in function.params[: function.width_count]]

    def _header(self, symbol: str, widths: tuple[int, ...]) -> list[str]:
        lines = [
            source_comment(self._program.function(symbol).span),
            self._origin_of(symbol).comment,
        ]
        if widths:
            values = zip(self._parameters(symbol), widths, strict=True)
            lines.append("With " + ", ".join(f"{name} = {value}" for name, value in values) + ".")
        return lines
