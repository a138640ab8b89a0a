"""The library API: what the commands do, as typed functions. docs/api.md describes it."""

from specparse.driver.accept import accept
from specparse.driver.build import Built, Output, build, check_built, render
from specparse.driver.check import CheckResult, check
from specparse.driver.evidence import save_evidence
from specparse.driver.impact import impact, select_tests
from specparse.driver.init import init
from specparse.driver.run import run
from specparse.driver.test import Suite
from specparse.driver.trace import export, write_site
from specparse.driver.verify import Verification, verify
from specparse.driver.why import why
from specparse.driver.workspace import Workspace
from specparse.project.graph_formats import render_graph
from specparse.project.settings import Overrides, VerilogModule
from specparse.source.diagnostics import Diagnostic, SpecError, UsageError
from specparse.testing.outcome import Outcome

__all__ = [
    "Built",
    "CheckResult",
    "Diagnostic",
    "Outcome",
    "Output",
    "Overrides",
    "SpecError",
    "Suite",
    "UsageError",
    "Verification",
    "VerilogModule",
    "Workspace",
    "accept",
    "build",
    "check",
    "check_built",
    "export",
    "impact",
    "init",
    "render",
    "render_graph",
    "run",
    "save_evidence",
    "select_tests",
    "verify",
    "why",
    "write_site",
]
