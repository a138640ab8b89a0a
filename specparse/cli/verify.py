"""`specparse verify`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from specparse.cli.options import model_options, verilog_options
from specparse.driver.verify import (
    DEFAULT_COUNT,
    DEFAULT_COUNT_FOR_ALL,
    Verdict,
    Verification,
    verify,
)
from specparse.driver.workspace import Workspace
from specparse.report.text import counted

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("verify")
@verilog_options
@click.option(
    "--vectors",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Take the inputs from a file with a JSON object a line.",
)
@click.option(
    "--simulator", metavar="NAME", default="icarus", help="icarus (the default) or verilator."
)
@click.option("--keep", type=_FOLDER, help="Save the test benches and waveforms here.")
@click.option(
    "--count",
    type=click.IntRange(1, 10_000_000),
    metavar="N",
    help=f"Random inputs a module.  [default: {DEFAULT_COUNT}; "
    f"{DEFAULT_COUNT_FOR_ALL} with --verilog-all]",
)
@click.option("--seed", type=int, default=0, help="Chooses other random inputs.")
@click.option("-o", "--output", type=_FOLDER, help="The folder that build wrote.")
@click.option("--fresh", is_flag=True, help="Ignore the Verilog files in the output folder.")
@model_options
def command(workspace: Workspace, **options: Any) -> None:
    """Simulate the Verilog against the Python model.

    A module that is in the output folder is simulated as it stands there.
    """
    verification = verify(workspace, **options)
    for verdict in verification.verdicts:
        click.echo("\n".join(_report(verdict)))
    click.echo(_summary(verification))
    if not verification.passed:
        raise SystemExit(1)


def _report(verdict: Verdict) -> Iterator[str]:
    if verdict.failure:
        yield f"FAIL  {verdict.module}: {verdict.failure.summary}"
        yield from (f"        {line}" for line in verdict.failure.details)
    else:
        extent = " (all there are)" if verdict.exhaustive else ""
        counts = f"{counted(verdict.inputs, 'input')}{extent}, {verdict.clean:,} without fault"
        yield f"ok    {verdict.module}: {counts}"
        if not verdict.clean:
            yield "      no result was compared; --vectors can give inputs that do not fault"
    if verdict.waveform:
        yield f"      waveform: {os.path.relpath(verdict.waveform)}"
    for path in verdict.edited:
        yield f"      {os.path.relpath(path)} is not what `specparse build` would write now"


def _summary(verification: Verification) -> str:
    verdicts = verification.verdicts
    failed = sum(verdict.failure is not None for verdict in verdicts)
    inputs, clean = sum(v.inputs for v in verdicts), sum(v.clean for v in verdicts)
    parts = [
        f"{counted(len(verdicts), 'module')}: {len(verdicts) - failed:,} passed, {failed:,} failed",
        f"{counted(inputs, 'input')}, {clean:,} without fault",
    ]
    if verification.refused:
        parts.append(f"{counted(len(verification.refused), 'function')} refused")
    if verification.skipped_vectors:
        parts.append(f"{counted(verification.skipped_vectors, 'vector')} for other modules skipped")
    return "; ".join(parts)
