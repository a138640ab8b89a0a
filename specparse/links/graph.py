"""The one graph of links between contracts, declarations and tests.

A declaration *owns* the contracts of its unit. One that owns none *serves* the contracts nearest
to it, counting steps from the code that owns them or from their instruction's handler. A test
*cites* the contracts that its record names. Nothing else makes a link.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from operator import or_

from specparse.ir.summary import Summary
from specparse.links.handlers import find_handlers
from specparse.links.link import Link, LinkKind, Origin
from specparse.links.sets import group, set_bits
from specparse.project.model import Project, TestCase

ContractSet = int
"""A set of contracts, with a bit for each in the order of their IDs."""


class LinkGraph:
    """Built in time linear in the number of uses. `declarations` omits replaced ones."""

    def __init__(self, project: Project, summaries: Sequence[Summary]) -> None:
        self.project = project
        self.declarations = {s.symbol: s for s in summaries if not s.replaced}
        self._units = project.unit_ids()
        self._ids = sorted({contract.id for contract in project.contracts})
        self._bits = {id: 1 << index for index, id in enumerate(self._ids)}
        self._in_file: dict[str, ContractSet] = defaultdict(int)
        for contract in project.contracts:
            self._in_file[contract.file] |= self._bits[contract.id]
        self._origins: dict[tuple[str, ContractSet], Origin] = {}
        self._handlers = find_handlers(project.instructions, self.declarations.values())
        self._barred = self._barred_arms()
        self._linked = self._roots(summaries)
        self._parents: dict[str, list[tuple[str, ContractSet]]] = defaultdict(list)
        self._spread()

    def origin(self, symbol: str) -> Origin:
        declaration = self.declarations.get(symbol)
        if declaration is None:
            return Origin("", ())
        file, linked = key = declaration.file, self._linked.get(symbol, 0)
        if (origin := self._origins.get(key)) is None:
            owned = self._in_file.get(file, 0)
            links = self._as_links(owned, "owns") + self._as_links(linked & ~owned, "serves")
            origin = self._origins[key] = Origin(self._units.get(file, ""), links)
        return origin

    def is_traced(self, symbol: str) -> bool:
        return symbol in self._linked

    def is_root(self, symbol: str) -> bool:
        """Whether links start here: it is a contract's own code, or an instruction's handler."""
        return symbol in self._linked and symbol not in self._parents

    def is_handler(self, symbol: str) -> bool:
        return symbol in self._handlers

    def code_of(self, contract: str) -> Sequence[tuple[Summary, LinkKind]]:
        """The declarations linked to a contract: its own first, then the nearest."""
        return self._code.get(contract, ())

    def citing(self, contract: str) -> Sequence[TestCase]:
        return self._citations.get(contract, ())

    def users(self, symbol: str) -> Sequence[str]:
        """The declarations that name a symbol."""
        return self._users.get(symbol, ())

    def reached_from(self, symbol: str, contract: str) -> str | None:
        """The user through which a declaration serves a contract; none for a root."""
        bit = self._bits[contract]
        return next((user for user, passed in self._parents.get(symbol, ()) if passed & bit), None)

    def route(self, symbol: str, contract: str) -> list[str]:
        """Why a link holds: a chain of uses from the contract's own code or handler to `symbol`."""
        chain = [symbol]
        while user := self.reached_from(chain[-1], contract):
            chain.append(user)
        return chain[::-1]

    def _contracts_in(self, files: Iterable[str]) -> ContractSet:
        return reduce(or_, (self._in_file.get(file, 0) for file in files), 0)

    def _barred_arms(self) -> dict[str, dict[str, ContractSet]]:
        """For what a dispatcher calls in a `when`, the contracts that take other arms."""
        return {
            symbol: {callee: self._contracts_in(handled - files) for callee, files in arms.items()}
            for symbol, (handled, arms) in self._handlers.items()
        }

    def _roots(self, summaries: Sequence[Summary]) -> dict[str, ContractSet]:
        """Owned code and handlers. A replacement stands in for the declaration it replaces."""
        roots: dict[str, ContractSet] = defaultdict(int)
        for summary in summaries:
            if summary.file in self._in_file and summary.symbol in self.declarations:
                roots[summary.symbol] |= self._in_file[summary.file]
        for symbol, handler in self._handlers.items():
            roots[symbol] |= self._contracts_in(handler.instructions)
        return dict(roots)

    def _spread(self) -> None:
        """Breadth first from all roots at once; contracts that tie for nearest are all kept."""
        linked, declarations = self._linked, self.declarations
        frontier = dict(linked)
        while frontier:
            reached: dict[str, ContractSet] = defaultdict(int)
            for symbol, contracts in frontier.items():
                barred = self._barred.get(symbol)
                for used in declarations[symbol].uses:
                    if used not in linked and used in declarations:
                        passed = contracts & ~barred.get(used, 0) if barred else contracts
                        reached[used] |= passed
                        self._parents[used].append((symbol, passed))
            frontier = reached
            linked.update(reached)

    def _as_links(self, contracts: ContractSet, kind: LinkKind) -> tuple[Link, ...]:
        return tuple([Link(self._ids[index], kind) for index in set_bits(contracts)])

    @cached_property
    def _code(self) -> dict[str, list[tuple[Summary, LinkKind]]]:
        code: dict[str, list[tuple[Summary, LinkKind]]] = defaultdict(list)
        for symbol in self._linked:
            for link in self.origin(symbol).contracts:
                code[link.id].append((self.declarations[symbol], link.link))
        for entries in code.values():
            entries.sort(key=lambda entry: entry[1] != "owns")
        return code

    @cached_property
    def _citations(self) -> dict[str, list[TestCase]]:
        return group((id, test) for test in self.project.tests for id in set(test.requirements))

    @cached_property
    def _users(self) -> dict[str, list[str]]:
        return group((used, s.symbol) for s in self.declarations.values() for used in s.uses)
