"""`specparse test`."""

import time
from collections.abc import Sequence
from pathlib import Path

import click

from specparse.cli.options import FILE, not_a_source, workspace_options
from specparse.cli.reporting import show_project_warnings
from specparse.driver.output import write_file
from specparse.driver.test import DEFAULT_TIME_LIMIT, Suite
from specparse.driver.workspace import Workspace
from specparse.project.model import TestCase
from specparse.report.test_results import explain, totals, undeclared_hint
from specparse.source.diagnostics import UsageError
from specparse.testing.outcome import Outcome
from specparse.testing.selection import Shard, at_paths, in_shard, matching, paths_to_open
from specparse.testing.time_limit import seconds


def _shard(_: click.Context, __: click.Parameter, text: str) -> Shard:
    number, _slash, total = text.partition("/")
    if not (number.isdecimal() and total.isdecimal() and 1 <= int(number) <= int(total)):
        raise click.BadParameter("it takes I/N, with I from 1 to N")
    return Shard(int(number), int(total))


@click.command("test")
@workspace_options(tests=True, to_open=paths_to_open)
@click.option("-j", "--jobs", type=click.IntRange(1), help="Processes.  [default: one a core]")
@click.option("-k", "keyword", default="", help="Only tests whose ID or file holds this text.")
@click.option("--shard", metavar="I/N", default="1/1", callback=_shard, help="Only part I of N.")
@click.option("--since", metavar="REV", help="Only tests that changes since a git revision touch.")
@click.option("--junit", type=FILE, callback=not_a_source, help="Write JUnit XML here.")
@click.option("--coverage", is_flag=True, help="Write results and coverage to the evidence file.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=seconds,
    default=DEFAULT_TIME_LIMIT,
    show_default=True,
    help="Time limit for each test; 0 for none.",
)
def command(
    workspace: Workspace,
    jobs: int | None,
    keyword: str,
    shard: Shard,
    since: str | None,
    junit: Path | None,
    coverage: bool,
    timeout: float,
) -> None:
    """Run PTO-TEST programs, each on fresh state. PATH may name some of a project's tests."""
    start = time.monotonic()
    project = workspace.project
    show_project_warnings(workspace)
    suite = Suite(workspace, coverage, timeout)
    tests = in_shard(_selected(workspace, keyword, since), shard)
    if coverage:
        from specparse.driver.evidence import earlier_runs

        earlier_runs(workspace)  # A damaged file is better named before a long run than after it.
    outcomes = sorted(suite.run(tests, jobs or 0), key=lambda outcome: outcome.test.file)
    _show_failures(outcomes, workspace)
    if junit:
        from specparse.report.junit import render_junit

        write_file(junit, render_junit(project, outcomes))
    if coverage:
        _record(workspace, outcomes)
    click.echo(f"{totals(outcomes)} in {time.monotonic() - start:.1f} s")
    raise SystemExit(any(outcome.result != "pass" for outcome in outcomes))


def _selected(workspace: Workspace, keyword: str, since: str | None) -> list[TestCase]:
    paths = click.get_current_context().params["paths"]
    tests = matching(at_paths(workspace.project, paths), keyword)
    if not tests:
        # Passing with nothing run would hide a mistyped path or keyword in CI.
        raise UsageError(f"no test matches `{keyword}`" if keyword else "found no PTO-TEST program")
    if since is None:
        return tests
    from specparse.driver.impact import select_tests

    selection = select_tests(workspace, since)
    for note in selection.notes:
        click.echo(f"note: {note}", err=True)
    touched = set(selection.tests)
    return [test for test in tests if test.id in touched]


def _show_failures(outcomes: Sequence[Outcome], workspace: Workspace) -> None:
    """Without test support, the first undeclared name stands for all."""
    project = workspace.project
    unsupported = [o.test for o in outcomes if o.lacks_declarations and not project.test_support]
    hidden = set(unsupported[1:])
    for outcome in outcomes:
        if outcome.result != "pass" and outcome.test not in hidden:
            click.echo(explain(outcome, project.root), err=True)
    if unsupported:
        click.echo(undeclared_hint(len(unsupported)), err=True)


def _record(workspace: Workspace, outcomes: Sequence[Outcome]) -> None:
    from specparse.driver.evidence import coverage_summary, save_evidence

    save_evidence(workspace, outcomes, "specparse test --coverage")
    click.echo(coverage_summary(workspace))
