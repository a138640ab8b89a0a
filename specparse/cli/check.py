"""`specparse check`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TextIO

import click

from specparse.cli.options import FILE, source_options
from specparse.driver.check import CheckResult, check
from specparse.driver.workspace import Workspace
from specparse.lint.rule import all_rules, rule_names
from specparse.project.model import Project
from specparse.report.diagnostics.github import render_github
from specparse.report.diagnostics.json_list import render_json
from specparse.report.diagnostics.text import render_text, tally
from specparse.report.text import counted
from specparse.source.diagnostics import Diagnostic, UsageError, suggest


@click.command("check")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json", "sarif", "github"]),
    help="Write the findings to standard output in this form.",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--tests", is_flag=True, help="Also type-check the bodies of tests.")
@click.option("--baseline", type=FILE, help="A file of accepted findings, which are not reported.")
@click.option("--update-baseline", is_flag=True, help="Accept every lint finding there is now.")
@click.option(
    "--rule", "rules", metavar="NAME", multiple=True, help="List only this rule's warnings."
)
@click.option("-v", "--verbose", is_flag=True, help="List every warning, not a summary by rule.")
@source_options
def command(
    workspace: Workspace,
    output_format: str | None,
    rules: Sequence[str],
    verbose: bool,
    **choices: Any,
) -> None:
    """Parse, type-check and lint."""
    for name in rules:
        if name not in rule_names():
            help = suggest(name, rule_names())
            raise UsageError(f"there is no lint rule `{name}`. {help}".strip())
    result = check(workspace, **choices)
    shown = [
        found
        for found in result.diagnostics
        if not rules or found.severity == "error" or found.rule in rules or found.code in rules
    ]
    if output_format in (None, "text"):
        stream = sys.stdout if output_format else sys.stderr
        _show_text(shown, workspace.project, stream, summarise=not (verbose or rules))
    else:
        click.echo(_for_machines(shown, output_format, workspace.project.root), nl=False)
    click.echo(_verdict(workspace, result), err=True)
    if not result.passed:
        raise SystemExit(1)


def _show_text(
    diagnostics: Sequence[Diagnostic], project: Project, stream: TextIO, summarise: bool
) -> None:
    """Without test support, the first test that names something undeclared stands for all."""
    tests = set(() if project.test_support else project.test_files)
    unsupported = sorted({d.file for d in diagnostics if d.rule == "undefined-name"} & tests)
    hidden = set(unsupported[1:] if summarise else ())
    shown = [d for d in diagnostics if d.file not in hidden or d.rule != "undefined-name"]
    colour = stream.isatty() and not os.environ.get("NO_COLOR")
    if text := render_text(shown, project.root, summarise=summarise, colour=colour):
        click.echo(text, file=stream)
    if unsupported:
        from specparse.report.test_results import undeclared_hint

        click.echo(undeclared_hint(len(unsupported)), file=stream)


def _for_machines(diagnostics: Sequence[Diagnostic], output_format: str, root: Path) -> str:
    if output_format == "json":
        return render_json(diagnostics)
    if output_format == "github":
        return render_github(diagnostics, root)
    from specparse.report.diagnostics.sarif import render_sarif

    return render_sarif(diagnostics, root, {rule.code.code: rule.page for rule in all_rules()})


def _verdict(workspace: Workspace, result: CheckResult) -> str:
    files = len(workspace.project.files) + len(workspace.project.test_files)
    accepted = f"; the baseline accepts {result.accepted}" if result.accepted else ""
    outcome = "passed" if result.passed else "failed"
    return f"check {outcome}: {tally(result.diagnostics)} in {counted(files, 'file')}{accepted}"
