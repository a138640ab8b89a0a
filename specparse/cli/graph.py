"""`specparse graph`."""

import click

from specparse.cli.options import model_options
from specparse.driver.analysis import errors_in
from specparse.driver.workspace import Workspace
from specparse.project.codes import MISSING_GENERATED
from specparse.project.graph_formats import FORMATS, render_graph
from specparse.source.diagnostics import SpecError, UsageError


@click.command("graph")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(list(FORMATS)),
    default="order",
    help="`order` lists each unit after those that it depends on.  [default: order]",
)
@model_options
def command(workspace: Workspace, output_format: str) -> None:
    """Show the unit graph."""
    project = workspace.project
    if project.loose:
        raise UsageError("loose files have no unit graph; give a project folder")
    # The graph is whole without the text of its generated nodes.
    errors = [d for d in errors_in(project.diagnostics) if d.code != MISSING_GENERATED.code]
    # A drawing helps to untangle a cycle, but an order would be wrong.
    if not errors or output_format != "order":
        click.echo(render_graph(project, output_format), nl=False)
    if errors:
        raise SpecError(*errors)
