"""`specparse init`."""

import shlex
from pathlib import Path

import click

from specparse.cli.reporting import reporting_errors
from specparse.driver.init import init


@click.command("init")
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option("--name", default="", help="The project's name.  [default: the folder's]")
def command(folder: Path, name: str) -> None:
    """Start a small project in FOLDER: a unit with a contract, a test and a Verilog module."""
    with reporting_errors(folder):
        written = init(folder, name)
    for file in written:
        click.echo(f"wrote {file}", err=True)
    enter = "" if folder == Path() else f"cd {shlex.quote(str(folder))} && "
    click.echo(f"next: {enter}specparse check && specparse test && specparse build", err=True)
