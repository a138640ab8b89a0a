"""`specparse accept`."""

import os
from collections.abc import Sequence

import click

from specparse.cli.options import model_options
from specparse.driver.accept import accept
from specparse.driver.workspace import Workspace
from specparse.links.lock import DRIFT_WORDS
from specparse.report.text import columns, counted, printable


@click.command("accept")
@model_options
@click.option(
    "-c", "--contract", "contracts", metavar="ID", multiple=True, help="Accept only this contract."
)
def command(workspace: Workspace, contracts: Sequence[str]) -> None:
    """Record in the lock file that contracts and their code agree."""
    accepted = accept(workspace, contracts)
    changed = [(id, DRIFT_WORDS[drift]) for id, drift in accepted.items() if drift != "new"]
    lock = os.path.relpath(workspace.project.settings.lock)
    lines = [f"{lock}: accepted {counted(len(accepted), 'contract')}", *columns(changed)]
    click.echo(printable("\n".join(lines)), err=True)
