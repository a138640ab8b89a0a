"""The text of one module."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from specparse.source.templates import environment
from specparse.verilog.emit.body import Body
from specparse.verilog.emit.expressions import bit_range, literal
from specparse.verilog.emit.interface import Interface
from specparse.verilog.emit.keywords import CPLUSPLUS
from specparse.verilog.emit.names import comment
from specparse.verilog.emit.statements import is_slow_as_wires
from specparse.verilog.netlist.cells import cells_for, output_bits
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.schedule.stages import schedule


class PortDeclaration(NamedTuple):
    name: str
    direction: str
    range: str
    signed: bool

    @property
    def upsets_verilator(self) -> bool:
        return self.name in CPLUSPLUS


class _ValidChain(NamedTuple):
    name: str
    last: int
    cleared: str
    shifted: str


def render_module(
    netlist: Netlist,
    interface: Interface,
    header: Sequence[str] = (),
    submodules: Mapping[Netlist, Interface] = {},
) -> str:
    """`netlist` holds only the kinds that `optimise` leaves; `header` is lines of comment."""
    stages = interface.timing.stages
    outputs = output_bits(netlist)
    cells = cells_for(outputs)
    stage_of = schedule(cells, outputs, stages) if stages else {}
    body = Body(netlist, interface, submodules)
    names = [*(name for name, _ in interface.outputs), "fault"]
    values = body.write(cells, stage_of, dict(zip(names, outputs, strict=True)))
    start = body.names.wire("time_zero") if is_slow_as_wires(cells, outputs) else ""
    is_clocked = interface.timing.valid or any(stage.registers for stage in body.stages)
    idle = (
        [] if is_clocked else [pin.name for pin in interface.controls if pin.direction == "input"]
    )
    return (
        environment()
        .get_template("verilog/module.v.j2")
        .render(
            header=[comment(line) for line in (*header, latency_note(stages))],
            name=interface.name,
            timing=interface.timing,
            ports=[
                PortDeclaration(name, direction, _port_range(width, signed), signed)
                for name, direction, width, signed in interface.pins
            ],
            tables=body.tables.values(),
            start=start,
            stages=body.stages,
            valid=interface.timing.valid and _valid_chain(body.names.wire("valid"), stages),
            outputs=values,
            unread=[*idle, *filter(None, [start]), *body.unread()],
            sink=body.names.wire("unused"),
        )
    )


def latency_note(stages: int) -> str:
    if not stages:
        return "Combinational."
    return f"Latency: {stages} {'clock' if stages == 1 else 'clocks'}, with an input every clock."


def _port_range(width: int, signed: bool) -> str:
    """A signed port is always read through a part-select, so it cannot be a scalar."""
    return bit_range(0, width) or ("[0:0]" if signed else "")


def _valid_chain(name: str, stages: int) -> _ValidChain:
    shifted = f"{{{name}[{stages - 2}:0], valid_in}}" if stages > 1 else "valid_in"
    return _ValidChain(name, stages - 1, literal(0, stages), shifted)
