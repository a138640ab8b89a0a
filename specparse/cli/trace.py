"""`specparse trace`."""

import os
from pathlib import Path

import click

from specparse.cli.options import source_options, verilog_options
from specparse.driver.evidence import missing_evidence
from specparse.driver.output import write_file
from specparse.driver.trace import DEFAULT_FOLDER, export, write_site
from specparse.driver.workspace import Workspace
from specparse.report.exports import EXPORTS


@click.command("trace")
@source_options
@click.option("--format", type=click.Choice(["html", *EXPORTS]), default="html", show_default=True)
@click.option(
    "-o",
    "--output",
    "destination",
    type=click.Path(path_type=Path),
    help=f"A folder for HTML, else a file.  [default: {DEFAULT_FOLDER}, or standard output]",
)
@verilog_options
def command(workspace: Workspace, format: str, destination: Path | None) -> None:
    """Write the traceability report."""
    if format == "html":
        click.echo(f"Wrote {os.path.relpath(write_site(workspace, destination))}", err=True)
    elif destination:
        write_file(destination, export(workspace, format))
    else:
        click.echo(export(workspace, format), nl=False)
    for path in missing_evidence(workspace):
        remedy = "`specparse test --coverage` records results and coverage"
        click.echo(f"note: there is no evidence in {os.path.relpath(path)}; {remedy}", err=True)
