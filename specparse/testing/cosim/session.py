"""Checks a batch of modules in one run of the simulator."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from specparse.testing.cosim.bench import Bench, bench_files, mismatches, write_files
from specparse.testing.cosim.mismatch import describe, shrink, smallest
from specparse.testing.cosim.oracle import Case, Oracle
from specparse.testing.cosim.simulators import SimulationError, Simulator


class Trial(NamedTuple):
    """A module's cases, and the text of its file and its submodules', by path."""

    oracle: Oracle
    cases: Sequence[Case]
    sources: Mapping[str, str]

    @property
    def bench(self) -> Bench:
        return Bench(self.oracle.interface, self.cases)


class Failure(NamedTuple):
    summary: str
    details: Sequence[str] = ()
    waveform: bytes = b""


def trial_files(trials: Sequence[Trial]) -> dict[str, str]:
    sources = {path: text for trial in trials for path, text in trial.sources.items()}
    return sources | bench_files([trial.bench for trial in trials])


def simulate(trials: Sequence[Trial], simulator: Simulator, scratch: Path) -> list[Failure | None]:
    """The failure of each trial, if any. One that the simulator refuses spoils no other."""
    try:
        with TemporaryDirectory(dir=scratch) as name:
            folder = Path(name)
            write_files(folder, trial_files(trials))
            simulator.compile(folder)
            found = mismatches(simulator.run(folder), [trial.bench for trial in trials])
            return [
                _explain(trial, failing, simulator, folder) if failing else None
                for trial, failing in zip(trials, found.values(), strict=True)
            ]
    except SimulationError as error:
        if len(trials) == 1:
            summary, *details = str(error).splitlines()
            return [Failure(summary, details)]
    half = len(trials) // 2
    return simulate(trials[:half], simulator, scratch) + simulate(trials[half:], simulator, scratch)


def _explain(
    trial: Trial, failing: Mapping[int, str], simulator: Simulator, folder: Path
) -> Failure:
    mismatch, waveform = shrink(smallest(trial.cases, failing), trial.oracle, simulator, folder)
    summary = f"{len(failing)} of {len(trial.cases)} inputs differ; the smallest found is"
    return Failure(summary, describe(mismatch, trial.oracle.interface), waveform)
