"""Explains a mismatch: finds a smallest failing input, and records its waveform."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from specparse.ir.types import EnumType, IntType
from specparse.testing.cosim.bench import Bench, bench_files, case_file, mismatches, write_files
from specparse.testing.cosim.oracle import Case, Oracle, split
from specparse.testing.cosim.simulators import Simulator
from specparse.verilog.emit.interface import Interface
from specparse.verilog.netlist.module import Port
from specparse.verilog.netlist.nodes import mask, wrap

_ROUNDS = 60
_CANDIDATES = 96


class Mismatch(NamedTuple):
    case: Case
    simulated: str
    """`fault` and the outputs, in binary with `x` and `z`."""

    @property
    def size(self) -> tuple[int, int]:
        return self.case.inputs.bit_count(), self.case.inputs


def smallest(cases: Sequence[Case], failing: Mapping[int, str]) -> Mismatch:
    found = (Mismatch(cases[number], bits) for number, bits in failing.items())
    return min(found, key=lambda mismatch: mismatch.size)


def shrink(
    mismatch: Mismatch, oracle: Oracle, simulator: Simulator, folder: Path
) -> tuple[Mismatch, bytes]:
    """Clears input bits while the failure stays. The waveform starts with the input found."""
    interface = oracle.interface

    def bench_for(inputs: Sequence[int]) -> Bench:
        cases = [oracle.case(bits) for bits in inputs[:_CANDIDATES]]
        return Bench(interface, list(islice(cycle(cases), _CANDIDATES)))

    write_files(folder, bench_files([bench_for([0])]))
    simulator.compile(folder, waveform=True)
    for rounds_left in reversed(range(_ROUNDS)):
        bench = bench_for([mismatch.case.inputs, *_simpler(mismatch.case.inputs, interface)])
        write_files(folder, case_file(bench))
        failing = mismatches(simulator.run(folder), [bench])[interface.name]
        if not (failing and rounds_left) or smallest(bench.cases, failing).size >= mismatch.size:
            break
        mismatch = smallest(bench.cases, failing)
    return mismatch, (folder / "bench.vcd").read_bytes()


def _simpler(inputs: int, interface: Interface) -> Iterator[int]:
    """The inputs with one part of one port cleared, the largest parts first."""
    seen = {inputs}
    widest = max((port.width for _, port in interface.inputs), default=1)
    for level in reversed(range(widest.bit_length() + 1)):
        low = 0
        for _, port in interface.inputs:
            for start in range(0, port.width, 1 << level):
                cleared = inputs & ~(mask(min(1 << level, port.width - start)) << low + start)
                if cleared not in seen:
                    seen.add(cleared)
                    yield cleared
            low += port.width


def describe(mismatch: Mismatch, interface: Interface) -> list[str]:
    """The inputs, then each output that differs."""
    case, bits = mismatch
    lines = describe_inputs(case.inputs, interface)
    if case.outputs is None:
        return [*lines, f"fault: Verilog gives {bits[0]}, the model 1: {case.cause}"]
    if bits[0] != "0":
        return [*lines, f"fault: Verilog gives {bits[0]}, the model 0"]
    expected, end = split(case.outputs, interface.outputs), len(bits)
    for name, port in interface.outputs:
        digits, end = bits[end - port.width : end], end - port.width
        got = shown(int(digits, 2), port) if digits.isdecimal() else f"'b{digits}"
        if got != (wanted := shown(expected[name], port)):
            lines.append(f"{name}: Verilog gives {got}, the model {wanted}")
    if len(lines) == len(interface.inputs):
        lines.append("valid_out does not follow valid_in")
    return lines


def describe_inputs(inputs: int, interface: Interface) -> list[str]:
    values = split(inputs, interface.inputs)
    return [f"{name} = {shown(values[name], port)}" for name, port in interface.inputs]


def shown(bits: int, port: Port) -> str:
    if isinstance(port.type, EnumType) and bits < len(port.type.labels):
        return port.type.labels[bits]
    if port.width == 1 or (isinstance(port.type, IntType) and port.width <= 128):
        return str(wrap(bits, port.width, port.signed))
    return f"{bits:#x}"
