"""Links joined with test results: a row for each contract, which every report is a view of."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from specparse.ir.summary import Summary
from specparse.links.graph import LinkGraph
from specparse.links.link import Link, LinkKind
from specparse.project.model import Contract, TestCase
from specparse.report.coverage import Coverage, Site, Tally, tally
from specparse.report.results import Results, Standing

Verdict = Literal[
    "failing", "unimplemented", "untested", "stale", "not run", "unexercised", "passing"
]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
MEANINGS: Mapping[Verdict, str] = {
    "failing": "A test that cites it fails.",
    "unimplemented": "No declaration is linked to it.",
    "untested": "No test cites it.",
    "stale": "A test that cites it ran before the last change to its code.",
    "not run": "A test that cites it has no recorded result.",
    "unexercised": "Its tests pass without running any of its code.",
    "passing": "Every test that cites it passes.",
}


class Row(NamedTuple):
    contract: Contract
    verdict: Verdict
    code: Sequence[tuple[Summary, LinkKind]]
    tests: Sequence[tuple[TestCase, Standing]]
    """Those that cite it."""
    tally: Tally
    """Over its functions, by any test."""

    @property
    def declarations(self) -> list[Summary]:
        return [found for found, _ in self.code]

    @property
    def passed(self) -> int:
        return sum(outcome.state == "pass" for _, outcome in self.tests)


class Matrix:
    """`sites` has the branches of each function; it may be empty when there are no results."""

    def __init__(
        self, links: LinkGraph, results: Results, sites: Mapping[str, Sequence[Site]]
    ) -> None:
        self.project = links.project
        self.links = links
        self.results = results
        self._sites = sites
        self._coverage: dict[str, Coverage] = {}

    @cached_property
    def rows(self) -> list[Row]:
        return [self.row(c) for c in sorted(self.project.contracts, key=lambda c: c.id)]

    @property
    def counts(self) -> dict[Verdict, int]:
        counted = Counter(row.verdict for row in self.rows)
        return {verdict: counted[verdict] for verdict in VERDICTS}

    @cached_property
    def functions(self) -> list[Summary]:
        return [found for found in self.links.declarations.values() if found.kind == "function"]

    def row(self, contract: Contract) -> Row:
        code = self.links.code_of(contract.id)
        tests = [(test, self.results.outcome(test.id)) for test in self.links.citing(contract.id)]
        verdict = self._verdict(code, tests)
        return Row(contract, verdict, code, tests, self.tally(found for found, _ in code))

    def tally(self, declarations: Iterable[Summary]) -> Tally:
        return tally(self.coverage(d.symbol) for d in declarations if d.kind == "function")

    def coverage(self, symbol: str) -> Coverage:
        if symbol not in self._coverage:
            sites, taken = self._sites.get(symbol, ()), self.results.branches_taken(symbol)
            missed = tuple(site for site in sites if site.number not in taken)
            tests = self.results.count_running(symbol)
            self._coverage[symbol] = Coverage(tests, len(sites), missed)
        return self._coverage[symbol]

    def exercising(self, contract: str) -> list[str]:
        """The tests that ran a contract's own code, or its instruction's handler."""
        symbols = (found.symbol for found, _ in self.links.code_of(contract))
        return self.results.tests_running(list(filter(self.links.is_root, symbols)))

    def reason(self, symbol: str, link: Link, *, brief: bool = False) -> str:
        """Why a declaration's link holds, in words. A `brief` one gives only the last step."""
        if link.link == "owns":
            return "in the contract's unit"
        if user := self.links.reached_from(symbol, link.id):
            return "used by " + (user if brief else " > ".join(self.links.route(user, link.id)))
        return "the instruction's handler" if self.links.is_handler(symbol) else "replaces its code"

    def _verdict(
        self, code: Sequence[tuple[Summary, LinkKind]], tests: Sequence[tuple[TestCase, Standing]]
    ) -> Verdict:
        states = {outcome.state for _, outcome in tests}
        if states & {"fail", "error"}:
            return "failing"
        if not code:
            return "unimplemented"
        if not tests:
            return "untested"
        if states != {"pass"}:
            return "stale" if "stale" in states else "not run"
        return (
            "passing" if self._reach_code([test.id for test, _ in tests], code) else "unexercised"
        )

    def _reach_code(self, tests: Sequence[str], code: Sequence[tuple[Summary, LinkKind]]) -> bool:
        """Coverage cannot see data, so for that it is enough that a test names something."""
        if functions := [found.symbol for found, _ in code if found.kind == "function"]:
            return self.results.any_runs(tests, functions)
        return any(self.results.current.tests[id].names - {"main"} for id in tests)
