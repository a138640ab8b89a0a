"""Turns errors into messages on standard error, and exit statuses."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from specparse.driver.parallel import WorkerError
from specparse.driver.workspace import Workspace
from specparse.source.diagnostics import Diagnostic, SpecError, UsageError


def show_diagnostics(diagnostics: Sequence[Diagnostic], root: Path) -> None:
    if diagnostics:
        from specparse.report.diagnostics.text import render_text

        colour = sys.stderr.isatty() and not os.environ.get("NO_COLOR")
        click.echo(render_text(diagnostics, root, colour=colour).rstrip("\n"), err=True)


def show_project_warnings(workspace: Workspace) -> None:
    """Those that bear on any use of the sources, such as a stale generated file."""
    project = workspace.project
    show_diagnostics([d for d in project.diagnostics if d.severity != "error"], project.root)


@contextmanager
def reporting_errors(root: Path) -> Iterator[None]:
    """`root` is the folder that the files named by diagnostics are relative to."""
    try:
        yield
    except SpecError as error:
        sys.stdout.flush()
        show_diagnostics(error.diagnostics, root)
        raise SystemExit(1) from None
    except (UsageError, WorkerError, MemoryError) as error:
        click.echo(f"error: {str(error) or 'out of memory'}", err=True)
        raise SystemExit(2 if isinstance(error, UsageError) else 1) from None
