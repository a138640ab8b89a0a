"""One way to call the generated Python and the generated Verilog.

`run(name, calls)` takes the name of a module and a list of arguments by parameter name, with labels
as strings and records as dicts. It gives a result for each: an int, a tuple of ints, or FAULT.
"""

import importlib.util
import json
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FAULT = "fault"
MODULES = {
    entry.get("name", entry["function"]): entry
    for entry in tomllib.loads((ROOT / "specparse.toml").read_text())["verilog"]
}


def execute(*command, status=0, **options):
    """The standard output of a command that must exit with `status`."""
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=900, **options
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def specparse(*arguments, **options):
    return execute(sys.executable, "-m", "specparse", *arguments, **options)


def build(project, output, *flags):
    specparse("build", project, "-o", output, *flags)
    return output


def assert_results(backend, name, calls, expected):
    assert calls
    results = zip(calls, backend.run(name, calls), expected, strict=True)
    wrong = [(call, got, want) for call, got, want in results if got != want]
    assert not wrong, f"{len(wrong)} of {len(calls)} differ; (call, got, expected) = {wrong[0]}"


class PythonModel:
    def __init__(self, folder):
        # Under a name of its own, so that it cannot meet another build of the same package.
        name = f"systems_{folder.name}"
        spec = importlib.util.spec_from_file_location(name, folder / "__init__.py")
        self.package = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(self.package)
        self.model = self.package.Model()

    def run(self, name, calls):
        module = MODULES[name]
        function = getattr(self.model, module["function"])
        widths = module.get("parameters", {}).values()
        if name == "TileProfileMatrixCScale":
            return [self._with_sticky_flags(function, call) for call in calls]
        return [self._call(function, widths, call) for call in calls]

    def _call(self, function, widths, call):
        try:
            return function(*widths, **self._arguments(call))
        except self.package.AslError:
            return FAULT

    def _with_sticky_flags(self, function, call):
        self.model.state._SystemRegisters.core_state = 0
        return self._call(function, (), call), self.model.state._SystemRegisters.core_state

    def _arguments(self, call):
        return {name: self._value(value) for name, value in call.items()}

    def _value(self, value):
        if isinstance(value, dict):
            return self.package.NumericExecutionControl(**self._arguments(value))
        return getattr(self.package, value) if isinstance(value, str) else value


BENCH = """
module bench;
  reg clk = 0;
  reg [{input_bits}-1:0] calls [0:{count}-1];
  {declarations}
  integer cycle;
  {name} dut({connections});
  initial begin
    $readmemh("calls.hex", calls);
    for (cycle = 0; cycle < {count} + {latency}; cycle = cycle + 1) begin
      {{{inputs}}} = calls[cycle % {count}];
      #1 if (cycle >= {latency}) $display("{formats}", {outputs});
      clk = 1;
      #1 clk = 0;
    end
  end
endmodule
"""


class Simulation:
    """Drives a module under Icarus Verilog with a new call on every clock. State starts at zero."""

    def __init__(self, generated, labels, folder):
        artifacts = json.loads((generated / "manifest.json").read_text())["artifacts"]
        self.modules = {Path(a["path"]).stem: a for a in artifacts if a["kind"] == "verilog"}
        self.library, self.labels, self.folder = generated / "verilog", labels, folder

    def ports(self, name, direction):
        """Widths by name, without the clock."""
        ports = self.modules[name]["ports"]
        return {
            p["name"]: p["width"]
            for p in ports
            if p["direction"] == direction and p["name"] != "clk"
        }

    def run(self, name, calls):
        inputs = self.ports(name, "input")
        outputs = {"fault": 1} | self.ports(name, "output")
        words = (f"{self._packed(call, inputs):x}\n" for call in calls)
        (self.folder / "calls.hex").write_text("".join(words))
        (self.folder / "bench.v").write_text(self._bench(name, inputs, outputs, len(calls)))
        execute("iverilog", "-g2005", "-y", self.library, "-o", "bench", "bench.v", cwd=self.folder)
        lines = execute("vvp", "-n", "bench", cwd=self.folder).splitlines()
        return [self._result(*line.split()) for line in lines]

    def _bench(self, name, inputs, outputs, count):
        latency = self.modules[name]["latency"]
        connected = [*inputs, *outputs, *(["clk"] if latency else [])]
        declarations = [f"reg [{width - 1}:0] {port};" for port, width in inputs.items()]
        declarations += [f"wire [{width - 1}:0] {port};" for port, width in outputs.items()]
        return BENCH.format(
            name=name,
            count=count,
            latency=latency,
            input_bits=sum(inputs.values()),
            declarations="\n  ".join(declarations),
            connections=", ".join(f".{port}({port})" for port in connected),
            inputs=", ".join(inputs),
            formats=" ".join(["%h"] * len(outputs)),
            outputs=", ".join(outputs),
        )

    def _packed(self, call, inputs):
        values = call | {f"control_{k}": value for k, value in call.get("control", {}).items()}
        word = 0
        for port, width in inputs.items():
            value = 0 if port.endswith("_in") else values[port]
            word = word << width | (
                getattr(self.labels, value) if isinstance(value, str) else value
            )
        return word

    @staticmethod
    def _result(fault, *fields):
        if int(fault):
            return FAULT
        values = tuple(int(field, 16) for field in fields)
        return values if len(values) > 1 else values[0]
