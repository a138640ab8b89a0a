"""Random graphs, optimised and pipelined, against their meaning in plain Python."""

import subprocess

import pytest

from specparse.testing.cosim.bench import Bench, bench_files, mismatches, write_files
from specparse.testing.cosim.oracle import Case, packed
from specparse.testing.cosim.simulators import find_simulator
from specparse.verilog.emit import statements
from specparse.verilog.emit.interface import Timing, interface_of
from specparse.verilog.emit.module import render_module
from specparse.verilog.netlist.evaluate import evaluate
from specparse.verilog.optimise.passes import optimise
from tests.verilog.random_netlists import RandomGraph


def random_module(seed):
    graph = RandomGraph(seed)
    netlist, expected = graph.netlist()
    timing = Timing(seed % 5, valid=seed % 10 > 6, enable=seed % 15 > 10)
    netlist = optimise(netlist, timing.stages)
    interface = interface_of(netlist, f"random_{seed}", timing)
    cases = []
    for row, inputs in enumerate(graph.samples()):
        outputs = {name: values[row] for name, values in expected.items()}
        evaluated = evaluate(netlist, inputs)
        assert all(value in (None, evaluated[name]) for name, value in outputs.items()), seed
        if None not in outputs.values():
            cases.append(Case(packed(inputs, interface.inputs), packed(outputs, interface.outputs)))
    return Bench(interface, cases), render_module(netlist, interface)


def write_modules(folder, seeds):
    modules = [module for module in map(random_module, seeds) if module[0].cases]
    write_files(folder, {f"verilog/{bench.interface.name}.v": text for bench, text in modules})
    return [bench for bench, _ in modules]


def check_seeds(folder, seeds, simulator):
    benches = write_modules(folder, seeds)
    write_files(folder, bench_files(benches))
    tool = find_simulator(simulator)
    tool.compile(folder)
    found = mismatches(tool.run(folder), benches)
    assert [name for name, failing in found.items() if failing] == []
    assert len(benches) > len(seeds) // 2


@pytest.fixture(params=["wires", "blocks"])
def style(request, monkeypatch):
    monkeypatch.setattr(statements, "_MOST_WIRES", 0 if request.param == "blocks" else 10**6)


def test_random_graphs_simulate_as_they_mean(tmp_path, style):
    check_seeds(tmp_path, range(200), "icarus")


def test_verilator_agrees(tmp_path, monkeypatch):
    monkeypatch.setattr(statements, "_MOST_WIRES", 25)
    check_seeds(tmp_path, range(200, 210), "verilator")


def test_random_graphs_pass_lint_and_yosys(tmp_path, style):
    write_modules(tmp_path, range(300, 400))
    files = sorted(str(path) for path in tmp_path.glob("verilog/*.v"))
    subprocess.run(["verilator", "--lint-only", "-Wall", "-Wno-MULTITOP", *files], check=True)
    script = "proc; check -assert; select -assert-none t:$dlatch"
    subprocess.run(["yosys", "-q", "-p", script, *files], check=True)
