"""`specparse run`."""

import click

from specparse.cli.options import model_options
from specparse.driver.run import run
from specparse.driver.workspace import Workspace


@click.command("run")
@model_options
def command(workspace: Workspace) -> None:
    """Run the function `main`. Its value is the exit status."""
    raise SystemExit(run(workspace) % 256)
