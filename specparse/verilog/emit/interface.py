"""The ports of a Verilog module, under their final names."""

from typing import Literal, NamedTuple

from specparse.verilog.emit.names import Names
from specparse.verilog.netlist.module import Netlist, Port


class Timing(NamedTuple):
    """How a module is pipelined. `valid` and `enable` need at least one stage."""

    stages: int = 0
    valid: bool = False
    enable: bool = False


class Pin(NamedTuple):
    """A port as Verilog declares it."""

    name: str
    direction: Literal["input", "output"]
    width: int = 1
    signed: bool = False


class Interface(NamedTuple):
    """A module's name and timing, and for each port of its netlist the name in Verilog."""

    name: str
    timing: Timing
    inputs: tuple[tuple[str, Port], ...]
    outputs: tuple[tuple[str, Port], ...]

    @property
    def controls(self) -> list[Pin]:
        """The ports that carry no ASL value."""
        return _control_pins(self.timing)

    @property
    def pins(self) -> tuple[Pin, ...]:
        controls = self.controls
        return (
            *(pin for pin in controls if pin.direction == "input"),
            *(Pin(name, "input", port.width, port.signed) for name, port in self.inputs),
            *(Pin(name, "output", port.width, port.signed) for name, port in self.outputs),
            *(pin for pin in controls if pin.direction == "output"),
        )


def _control_pins(timing: Timing) -> list[Pin]:
    pins = [Pin("clk", "input")] if timing.stages else []
    if timing.enable:
        pins.append(Pin("enable", "input"))
    if timing.valid:
        pins += [Pin("reset", "input"), Pin("valid_in", "input"), Pin("valid_out", "output")]
    return [*pins, Pin("fault", "output")]


def interface_of(netlist: Netlist, name: str, timing: Timing) -> Interface:
    """Where names clash, the outputs keep theirs."""
    names = Names([name, *(pin.name for pin in _control_pins(timing))])
    outputs = tuple((names.port(port.name), port) for port, _ in netlist.outputs)
    inputs = tuple((names.port(port.name), port) for port, _ in netlist.inputs)
    return Interface(name, timing, inputs, outputs)
