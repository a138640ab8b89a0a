"""Builds and simulates functions of an ASL text, for any test."""

from pathlib import Path

from specparse.driver.hardware import build_modules
from specparse.driver.verify import verify
from specparse.driver.workspace import Workspace
from specparse.project.settings import Overrides, VerilogModule


def workspace_for(folder: Path, text: str, *flags: str) -> Workspace:
    """A one-file project. Each flag is as for `--verilog`; with none, every function is built."""
    (folder / "unit.asl").write_text(text)
    requests = tuple(map(VerilogModule.from_flag, flags))
    overrides = Overrides(verilog=requests, verilog_all=not flags, output=folder / "generated")
    return Workspace.open([folder / "unit.asl"], overrides, use_cache=False)


def verilog_of(folder: Path, text: str, flag: str) -> str:
    return build_modules(workspace_for(folder, text, flag)).modules[0].text


def assert_agrees(folder: Path, text: str, *flags: str, count: int = 200):
    """Simulates under Icarus against the Python model, and gives the verdicts."""
    verification = verify(workspace_for(folder, text, *flags), count=count)
    assert verification.verdicts
    assert [verdict for verdict in verification.verdicts if verdict.failure] == []
    return verification.verdicts
