"""Put the nodes of a dependency graph in a stable order, and explain its cycles."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from specparse.project.codes import DEPENDENCY_CYCLE, UNKNOWN_DEPENDENCY
from specparse.project.model import State, Unit
from specparse.project.store import Store
from specparse.project.suggestions import Suggestions
from specparse.source.diagnostics import Diagnostic

Graph = tuple[tuple[str, tuple[str, ...]], ...]
"""Each node with the nodes that it depends on. Ties are broken by the order given here."""

_LONGEST_SHOWN_CYCLE = 8
_START_OF_LONG_CYCLE = 2


class Ordering(NamedTuple):
    nodes: tuple[str, ...]
    """Every node, after all that it depends on except within a cycle."""
    cycles: tuple[tuple[str, ...], ...]
    """One short cycle from each tangle; each node depends on the next, the last on the first."""


def order_nodes(
    nodes: Mapping[str, Unit | State], leaves: Sequence[str], what: str, store: Store
) -> tuple[tuple[str, ...], list[Diagnostic]]:
    """The IDs in dependency order, and the graph's faults. `leaves` depend on nothing."""
    graph = (*((id, node.depends_on) for id, node in nodes.items()), *((id, ()) for id in leaves))
    ordering = store.memo(("order", graph), lambda: _order(graph)) if graph else Ordering((), ())
    known = set(ordering.nodes)
    help_for = Suggestions(known)
    faults = [
        UNKNOWN_DEPENDENCY.on_line(
            node.file,
            node.line,
            f"`{node.id}` depends on `{dependency}`, which is not the ID of any {what}",
            help_for(dependency),
        )
        for node in nodes.values()
        for dependency in node.depends_on
        if dependency not in known
    ]
    for cycle in ordering.cycles:
        faults += _explain(cycle, nodes)
    return ordering.nodes, faults


def _order(graph: Graph) -> Ordering:
    rank = {id: index for index, (id, _) in enumerate(graph)}
    edges = [(rank[id], rank[other]) for id, others in graph for other in others if other in rank]
    if not edges:
        return Ordering(tuple(rank), ())
    import networkx

    needs: networkx.DiGraph[int] = networkx.DiGraph(edges)
    needs.add_nodes_from(rank.values())
    tangles = networkx.condensation(needs)
    members = {tangle: sorted(data["members"]) for tangle, data in tangles.nodes.items()}
    order = [
        node
        for generation in networkx.topological_generations(tangles.reverse(copy=False))
        for node in sorted(node for tangle in generation for node in members[tangle])
    ]
    cycles = []
    for first, *others in sorted(members.values()):
        if others or needs.has_edge(first, first):
            paths = networkx.single_source_shortest_path(needs, first)
            cycles.append(min((paths[n] for n in needs.pred[first] if n in paths), key=len))
    return Ordering(
        nodes=tuple(graph[node][0] for node in order),
        cycles=tuple(tuple(graph[node][0] for node in cycle) for cycle in cycles),
    )


def _explain(cycle: tuple[str, ...], nodes: Mapping[str, Unit | State]) -> Iterator[Diagnostic]:
    """Report every dependency on the cycle, since any one of them may be the mistake."""
    for start, id in enumerate(cycle):
        steps = len(cycle) if len(cycle) <= _LONGEST_SHOWN_CYCLE else _START_OF_LONG_CYCLE
        path = [cycle[(start + step) % len(cycle)] for step in range(steps)]
        if steps < len(cycle):
            path.append(f"({len(cycle) - steps} more)")
        message = "dependency cycle: " + " -> ".join([*path, id])
        help = "each record on the cycle is reported; remove one of these dependencies"
        yield DEPENDENCY_CYCLE.on_line(nodes[id].file, nodes[id].line, message, help)
