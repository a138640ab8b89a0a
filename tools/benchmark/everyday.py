"""Everything else that a user calls, on this repository's `spec/` and on pto-spec."""

import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from tools.benchmark import inputs
from tools.benchmark.headline import EDITED
from tools.benchmark.measure import Command, Measured, Row, duration, measure, median

_REPOSITORY = Path(__file__).parents[2]
_PROGRAM = "func main() => integer begin println LSL('0011', 2), 1.0 / 3.0; return 0; end;\n"

# For each use of pto-spec's package: the statement to time, after `_SETUP`.
_SETUP = """
import pto_spec as pto
model = pto.Model()
model.ResetProfileState()
tile = dict(layout=pto.TileLayout_RowMajor, location=pto.TileLocation_Any)
for index in range(3):
    model.ConfigureTile(index, 1024, 16, 16, 16, 16, pto.TileDataType_FP32, **tile)
    for cell in range(256):
        model.WriteTileElement(index, cell // 16, cell % 16, 0x3F800000 + 4099 * cell)
operation = pto.BundleOperationDescriptor(
    valid=True, form_identity=0, operation_class=pto.BundleOperation_TileMatrix,
    selector_valid=True, selector=0, data_type_valid=True, data_type=1,
    mode_valid=False, mode=0, branch_type_valid=False, branch_type=0,
)
model.InstallBundleOperationDescriptor(operation)
saved = model.snapshot()
"""
_USES = {
    "`Model()`": "pto.Model()",
    "Snapshot and restore": "model.restore(model.snapshot())",
    "A scalar instruction from Python": "model.ExecutePTOInstruction(0x00310085, 32)",
    "A call, and the changes that it made": (
        "model.restore(saved); model.WriteTileElement(0, 1, 1, 5); model.changes(saved)"
    ),
    "`TADD` of 16x16 FP32 tiles": "model.InstructionContractExecute_TADD(2, 0, 1)",
    "`TMATMUL` of 16x16 FP32 tiles": "model.TMATMUL(2, 0, 1)",
}


def everyday_rows(scratch: Path) -> Iterator[Row]:
    (scratch / "one.asl").write_text(_PROGRAM)
    bare = Command(scratch, scratch)
    yield _row("", "`--help`", median(lambda: bare.warm("--help")))
    yield _row("one file", "`run`, new to the cache", median(lambda: _run_anew(bare)))
    yield _row("one file", "`run` again", median(lambda: bare.warm("run", "one.asl")))

    own = scratch / "own"
    shutil.copytree(_REPOSITORY / "spec", own / "spec")
    shutil.copy(_REPOSITORY / "specparse.toml", own)
    yield from _commands("`spec/`", Command(own, scratch), "LaneRound88", ())

    pto = Command(inputs.copy_pto_spec(scratch), scratch)
    yield from _commands("pto-spec", pto, EDITED, inputs.SUPPORT)
    for command in ("build", "verify"):
        yield _row("pto-spec", f"`{command} --verilog-all`", pto.warm(command, "--verilog-all"))
    yield from _package(pto.folder / "generated/python")


def _row(name: str, work: str, measured: Measured) -> Row:
    return name, work, measured.time, measured.memory


def _run_anew(command: Command) -> Measured:
    inputs.edit_function(command.folder, "main")
    return command.warm("run", "one.asl")


def _commands(name: str, project: Command, function: str, support: Sequence[str]) -> Iterator[Row]:
    git = ("git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid")
    for step in (("init",), ("add", "."), ("commit", "--allow-empty", "-m", "Start")):
        subprocess.run([*git, *step], cwd=project.folder, capture_output=True, check=True)
    inputs.let_settle()

    def first_and_again(label: str, *args: str) -> Row:
        first, again = project.warm(*args), median(partial(project.warm, *args), 3)
        return name, label, f"{first.time}; again {again.time}", first.memory

    yield first_and_again("`check`", "check")
    yield first_and_again("`build`", "build")
    yield _row(name, "`test --coverage`", project.warm("test", "--coverage", *support))
    yield first_and_again("`trace`", "trace")
    yield first_and_again("`why`", "why", function)
    yield first_and_again("`verify` of one function", "verify", "--verilog", function)
    inputs.edit_function(project.folder, function)
    yield first_and_again("`impact` of one edit", "impact", "--since", "HEAD", *support)
    yield first_and_again("`test --since` that edit", "test", "--since", "HEAD", *support)


def _package(folder: Path) -> Iterator[Row]:
    def python(script: str) -> Measured:
        return measure(sys.executable, "-c", script, cwd=folder)

    first_call = "import pto_spec; pto_spec.Model().ExecutePTOInstruction(0x00310085, 32)"
    for work, script in [
        ("Start Python and import", "import pto_spec"),
        ("and run one instruction", first_call),
    ]:
        first, again = python(script), median(partial(python, script))
        yield "package", work, f"{first.time}; again {again.time}", again.memory
    for work, statement in _USES.items():
        timer = f"import timeit; n, s = timeit.Timer({statement!r}, globals=globals()).autorange()"
        timed = python(f"{_SETUP}\n{statement}\n{timer}; print(s / n)")
        yield "package", work, duration(float(timed.output)), timed.memory
