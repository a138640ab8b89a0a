"""`check`: everything that is wrong with a project, from its records, its types and lint."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from specparse.driver.analysis import errors_in
from specparse.driver.workspace import Workspace
from specparse.lint.baseline import (
    DEFAULT_BASELINE,
    Baseline,
    beyond_baseline,
    read_baseline,
    render_baseline,
    unexamined,
)
from specparse.lint.engine import lint, unknown_rule_settings
from specparse.lint.subject import Subject
from specparse.project.codes import adjusted
from specparse.project.model import Project
from specparse.source.diagnostics import Diagnostic


class CheckResult(NamedTuple):
    diagnostics: tuple[Diagnostic, ...]
    """In the order of their files and lines, without those that the baseline accepts."""
    passed: bool
    accepted: int = 0
    """How many findings the baseline accepts."""


def check(
    workspace: Workspace,
    *,
    strict: bool = False,
    tests: bool = False,
    baseline: Path | None = None,
    update_baseline: bool = False,
) -> CheckResult:
    """Check and lint. `strict` makes warnings fail, and `tests` type-checks test bodies too.

    `update_baseline` accepts every lint finding, unless an error kept some rules from running.
    """
    lint_findings = _lint_findings(workspace)
    project = workspace.project
    options = project.settings.lint
    faults = [*project.diagnostics, *unknown_rule_settings(project)]
    typing = _type_findings(workspace, tests or options.tests or project.loose)
    faults += errors_in(typing)
    findings = [*project.remarks, *_warnings_in(typing, workspace), *lint_findings]
    chosen = baseline or options.baseline
    path = chosen or project.root / DEFAULT_BASELINE
    new = findings
    if update_baseline and not errors_in(faults):
        _write_baseline(path, findings, project)
        new = []
    elif path.exists() or (chosen and not update_baseline):
        new = beyond_baseline(findings, read_baseline(path))
    diagnostics = sorted(faults + new, key=lambda d: (d.file, d.line, d.column, d.code))
    failing = ("error", "warning") if strict or options.strict else ("error",)
    passed = not any(found.severity in failing for found in diagnostics)
    return CheckResult(tuple(diagnostics), passed, len(findings) - len(new))


def _type_findings(workspace: Workspace, tests: bool) -> list[Diagnostic]:
    findings = list(workspace.analysis().diagnostics)
    project = workspace.project
    if tests and project.test_files and project.complete and not errors_in(findings):
        findings += workspace.check_tests()
    return findings


def _warnings_in(findings: Sequence[Diagnostic], workspace: Workspace) -> list[Diagnostic]:
    """The type checker's warnings, which can be suppressed as lint's can."""
    warnings = (found for found in findings if found.severity != "error")
    project = workspace.project
    return adjusted(warnings, project.settings.lint.severity, project.suppressions)


def _lint_findings(workspace: Workspace) -> list[Diagnostic]:
    @cache
    def subject() -> Subject:
        return Subject(
            workspace.project,
            workspace.cache,
            lambda: workspace.analysis().summaries,
            workspace.links,
        )

    @cache
    def without_types() -> list[Diagnostic]:
        return lint(subject(), needs_types=False) if workspace.project.complete else []

    # After a small edit, reading and linting the tests takes as long as checking it.
    analysis = workspace.analysis(meanwhile=without_types)
    if errors_in(analysis.diagnostics) or not workspace.project.complete:
        return without_types()
    return without_types() + lint(subject(), needs_types=True)


def _write_baseline(path: Path, findings: Sequence[Diagnostic], project: Project) -> None:
    from specparse.driver.output import write_file

    # Reading it also refuses to replace a file that is something else.
    earlier = read_baseline(path) if path.is_file() and path.stat().st_size else Baseline()
    write_file(path, render_baseline(findings, unexamined(earlier, project)))
