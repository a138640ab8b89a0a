"""How much of a function, or of several, the tests ran."""

from collections.abc import Iterable
from typing import NamedTuple


class Site(NamedTuple):
    """A branch. Its statements fill the lines `first` to `last`, an empty range if it has none."""

    number: int
    line: int
    label: str
    first: int
    last: int


class Coverage(NamedTuple):
    """Of one function: how many tests entered it, and the branches that none took."""

    tests: int
    branches: int
    missed: tuple[Site, ...]


class Tally(NamedTuple):
    functions_run: int = 0
    functions: int = 0
    branches_taken: int = 0
    branches: int = 0

    @property
    def percent(self) -> int:
        """Of functions and branches together, rounded down so that 100 means all."""
        total = self.functions + self.branches
        return 100 * (self.functions_run + self.branches_taken) // total if total else 100


def tally(functions: Iterable[Coverage]) -> Tally:
    found = list(functions)
    branches = sum(coverage.branches for coverage in found)
    missed = sum(len(coverage.missed) for coverage in found)
    return Tally(sum(c.tests > 0 for c in found), len(found), branches - missed, branches)
