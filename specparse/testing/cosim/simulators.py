"""Compiles and runs test benches with Icarus Verilog or Verilator."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from specparse.source.diagnostics import UsageError

TOP = "specparse_bench"
TIME_LIMIT = 1800
"""Seconds for one run of a tool, so that a module which oscillates cannot hang the command."""


class SimulationError(Exception):
    """A tool refused the Verilog, or did not finish."""


class Simulator(NamedTuple):
    """Its commands run in a folder that holds `TOP.v`, with the modules in `verilog/`."""

    title: str
    package: str
    programs: Sequence[str]
    build: Sequence[str]
    for_waveform: Sequence[str]
    start: Sequence[str]

    def compile(self, folder: Path, waveform: bool = False) -> None:
        _run([*self.build, *(self.for_waveform if waveform else ()), f"{TOP}.v"], folder)

    def run(self, folder: Path) -> str:
        """What the bench prints."""
        return _run(self.start, folder)


SIMULATORS = {
    "icarus": Simulator(
        "Icarus Verilog",
        "iverilog",
        ("iverilog", "vvp"),
        ("iverilog", "-g2005", "-y", "verilog", "-s", TOP, "-o", "bench.vvp"),
        ("-DWAVEFORM",),
        ("vvp", "-n", "bench.vvp"),
    ),
    "verilator": Simulator(
        "Verilator",
        "verilator",
        ("verilator", "make"),
        (
            *("verilator", "--binary", "-Wno-fatal", "-Wno-lint", "-Wno-style", "-y", "verilog"),
            *("--top-module", TOP, "-o", "bench", "-MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0"),
        ),
        ("-DWAVEFORM", "--trace"),
        ("obj_dir/bench",),
    ),
}


def find_simulator(name: str) -> Simulator:
    simulator = SIMULATORS.get("icarus" if name == "iverilog" else name)
    if simulator is None:
        raise UsageError(f"unknown simulator `{name}`; choose {' or '.join(SIMULATORS)}")
    if missing := [program for program in simulator.programs if not shutil.which(program)]:
        formula = simulator.title.lower().replace(" ", "-")
        raise UsageError(
            f"{simulator.title} is needed, and `{missing[0]}` is not on the PATH; install it with "
            f"`sudo apt install {simulator.package}` or `brew install {formula}`"
        )
    return simulator


def _run(command: Sequence[str], folder: Path) -> str:
    try:
        finished = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIME_LIMIT,
        )
    except subprocess.TimeoutExpired:
        raise SimulationError(f"{command[0]} did not finish in {TIME_LIMIT} seconds") from None
    if finished.returncode:
        lines = (finished.stderr or finished.stdout).splitlines()[:12]
        raise SimulationError("\n".join([f"{command[0]} failed:", *lines]))
    return finished.stdout
