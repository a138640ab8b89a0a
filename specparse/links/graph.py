"""The one graph of links between contracts, declarations and tests.

A declaration *owns* the contracts of its unit. One that owns none *serves* the contracts nearest
to it, counting steps from the code that owns them or from their instruction's handler. A test
*cites* the contracts that its record names. Nothing else makes a link.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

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
        self._links: dict[tuple[ContractSet, LinkKind], tuple[Link, ...]] = {}
        self._handlers = group(find_handlers(project.instructions, self.declarations.values()))
        self._linked = self._roots(summaries)
        self._distance = dict.fromkeys(self._linked, 0)
        self._spread()

    def origin(self, symbol: str) -> Origin:
        declaration = self.declarations.get(symbol)
        if declaration is None:
            return Origin("", ())
        owned = self._in_file.get(declaration.file, 0)
        served = self._linked.get(symbol, 0) & ~owned
        links = self._as_links(owned, "owns") + self._as_links(served, "serves")
        return Origin(self._units.get(declaration.file, ""), links)

    def is_traced(self, symbol: str) -> bool:
        return symbol in self._linked

    def is_root(self, symbol: str) -> bool:
        """Whether links start here: it is a contract's own code, or an instruction's handler."""
        return self._distance.get(symbol) == 0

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

    def route(self, symbol: str, contract: str) -> list[str]:
        """Why a link holds: a chain of uses from the contract's own code or handler to `symbol`."""
        bit = self._bits[contract]
        chain = [symbol]
        for distance in reversed(range(self._distance[symbol])):
            nearer = (u for u in self.users(chain[-1]) if self._distance.get(u) == distance)
            chain.append(next(user for user in nearer if self._linked[user] & bit))
        return chain[::-1]

    def _roots(self, summaries: Sequence[Summary]) -> dict[str, ContractSet]:
        """Owned code and handlers. A replacement stands in for the declaration it replaces."""
        roots: dict[str, ContractSet] = defaultdict(int)
        for summary in summaries:
            if summary.file in self._in_file and summary.symbol in self.declarations:
                roots[summary.symbol] |= self._in_file[summary.file]
        for symbol, files in self._handlers.items():
            for file in self._in_file.keys() & files:
                roots[symbol] |= self._in_file[file]
        return dict(roots)

    def _spread(self) -> None:
        """Breadth first from all roots at once; contracts that tie for nearest are all kept."""
        linked, declarations = self._linked, self.declarations
        frontier, distance = dict(linked), 0
        while frontier:
            reached: dict[str, ContractSet] = defaultdict(int)
            for symbol, contracts in frontier.items():
                for used in declarations[symbol].uses:
                    if used not in linked and used in declarations:
                        reached[used] |= contracts
            frontier, distance = reached, distance + 1
            linked.update(reached)
            self._distance.update(dict.fromkeys(reached, distance))

    def _as_links(self, contracts: ContractSet, kind: LinkKind) -> tuple[Link, ...]:
        links = self._links.get((contracts, kind))
        if links is None:
            links = tuple(Link(self._ids[index], kind) for index in set_bits(contracts))
            self._links[contracts, kind] = links
        return links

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
