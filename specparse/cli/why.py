"""`specparse why`."""

import click

from specparse.cli.options import source_options
from specparse.driver.why import why
from specparse.driver.workspace import Workspace
from specparse.report.why import as_text


@click.command("why")
@click.argument("subject", metavar="NAME")
@source_options
@click.option("--all", "in_full", is_flag=True, help="Do not shorten long lists.")
def command(workspace: Workspace, subject: str, in_full: bool) -> None:
    """Show the links of a contract, function, test, unit, or source or generated FILE:LINE."""
    click.echo(as_text(why(workspace, subject), in_full=in_full), nl=False)
