"""What the Python model says that a module's outputs must be."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from specparse.ir.nodes import Function, Value
from specparse.testing.cosim.packing import Codec, OutsideType, blank, part_at, with_part
from specparse.values.errors import AslError
from specparse.verilog.emit.interface import Interface
from specparse.verilog.netlist.module import Port
from specparse.verilog.netlist.nodes import mask

if TYPE_CHECKING:
    from specparse.python.machine import Machine


class Case(NamedTuple):
    """The bits of all inputs and of all outputs, the first port lowest."""

    inputs: int
    outputs: int | None
    """`None` if `fault` must be high."""
    cause: str = ""
    """Why it must."""


def split(bits: int, ports: Sequence[tuple[str, Port]]) -> dict[str, int]:
    """The bits of each port, by name."""
    found = {}
    for name, port in ports:
        found[name] = bits & mask(port.width)
        bits >>= port.width
    return found


def packed(values: Mapping[str, int], ports: Sequence[tuple[str, Port]]) -> int:
    bits = 0
    for name, port in reversed(ports):
        bits = bits << port.width | values[name] & mask(port.width)
    return bits


def total_width(ports: Sequence[tuple[str, Port]]) -> int:
    return sum(port.width for _, port in ports)


class ResultDoesNotFit(Exception):
    """The model gave a value that its output port cannot hold."""


class Oracle:
    """Runs one function, on fresh state each time."""

    def __init__(
        self, machine: Machine, function: Function, widths: Sequence[int], interface: Interface
    ) -> None:
        self.function = function
        self.interface = interface
        self._machine = machine
        self._widths = widths
        self._blanks = {p.name: blank(p.type) for p in function.params[function.width_count :]}
        self._inputs = [(name, Codec(port)) for name, port in interface.inputs]
        self._outputs = [(name, Codec(port)) for name, port in interface.outputs]
        ports = (*interface.inputs, *interface.outputs)
        self._has_state = any(port.role == "state" for _, port in ports)

    def case(self, inputs: int) -> Case:
        arguments = dict(self._blanks)
        state: dict[str, Value] = {}
        if self._has_state:
            self._machine.reset()
        bits = inputs
        for name, codec in self._inputs:
            port = codec.port
            try:
                part = codec.decode(bits)
            except OutsideType:
                return Case(inputs, None, f"`{name}` is outside its type")
            bits >>= port.width
            if port.role == "state" and port.root not in state:
                state[port.root] = self._machine.read(port.root)
            values = state if port.role == "state" else arguments
            values[port.root] = with_part(values[port.root], port.path, part)
        for root, value in state.items():
            self._machine.assign(root, value)
        try:
            result = self._machine.call(self.function.symbol, (*self._widths, *arguments.values()))
        except AslError as error:
            return Case(inputs, None, f"{error.message} ({error.file}:{error.line})")
        return Case(inputs, self._outputs_for(result))

    def initial(self, root: str) -> Value:
        """The value of a global before any call."""
        self._machine.reset()
        value: Value = self._machine.read(root)
        return value

    def _outputs_for(self, result: Value | None) -> int:
        state: dict[str, Value] = {}
        bits = 0
        for name, codec in reversed(self._outputs):
            port = codec.port
            if port.role == "state" and port.root not in state:
                state[port.root] = self._machine.read(port.root)
            value = part_at(state[port.root] if port.role == "state" else result, port.path)
            try:
                bits = bits << port.width | codec.encode(value)
            except OutsideType:
                raise ResultDoesNotFit(f"`{name}` cannot hold the model's {value}") from None
        return bits
