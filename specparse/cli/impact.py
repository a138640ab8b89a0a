"""`specparse impact`."""

import click

from specparse.cli.options import source_options
from specparse.driver.impact import impact
from specparse.driver.workspace import Workspace
from specparse.report.impact.views import VIEWS


@click.command("impact")
@source_options
@click.option("--since", metavar="REV", required=True, help="The git revision to compare with.")
@click.option("--format", type=click.Choice(list(VIEWS)), default="text", show_default=True)
def command(workspace: Workspace, since: str, format: str) -> None:
    """Show what the working tree's changes since a git revision touch."""
    click.echo(VIEWS[format](impact(workspace, since)), nl=False)
