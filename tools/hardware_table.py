"""Prints the table of docs/pipelines.md: the lane modules under Yosys, beside hand-written ones.

python tools/hardware_table.py [--folder generated/verilog] [MODULE]...
"""

import re
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import click

from specparse.driver.parallel import core_count


class Cost(NamedTuple):
    cells: float
    flops: float
    depth: float


HAND_WRITTEN = {
    "logos_round88": Cost(2343, 0, 176),
    "logos_round88_p": Cost(1969, 429, 84),
    "logos_lane_slim_p_u2_w1": Cost(8146, 802, 112),
    "logos_lane_slim_p_u2_w2": Cost(11124, 880, 128),
    "logos_lane_value_p_u16_w1": Cost(45066, 1471, 133),
    "logos_lane_value_p_u16_w2": Cost(76459, 2648, 137),
}

_SCRIPT = """
read_verilog {top}.v
hierarchy -libdir . -top {top}
delete -port {top}/fault
synth -flatten -noabc -top {top}
abc -g AND,NAND,OR,NOR,XOR,XNOR,ANDNOT,ORNOT,MUX -script +strash;dc2;&get,-n;&dch,-f;&nf;&put
opt_clean
stat
ltp -noff
"""


def measure(folder: Path, top: str) -> Cost:
    """Logic cells, flip-flops and the longest path between registers, with `fault` unconnected."""
    steps = (f"-p{step}" for step in _SCRIPT.format(top=top).strip().splitlines())
    log = subprocess.run(
        ["yosys", *steps], cwd=folder, capture_output=True, text=True, check=True
    ).stdout
    statistics = log[log.rindex("Number of cells") :]
    counts = {cell: int(n) for cell, n in re.findall(r"^ +(\$\w+) +(\d+)$", statistics, re.M)}
    flops = sum(count for cell, count in counts.items() if "DFF" in cell)
    return Cost(sum(counts.values()) - flops, flops, int(re.findall(r"length=(\d+)", log)[-1]))


def table(modules: Sequence[str], costs: Sequence[Cost]) -> str:
    rows = [["Module", "Cells", "Flip-flops", "Depth", "Cells x depth"], ["---", *["---:"] * 4]]
    ratios: list[list[float]] = [[], [], [], []]
    for module, ours in zip(modules, costs, strict=True):
        theirs = HAND_WRITTEN[module]
        pairs = list(zip(ours, theirs, strict=True))
        product = ours.cells * ours.depth / (theirs.cells * theirs.depth)
        for column, (a, b) in zip(ratios, [*pairs, (product, 1)], strict=True):
            column += [a / b] if b else []
        rows.append([f"`{module}`", *(f"{a:,} / {b:,}" for a, b in pairs), f"{product:.2f}"])
    means = (f"{geometric_mean(column):.2f}" if column else "" for column in ratios)
    rows.append(["Geometric mean of the ratios", *means])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


@click.command(help=__doc__)
@click.argument("modules", nargs=-1, type=click.Choice(list(HAND_WRITTEN)))
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=Path(__file__).parent.parent / "generated" / "verilog",
)
def main(modules: Sequence[str], folder: Path) -> None:
    modules = modules or list(HAND_WRITTEN)
    with ThreadPoolExecutor(core_count()) as pool:
        costs = list(pool.map(lambda module: measure(folder, module), modules))
    click.echo(table(modules, costs))


if __name__ == "__main__":
    main()
