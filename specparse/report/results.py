"""Recorded evidence held against the working tree: what is still true, and what has gone stale."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property, reduce
from operator import or_
from typing import Literal, NamedTuple

from specparse.links.sets import group, set_bits
from specparse.testing.evidence import Record, Run, merge
from specparse.testing.fingerprints import Fingerprints

State = Literal["pass", "fail", "error", "stale", "not run"]

_DIGIT_OF_BIT = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]


class Standing(NamedTuple):
    """How a test stands now. `detail` is the message of a failure, or why its record is stale."""

    state: State
    detail: str = ""
    timestamp: str = ""


class Results:
    """The newest record of each test that still exists. Stale records give no coverage."""

    def __init__(self, runs: Sequence[Run], fingerprint: Callable[[], Fingerprints]) -> None:
        self._fingerprint = fingerprint
        runs = merge(runs, self.current.tests) if runs else ()
        self._runs = [_Run(run, self.current) for run in runs]
        self._outcomes = {id: found for run in self._runs for id, found in run.outcomes.items()}

    def __bool__(self) -> bool:
        return bool(self._runs)

    @cached_property
    def current(self) -> Fingerprints:
        return self._fingerprint()

    def outcome(self, test: str) -> Standing:
        return self._outcomes.get(test) or Standing("not run")

    def tests_running(self, symbols: Collection[str], *, stale_too: bool = False) -> list[str]:
        """The IDs of the tests that entered any of these functions."""
        return sorted(id for run in self._runs for id in run.tests_running(symbols, stale_too))

    def functions_run_by(self, test: str) -> list[str]:
        return [symbol for run in self._runs for symbol in run.functions_run_by(test)]

    def count_running(self, symbol: str) -> int:
        return sum((run.column(symbol) & run.fresh).bit_count() for run in self._runs)

    def any_runs(self, tests: Iterable[str], symbols: Collection[str]) -> bool:
        """Whether one of these tests entered one of these functions."""
        wanted = list(tests)
        return any(
            run.column(symbol) & rows
            for run in self._runs
            if (rows := run.rows_of(wanted) & run.fresh)
            for symbol in symbols
        )

    def branches_taken(self, symbol: str) -> Collection[int]:
        return self._taken.get(symbol, ())

    @property
    def drift(self) -> set[str]:
        """The symbols that have changed since some record was made."""
        return set[str]().union(*(run.changed for run in self._runs))

    @property
    def support_changed(self) -> bool:
        return any(run.support_changed for run in self._runs)

    @cached_property
    def _taken(self) -> dict[str, set[int]]:
        taken = group(branch for run in self._runs for branch in run.branches_taken())
        return {symbol: set(numbers) for symbol, numbers in taken.items()}


class _Run:
    """One run as a table with a row for each record. A set of rows is an integer's bits."""

    def __init__(self, run: Run, current: Fingerprints) -> None:
        self._run = run
        self._current = current
        self._positions = {symbol: index for index, symbol in enumerate(run.functions)}
        self._rows = {record.id: row for row, record in enumerate(run.records)}
        self._columns: dict[str, int] = {}
        self.changed = {s for s, _ in run.declarations.items() ^ current.declarations.items()}
        # Reports need no test support, so its absence from the command line is no change.
        self.support_changed = current.support not in ("", run.support)
        self._changed_for_all = min(self.changed & current.foundations, default="")
        self._changed_functions = sum(
            1 << self._positions[s] for s in self.changed & {*run.functions}
        )
        self.outcomes = {record.id: self._outcome(record) for record in run.records}
        self.fresh = self.rows_of(id for id, o in self.outcomes.items() if o.state != "stale")

    def rows_of(self, tests: Iterable[str]) -> int:
        return reduce(or_, (1 << self._rows[id] for id in tests if id in self._rows), 0)

    def column(self, symbol: str) -> int:
        """The rows that entered a function."""
        position = self._positions.get(symbol)
        if position is None:
            return 0
        if symbol not in self._columns:
            width, table = self._table
            digits = table[position >> 3 :: width].translate(_DIGIT_OF_BIT[position & 7])
            self._columns[symbol] = int(digits[::-1], 2)
        return self._columns[symbol]

    def tests_running(self, symbols: Collection[str], stale_too: bool) -> list[str]:
        rows = reduce(or_, map(self.column, symbols), 0)
        records = self._run.records
        return [records[row].id for row in set_bits(rows if stale_too else rows & self.fresh)]

    def functions_run_by(self, test: str) -> list[str]:
        records = (self._run.records[row] for row in set_bits(self.rows_of([test]) & self.fresh))
        return [self._run.functions[index] for r in records for index in set_bits(r.functions)]

    def branches_taken(self) -> list[tuple[str, int]]:
        taken = reduce(or_, (self._run.records[row].branches for row in set_bits(self.fresh)), 0)
        return [self._run.branches[index] for index in set_bits(taken)]

    @cached_property
    def _table(self) -> tuple[int, bytes]:
        width = len(self._positions) // 8 + 1
        return width, b"".join(r.functions.to_bytes(width, "little") for r in self._run.records)

    def _outcome(self, record: Record) -> Standing:
        timestamp = record.provenance.timestamp
        if cause := self._what_changed(record):
            return Standing("stale", f"{cause} changed since it ran", timestamp)
        return Standing(record.result, record.message, timestamp)

    def _what_changed(self, record: Record) -> str:
        text = self._current.tests[record.id]
        if text.fingerprint != record.fingerprint:
            return "the test"
        if self.support_changed:
            return "the test support"
        if entered := record.functions & self._changed_functions:
            return self._run.functions[next(set_bits(entered))]
        return self._changed_for_all or min(self.changed & text.names, default="")
