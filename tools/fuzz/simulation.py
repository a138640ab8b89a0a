"""Build a program's `Top` as logic and as a pipeline, and simulate both against Python."""

from pathlib import Path
from tempfile import TemporaryDirectory

from specparse.driver.verify import verify
from specparse.driver.workspace import Workspace
from specparse.project.settings import Overrides, VerilogModule
from specparse.source.diagnostics import SpecError
from tools.fuzz.engines import Mismatch, check, crash
from tools.fuzz.programs import TOP

REFUSED = "refused"
"""The start of the kind of a refusal, which is allowed but worth counting."""

_INPUTS = 200


def compare(text: str) -> Mismatch | None:
    try:
        if errors := check(text)[1]:
            return Mismatch("static-error", str(SpecError(*errors)))
        with TemporaryDirectory() as folder:
            return _simulate(Path(folder), text)
    except SpecError as error:
        return Mismatch(f"{REFUSED}: {error.diagnostics[0].rule}", str(error))
    except Exception as error:
        return crash(error)


def _simulate(folder: Path, text: str) -> Mismatch | None:
    program = folder / "program.asl"
    program.write_text(text, encoding="utf-8")
    modules = (VerilogModule(TOP), VerilogModule(TOP, stages=3))
    workspace = Workspace.open(
        [program], Overrides(verilog=modules, verilog_all=True), use_cache=False
    )
    for verdict in verify(workspace, count=_INPUTS, keep=folder / "bench", fresh=True).verdicts:
        if failure := verdict.failure:
            detail = "\n".join((failure.summary, *failure.details))
            return Mismatch("Verilog differs from Python", f"{verdict.module}: {detail}")
    return None
