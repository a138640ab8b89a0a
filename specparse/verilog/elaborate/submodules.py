"""Connects a call to a module that is built on its own."""

from collections.abc import Sequence

from specparse.ir.nodes import Function
from specparse.ir.types import RealType
from specparse.verilog.elaborate import layout, logic
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.values import Int, Stored, Value, Vast
from specparse.verilog.netlist.module import Netlist, Port
from specparse.verilog.netlist.nodes import Node


def instantiate(
    c: Circuit, function: Function, module: Netlist, args: Sequence[Value]
) -> tuple[Value, Node] | None:
    """The result and the fault of an instance, or `None` if inlining is better or is needed.

    It is better if an argument is constant, and needed if the ports cannot carry the call.
    """
    ports = [port for port, _ in module.inputs + module.outputs]
    if any(port.role == "state" or isinstance(port.type, RealType) for port in ports):
        return None
    if len(module.outputs) != len(list(layout.leaves(function.result, ""))):
        return None
    named = {param.name: arg for param, arg in zip(function.params, args, strict=True)}
    inputs = []
    for port, _ in module.inputs:
        value = layout.part_at(named[port.root], port.path)
        value = value.open() if isinstance(value, Stored) else value
        if not _carries(c, port, value):
            return None
        inputs.append(layout.pack(c, port.type, value))
    if any(node.is_const for node in inputs):
        return None
    outputs, fault = c.builder.instance(module, inputs)
    values = (
        layout.unpack(c, port.type, node, layout.trusted)
        for (port, _), node in zip(module.outputs, outputs, strict=True)
    )
    return layout.assembled(function.result, values), fault


def _carries(c: Circuit, port: Port, value: Value) -> bool:
    if isinstance(value, Int):
        return logic.member(c, value, layout.values_of(port.type)) is c.true
    return not isinstance(value, tuple | Vast)
