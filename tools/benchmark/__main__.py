"""Prints the tables of docs/performance.md: `python -m tools.benchmark [SECTION]...`."""

import tempfile
from pathlib import Path

import click

from specparse.report.text import markdown_table
from tools.benchmark.everyday import everyday_rows
from tools.benchmark.headline import headline_rows
from tools.benchmark.measure import Unavailable
from tools.benchmark.scale import scale_rows

SECTIONS = {
    "headline": (("Work", "ASLRef", "specparse", "Ratio", "Peak memory"), headline_rows),
    "everyday": (("Input", "Work", "Time", "Peak memory"), everyday_rows),
    "scale": (("Work", "1x", "10x", "Time ratio", "Memory ratio"), scale_rows),
}


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
def main(sections: tuple[str, ...]) -> None:
    """PTO_SPEC, ASLREF and SPECPARSE_SHARED name the inputs."""
    for section in sections or SECTIONS:
        header, rows = SECTIONS[section]
        click.echo("\n".join(["", *markdown_table(header, [])]))
        with tempfile.TemporaryDirectory() as scratch:
            try:
                for row in rows(Path(scratch)):
                    click.echo(f"| {' | '.join(row)} |")
            except Unavailable as reason:
                click.echo(f"Skipped the rest of {section}: {reason}", err=True)


main()
