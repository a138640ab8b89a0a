"""`specparse trace`."""

import os
from pathlib import Path

import click

from specparse.cli.options import not_a_source, source_options, verilog_options
from specparse.driver.evidence import missing_evidence
from specparse.driver.output import write_file
from specparse.driver.trace import DEFAULT_FOLDER, export, write_site
from specparse.driver.workspace import Workspace
from specparse.report.exports import EXPORTS

_FORMAT_OF_SUFFIX = {".json": "json", ".md": "markdown", ".csv": "csv", ".xml": "oft"}
_STANDARD_OUTPUT = Path("-")


@click.command("trace")
@source_options
@click.option(
    "--format",
    type=click.Choice(["html", *EXPORTS]),
    help="[default: what the suffix of -o means, or html]",
)
@click.option(
    "-o",
    "--output",
    "destination",
    type=click.Path(path_type=Path),
    callback=not_a_source,
    help=f"A folder for HTML, else a file.  [default: {DEFAULT_FOLDER}, or standard output]",
)
@verilog_options
def command(workspace: Workspace, format: str | None, destination: Path | None) -> None:
    """Write the traceability report."""
    format = format or _FORMAT_OF_SUFFIX.get(destination.suffix if destination else "", "html")
    if format == "html":
        click.echo(f"Wrote {os.path.relpath(write_site(workspace, destination))}", err=True)
    elif destination and destination != _STANDARD_OUTPUT:
        write_file(destination, export(workspace, format))
    else:
        click.echo(export(workspace, format), nl=False)
    for path in missing_evidence(workspace):
        remedy = "`specparse test --coverage` records results and coverage"
        click.echo(f"note: there is no evidence in {os.path.relpath(path)}; {remedy}", err=True)
