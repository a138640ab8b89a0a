"""Follows changed declarations to the contracts and artifacts that they touch."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from specparse.links.graph import LinkGraph
from specparse.links.sets import closure
from specparse.report.artifacts import Artifact
from specparse.report.impact.changes import Changes
from specparse.report.impact.differences import Change
from specparse.report.impact.reach import Reach
from specparse.report.impact.selection import Selection


class Impact(NamedTuple):
    since: str
    declarations: Sequence[Change]
    contracts: Mapping[str, str]
    """How each is touched, by its ID."""
    dependent_contracts: Sequence[str]
    """The nearest other contracts whose code uses a changed declaration."""
    artifacts: Sequence[str]
    """Paths in the output folder."""
    selection: Selection
    test_count: int


def assess(
    since: str,
    changes: Changes,
    selection: Selection,
    links: LinkGraph,
    reach: Reach,
    artifacts: Sequence[Artifact],
) -> Impact:
    names = {name for change in changes.model for name in change.names}
    changed, affected = reach.symbols(names), reach.affected_symbols(names)
    contracts = _touched_contracts(changes, changed, links)
    dependent = _dependent_contracts(changed, contracts, links)
    # Data is folded into the Python of its users, and a module holds all that its function uses.
    data = (symbol for symbol in changed if links.declarations[symbol].kind != "function")
    in_python = changed.union(*map(links.users, data))
    reshaped = {change.file for change in changes.model if change.how != "changed"}
    paths = {
        artifact.path
        for artifact in artifacts
        if artifact.symbol in (affected if artifact.kind == "verilog" else in_python)
        or (artifact.kind == "python" and artifact.source in reshaped)
    }
    return Impact(
        since,
        changes.model,
        contracts,
        dependent,
        sorted(paths),
        selection,
        len(links.project.tests),
    )


def _dependent_contracts(
    changed: set[str], touched: Collection[str], links: LinkGraph
) -> list[str]:
    def others(symbol: str) -> list[str]:
        return [link.id for link in links.origin(symbol).contracts if link.id not in touched]

    users = closure(changed, lambda symbol: () if others(symbol) else links.users(symbol))
    return sorted({id for symbol in users for id in others(symbol)})


def _touched_contracts(changes: Changes, changed: set[str], links: LinkGraph) -> dict[str, str]:
    emptied = {change.file for change in changes.model if change.how == "removed"}
    ways = {c.id: {"code it owns"} for c in links.project.contracts if c.file in emptied}
    for symbol in changed:
        for id, link in links.origin(symbol).contracts:
            ways.setdefault(id, set()).add("code it owns" if link == "owns" else "code serving it")
    touched = {id: " and ".join(sorted(found)) + " changed" for id, found in ways.items()}
    for id, how in changes.contracts.items():
        text = "its text changed" if how == "changed" else how
        touched[id] = f"{text}; {touched[id]}" if how == "changed" and id in touched else text
    return dict(sorted(touched.items()))
