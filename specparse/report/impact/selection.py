"""Chooses the tests whose result a change could alter.

Recorded coverage rules a test out only when its record is fresh, it ran to a verdict, it entered
no changed function, and it cannot reach a change that coverage does not see.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from specparse.ir.summary import GLOBAL_KINDS
from specparse.links.graph import LinkGraph
from specparse.report.impact.changes import Changes
from specparse.report.impact.reach import Reach
from specparse.report.results import Results
from specparse.report.text import counted, listed

Method = Literal["coverage", "static", "all"]


class Selection(NamedTuple):
    reasons: Mapping[str, str]
    """Why each selected test was, by its ID."""
    method: Method
    notes: Sequence[str]
    """How the choice was made, and what was assumed."""

    @property
    def tests(self) -> list[str]:
        return sorted(self.reasons)


class Selector:
    """`runs_at_start` says whether a global of the model has an initialiser that runs before every
    test. All the `support_globals` are taken to have one."""

    def __init__(
        self,
        changes: Changes,
        links: LinkGraph,
        results: Results,
        reach: Reach,
        runs_at_start: Callable[[str], bool],
        support_globals: Collection[str],
    ) -> None:
        self._changes = changes
        self._declarations = links.declarations
        self._results = results
        self._texts = results.current.tests
        self._reach = reach
        self._runs_at_start = runs_at_start
        self._support_globals = support_globals
        self._notes: list[str] = []

    def select(self) -> Selection:
        changes = self._changes
        assumed = self._assumed_changes()
        names = {name for c in (*changes.model, *changes.support) for name in c.names} | assumed
        if cause := self._cause_for_all(names):
            self._notes.insert(0, f"Every test is selected, because {cause}.")
            return Selection(dict.fromkeys(self._texts, cause), "all", self._notes)
        visible = {change.name for change in changes.model if change.body_only}
        hidden = names - visible | self._names(self._results.current.foundations) & visible
        reasons = {id: f"the test was {how}" for id, how in changes.tests.items()}
        for id in self._results.tests_running(self._reach.symbols(names), stale_too=True):
            reasons.setdefault(id, "ran the changed code")
        for id, text in self._texts.items():
            if not names.isdisjoint(text.names):
                reasons.setdefault(id, "names the changed code")
        rest = [id for id in self._texts if id not in reasons]
        unknown = {id for id in rest if self._results.outcome(id).state not in ("pass", "fail")}
        reasons.update(self._static(unknown, names))
        reasons.update(self._static(set(rest) - unknown, hidden))
        self._notes.insert(0, self._describe_method(hidden, len(unknown) if names else 0))
        method: Method = "coverage" if self._results and not hidden else "static"
        return Selection(reasons, method, self._notes)

    def _static(self, tests: set[str], names: set[str]) -> Iterator[tuple[str, str]]:
        if not (tests and names):
            return
        affected = self._reach.affected_names(names)
        reaching = {id for id in tests if not affected.isdisjoint(self._texts[id].names)}
        opaque = [id for id in tests - reaching if self._reach.is_opaque(self._texts[id])]
        yield from ((id, "can reach the changed code") for id in reaching)
        yield from ((id, "calls something undeclared") for id in opaque)
        if opaque:
            self._notes.append(
                f"Selected {counted(len(opaque), 'test')} for calling undeclared functions, which"
                " could reach anything; name the file that declares them with --test-support."
            )

    def _cause_for_all(self, names: set[str]) -> str:
        if self._changes.configuration:
            return f"{self._changes.configuration} changed"
        if name := next(self._initialisers_reached(names), ""):
            return f"the change reaches the initialiser of {name}, which runs before each"
        return ""

    def _initialisers_reached(self, names: set[str]) -> Iterator[str]:
        yield from (
            c.name for c in (*self._changes.model, *self._changes.support) if c.ran_at_start
        )
        for symbol in sorted(self._reach.affected_symbols(names)):
            is_global = self._declarations[symbol].kind in GLOBAL_KINDS
            if is_global and self._runs_at_start(symbol):
                yield symbol
        if self._support_globals:
            yield from sorted(self._reach.affected_names(names).intersection(self._support_globals))

    def _assumed_changes(self) -> set[str]:
        """The names to treat as changed in the files that git has no old copy of."""
        names: set[str] = set()
        for file in self._changes.unseen:
            own = {symbol for symbol, found in self._declarations.items() if found.file == file}
            drifted = self._names(own & self._results.drift)
            if file in self._changes.regenerated:
                names |= self._names(own) if own else self._reach.support_names
                assumption = "what it is generated from changed, so all of it is assumed changed"
            elif drifted or (not own and self._results.support_changed):
                names |= drifted or self._reach.support_names
                assumption = "what differs from the recorded evidence is assumed changed"
            else:
                assumption = "it is assumed unchanged"
            self._notes.append(f"Git has no old copy of {file}; {assumption}.")
        return names

    def _describe_method(self, hidden: set[str], unknown: int) -> str:
        if not self._results:
            return (
                "There is no recorded coverage, so tests were selected from the static graph;"
                " `specparse test --coverage` allows a narrower choice."
            )
        if hidden:
            return (
                f"Coverage cannot see the change to {listed(sorted(hidden), 3)}, so tests were"
                " selected from the static graph."
            )
        if unknown:
            return (
                "Tests were selected by recorded coverage, and from the static graph for"
                f" {counted(unknown, 'test')} with no usable record."
            )
        return "Tests were selected by recorded coverage."

    def _names(self, symbols: Iterable[str]) -> set[str]:
        return {self._declarations[s].name for s in symbols if s in self._declarations}
