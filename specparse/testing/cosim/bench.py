"""Self-checking test benches: their files, and what a run of them says."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from specparse.source.templates import environment
from specparse.testing.cosim.oracle import Case, total_width
from specparse.testing.cosim.simulators import TOP, SimulationError
from specparse.verilog.emit.interface import Interface
from specparse.verilog.netlist.module import Port

_REPORT = re.compile(r"^(MISMATCH|DONE) (\w+) (\d+) ?(\w*)$", re.MULTILINE)


class Bench(NamedTuple):
    interface: Interface
    cases: Sequence[Case]


def bench_files(benches: Sequence[Bench]) -> dict[str, str]:
    """One top module that runs all the benches, and a file of cases for each."""
    template = environment().get_template("verilog/bench.v.j2")
    files = {f"{TOP}.v": template.render(top=TOP, benches=[_layout(bench) for bench in benches])}
    for bench in benches:
        files.update(case_file(bench))
    return files


def case_file(bench: Bench) -> dict[str, str]:
    """A line a case: `fault`, the outputs and the inputs, as one number."""
    inputs, outputs = total_width(bench.interface.inputs), total_width(bench.interface.outputs)
    rows = (
        (1 << outputs if case.outputs is None else case.outputs) << inputs | case.inputs
        for case in bench.cases
    )
    return {f"cases/{bench.interface.name}.hex": "".join(f"{row:x}\n" for row in rows)}


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def mismatches(printed: str, benches: Sequence[Bench]) -> dict[str, dict[int, str]]:
    """For each module, the failing cases by number, with `fault` and the outputs in binary."""
    found: dict[str, dict[int, str]] = {bench.interface.name: {} for bench in benches}
    unfinished = set(found)
    for word, name, number, bits in _REPORT.findall(printed):
        if word == "DONE":
            unfinished.discard(name)
        else:
            found[name].setdefault(int(number), bits)
    if unfinished:
        raise SimulationError("the simulation stopped before the last input")
    return found


def _layout(bench: Bench) -> dict[str, object]:
    interface = bench.interface
    # Icarus copies a wire bit by bit whenever one of several drivers changes, so each has its own.
    wires = {name: f"output_{at}" for at, (name, _) in enumerate(interface.outputs)}
    return {
        "name": interface.name,
        "timing": interface.timing,
        "count": len(bench.cases),
        "input_width": total_width(interface.inputs),
        "output_width": total_width(interface.outputs),
        "outputs": [(wires[name], port.width) for name, port in interface.outputs],
        "connections": [
            *((pin.name, pin.name) for pin in interface.controls if pin.name != "fault"),
            *_row_fields(interface.inputs),
            *wires.items(),
        ],
    }


def _row_fields(ports: Sequence[tuple[str, Port]]) -> list[tuple[str, str]]:
    fields, low = [], 0
    for name, port in ports:
        fields.append((name, f"row[{low} +: {port.width}]"))
        low += port.width
    return fields
