"""What each kind of node means: the oracle for simplifications, and the folder of constants."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import Kind, Node, mask, trailing_zeros, wrap

MEANINGS: dict[Kind, Callable[..., int | None]] = {
    Kind.CONST: lambda value: value,
    Kind.NARROW: lambda bounds, a: a if bounds[0] <= a <= bounds[1] else None,
    Kind.SLICE: lambda field, a: wrap(a >> field[0], field[1], field[2]),
    Kind.CONCAT: lambda width, high, low: high << width | low,
    Kind.ADD: lambda _, a, b: a + b,
    Kind.SUB: lambda _, a, b: a - b,
    Kind.MUL: lambda _, a, b: a * b,
    Kind.DIV: lambda _, a, b: a // b,
    Kind.MOD: lambda _, a, b: a % b,
    Kind.AND: lambda _, a, b: a & b,
    Kind.OR: lambda _, a, b: a | b,
    Kind.XOR: lambda _, a, b: a ^ b,
    Kind.SHL: lambda _, a, count: a << count,
    Kind.SHR: lambda _, a, count: a >> count,
    Kind.EQ: lambda _, a, b: int(a == b),
    Kind.LT: lambda _, a, b: int(a < b),
    Kind.MUX: lambda _, condition, then, otherwise: then if condition else otherwise,
    Kind.BIT_LENGTH: lambda _, a: a.bit_length(),
    Kind.TRAILING_ZEROS: lambda width, a: trailing_zeros(a) if a else width,
    Kind.BIT_COUNT: lambda _, a: a.bit_count(),
    Kind.TABLE: lambda entries, index: entries[index],
    Kind.INSTANCE: lambda netlist, *inputs: _run_instance(netlist, inputs),
}


def evaluate_nodes(nodes: Iterable[Node], inputs: Mapping[str, int]) -> dict[Node, int | None]:
    """The value of each node, or `None` where it is undefined. Operands must come first."""
    values: dict[Node, Any] = {}
    for node in nodes:
        operands = [values[operand] for operand in node.args]
        if node.kind is Kind.INPUT:
            name, width, signed = node.detail
            values[node] = wrap(inputs[name], width, signed)
        elif None in operands:
            values[node] = _despite_undefined(node, operands)
        else:
            values[node] = MEANINGS[node.kind](node.detail, *operands)
    return values


def evaluate(netlist: Netlist, inputs: Mapping[str, int]) -> dict[str, int | None]:
    """The outputs and `fault`, by port name; `None` where one is undefined."""
    values = evaluate_nodes(netlist.nodes, inputs)
    outputs = {
        port.name: None if (value := values[node]) is None else wrap(value, port.width, port.signed)
        for port, node in netlist.outputs
    }
    return {**outputs, "fault": values[netlist.fault]}


def _despite_undefined(node: Node, operands: Sequence[int | None]) -> int | None:
    if node.kind is Kind.MUX and operands[0] is not None:
        return operands[1] if operands[0] else operands[2]
    if node.kind in (Kind.AND, Kind.OR) and all(operand.is_boolean for operand in node.args):
        deciding = int(node.kind is Kind.OR)
        return deciding if deciding in operands else None
    return None


def _run_instance(netlist: Netlist, inputs: Sequence[int]) -> int:
    named = {port.name: value for (port, _), value in zip(netlist.inputs, inputs, strict=True)}
    outputs = evaluate(netlist, named)
    packed = outputs["fault"] or 0
    for port, _ in reversed(netlist.outputs):
        packed = packed << port.width | (outputs[port.name] or 0) & mask(port.width)
    return packed
