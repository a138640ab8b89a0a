"""`specparse build`."""

import os
from collections import Counter
from pathlib import Path

import click

from specparse.cli.options import model_options, verilog_options
from specparse.cli.reporting import show_project_warnings
from specparse.driver.build import Built, build, check_built, package_name
from specparse.driver.workspace import Workspace
from specparse.report.text import counted


def _importable(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    if name is not None and name != package_name(name):
        raise click.BadParameter(f"Python cannot import that name; try {package_name(name)}")
    return name


@click.command("build")
@model_options
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The output folder.  [default: generated]",
)
@click.option("--name", metavar="PKG", callback=_importable, help="The Python package's name.")
@verilog_options
@click.option("--hook", "hooks", metavar="FUNC", multiple=True, help="Let Python replace FUNC.")
@click.option("--require-trace", is_flag=True, help="Fail on an artifact with no contract.")
@click.option("--check", is_flag=True, help="Write nothing, and fail if the output is stale.")
def command(workspace: Workspace, check: bool) -> None:
    """Write the Python model, Verilog and manifest."""
    show_project_warnings(workspace)
    if check:
        check_built(workspace)
    outcome = "up to date" if check else _describe(build(workspace))
    click.echo(f"{os.path.relpath(workspace.project.settings.output)}: {outcome}", err=True)


def _describe(built: Built) -> str:
    manifest = built.output.manifest
    kinds = Counter(artifact["kind"] for artifact in manifest["artifacts"])
    counts = [counted(kinds["python"], "Python function")]
    if kinds["verilog"]:
        counts.append(counted(kinds["verilog"], "Verilog module"))
    if manifest["refused"]:
        counts.append(f"{len(manifest['refused']):,} refused (the manifest says why)")
    return f"{', '.join(counts)}; {counted(len(built.changed), 'file')} changed"
