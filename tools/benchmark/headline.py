"""The work that ASLRef can do too, timed in both and compared, and the build."""

import json
import shutil
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from specparse.driver.parallel import core_count
from tools.benchmark import inputs
from tools.benchmark.measure import (
    Command,
    Measured,
    Row,
    aslref,
    duration,
    from_environment,
    measure,
    median,
)

EDITED = "MatrixShiftS32ToS16"
_POSTPROCESS = "TileProfileMatrixPostProcessWithFlags"
_POSTPROCESS_WIDTHS = (64, 6, 3, 4, 0, 64, 64, 0)
# What ASLRef took to check the model on the machine where its test times were sampled.
_SAMPLE_CHECK_SECONDS = 3.3


def headline_rows(scratch: Path) -> Iterator[Row]:
    shared = from_environment("SPECPARSE_SHARED")
    project = Command(inputs.copy_pto_spec(scratch), scratch)
    model = inputs.assemble(project, scratch / "model.asl")
    checked = median(lambda: aslref("--no-exec", model, cwd=scratch))
    inputs.let_settle()
    yield from _checks(project, model, checked.seconds)
    yield from _suite(project, shared, checked.seconds)
    yield _steps(project, model, shared, checked.seconds)
    yield from _builds(project)
    inputs.overlay_postprocess(project.folder)
    yield _postprocess(project, inputs.assemble(project, model), shared)


def _compared(work: str, theirs: float, ours: Measured) -> Row:
    ratio = theirs / ours.seconds
    shown = f"{ratio:,.0f}x" if ratio >= 20 else f"{ratio:.1f}x"
    return work, duration(theirs), ours.time, shown, ours.memory


def _require_same(work: str, theirs: str, ours: str) -> None:
    if theirs != ours or not ours:
        raise SystemExit(f"{work}: ASLRef gave {theirs[:200]!r}, and specparse {ours[:200]!r}")


def _after_edit(project: Command, command: str) -> Measured:
    inputs.edit_function(project.folder, EDITED)
    return project.warm(command)


def _checks(project: Command, model: Path, theirs: float) -> Iterator[Row]:
    cold = median(lambda: project.cold("check", model))
    yield _compared("`check` of the assembled model, empty cache", theirs, cold)
    cold = median(lambda: project.cold("check"))
    yield _compared("`check` of the project, with lint, empty cache", theirs, cold)
    edited = median(lambda: _after_edit(project, "check"))
    yield _compared("`check` of the project after one function is edited", theirs, edited)


def _suite(project: Command, shared: Path, check_seconds: float) -> Iterator[Row]:
    sample = (shared / "programs/aslref-suite-sample.jsonl").read_text().splitlines()
    mean = statistics.mean(json.loads(line)["cpu"] for line in sample)
    cold = project.cold("test", *inputs.SUPPORT)
    count = int(cold.output.split()[0])
    theirs = mean * count / core_count() * check_seconds / _SAMPLE_CHECK_SECONDS
    yield _compared(f"All {count:,} tests, empty cache", theirs, cold)
    warm = median(lambda: project.warm("test", *inputs.SUPPORT), 3)
    yield _compared("All tests again, warm cache", theirs, warm)


def _steps(project: Command, model: Path, shared: Path, check_seconds: float) -> Row:
    def program(steps: int) -> tuple[Path, ...]:
        count = model.with_name(f"steps{steps}.asl")
        count.write_text(f"constant STEPS = {steps};\n")
        return model, count, shared / "programs/step.asl"

    few, many = 2_000, 1_000_000
    theirs = median(lambda: aslref(*program(few), cwd=model.parent), 3)
    _require_same("step.asl", theirs.output, project.warm("run", *program(few)).output)
    start_up = median(lambda: project.warm("run", *program(few)), 3)
    ours = median(lambda: project.warm("run", *program(many)), 3)
    each = ours._replace(seconds=(ours.seconds - start_up.seconds) / (many - few))
    return _compared("An instruction of `step.asl`", (theirs.seconds - check_seconds) / few, each)


def _builds(project: Command) -> Iterator[Row]:
    def afresh() -> Measured:
        shutil.rmtree(project.folder / "generated", ignore_errors=True)
        return project.cold("build")

    cold = median(afresh, 3)
    yield "`build`, empty cache", "", cold.time, "", cold.memory
    edited = median(lambda: _after_edit(project, "build"))
    yield "`build` after one function is edited", "", edited.time, "", edited.memory


def _postprocess(project: Command, model: Path, shared: Path) -> Row:
    vectors = shared / "systems/postprocess/vectors.jsonl"
    records = map(json.loads, vectors.read_text().splitlines())
    calls = [_asl_call(each["args"]) for each in records if each["function"] == _POSTPROCESS]
    main = model.with_name("postprocess.asl")
    body = "".join(f"Show({call});\n" for call in calls)
    main.write_text(
        'func Show(r: (bits(64), bits(5))) begin println UInt(r.item0), " ", UInt(r.item1); end;\n'
        f"func main() => integer begin\n{body}return 0; end;\n"
    )
    loaded = median(lambda: aslref("--no-exec", model, main, cwd=model.parent), 3)
    theirs = median(lambda: aslref(model, main, cwd=model.parent), 3)
    project.warm("build", "--name", "pto")
    script = Path(__file__).with_name("postprocess_calls.py")
    ours = measure(
        sys.executable, script, vectors, _POSTPROCESS, cwd=project.folder / "generated/python"
    )
    seconds, _, results = ours.output.partition("\n")
    _require_same("post-processing", theirs.output, results)
    each = (theirs.seconds - loaded.seconds) / len(calls)
    return _compared(
        "A post-processing call from Python", each, ours._replace(seconds=float(seconds))
    )


def _asl_call(args: dict[str, Any]) -> str:
    def literal(value: Any, width: int) -> str:
        if isinstance(value, dict):
            mode, saturating = value["rounding_mode"], str(value["saturating"]).upper()
            return f"NumericExecutionControl {{rounding_mode = {mode}, saturating = {saturating}}}"
        return f"'{int(value, 16):0{width}b}'" if width else str(value)

    return f"{_POSTPROCESS}({', '.join(map(literal, args.values(), _POSTPROCESS_WIDTHS))})"
