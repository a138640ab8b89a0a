"""Finds how many digits of each floating-point sum are ever looked at.

An exact sum is as wide as its exponents are far apart: 278 bits for two binary32 numbers. But a
sum that is only rounded can drop all but a sticky bit of what lies below the digits that are read.
Those are known only once the function has been run, so it is run again with a *plan* that gives
each such sum its precision. A run counts only if no sum was read more closely than planned.
"""

from collections.abc import Hashable, Iterable, Mapping
from math import inf

Plan = Mapping[int, int]
"""For each shortened sum, by its number: the digits after the leading one to get right."""

_MAX_REVISIONS = 3


class Precision:
    def __init__(self, plan: Plan | None = None, revisions: int = 0) -> None:
        self.plan = plan or {}
        self._revisions = revisions
        self._numbers: dict[Hashable, int] = {}
        self._read: dict[int, float] = {}
        self._useful: dict[int, int] = {}

    def number(self, operands: Hashable, useful: int) -> int:
        """Identifies a sum, which gains from shortening if at most `useful` digits are read."""
        number = self._numbers.setdefault(operands, len(self._numbers))
        self._read.setdefault(number, 0)
        self._useful[number] = max(useful, self._useful.get(number, useful))
        return number

    def read(self, sums: Iterable[int], digits: float = inf) -> None:
        """Notes that a value which may be one of the `sums` is used to so many digits."""
        for number in sums:
            self._read[number] = max(self._read[number], digits)

    def revised(self) -> "Precision | None":
        """The plan for another run, or `None` if this one stands."""
        wanted = {n: int(digits) for n, digits in self._read.items() if digits <= self._useful[n]}
        if not self._revisions:
            return Precision(wanted, 1) if wanted else None
        if all(self._read.get(number, 0) <= digits for number, digits in self.plan.items()):
            return None
        return Precision(wanted if self._revisions < _MAX_REVISIONS else {}, self._revisions + 1)
