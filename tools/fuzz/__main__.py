"""Hunt for mismatches: `python -m tools.fuzz MODE FIRST_SEED COUNT`."""

import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import click

from tools.fuzz import engines, programs, simulation
from tools.fuzz.engines import Mismatch
from tools.fuzz.mutate import mutate
from tools.fuzz.shrink import shrink

_Compare = Callable[[str], Mismatch | None]


def _mutant(corpus: tuple[Path, ...], seed: int) -> str:
    random = Random(seed)
    if corpus:
        return mutate(random.choice(corpus).read_text(encoding="utf-8"), random)
    return mutate(programs.hardware(seed), random)


def _report(seed: int, text: str, found: Mismatch, compare: _Compare, attempts: int) -> None:
    def still_fails(smaller: str) -> bool:
        mismatch = compare(smaller)
        return mismatch is not None and mismatch.kind == found.kind

    small = shrink(text, still_fails, attempts)
    click.echo(f"=== seed {seed}: {found.kind}\n{small}--- {(compare(small) or found).detail}\n")


@click.command()
@click.argument("mode", type=click.Choice(["software", "hardware", "mutants"]))
@click.argument("first_seed", type=int)
@click.argument("count", type=int)
@click.argument("corpus", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--shown", default=1, show_default=True, help="Programs to print for each kind.")
@click.option("--attempts", default=3000, show_default=True, help="Edits to try in shrinking one.")
def main(
    mode: str, first_seed: int, count: int, corpus: tuple[Path, ...], shown: int, attempts: int
) -> None:
    """Compare the engines on COUNT random programs, and print each mismatch, shrunk.

    `software` compares the evaluator with generated Python; `hardware`, Verilog with Python; and
    `mutants` does as `software` on damaged
    copies of the CORPUS files, or of random programs. When ASLREF names
    ASLRef, `software` and `mutants` compare with it too.
    """
    modes: dict[str, tuple[Callable[[int], str], _Compare]] = {
        "software": (programs.software, engines.compare),
        "hardware": (programs.hardware, simulation.compare),
        "mutants": (partial(_mutant, corpus), engines.compare),
    }
    generate, compare = modes[mode]
    kinds: Counter[str] = Counter()
    for seed in range(first_seed, first_seed + count):
        text = generate(seed)
        if found := compare(text):
            kinds[found.kind] += 1
            if kinds[found.kind] <= shown:
                _report(seed, text, found, compare, attempts)
    click.echo(f"{count - kinds.total()} of {count} agree")
    for kind, times in kinds.most_common():
        click.echo(f"{times} {kind}")
    sys.exit(any(not kind.startswith(simulation.REFUSED) for kind in kinds))


if __name__ == "__main__":
    main()
