"""Type-checks every declaration of the model: in parallel, and only those that an edit touched."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from specparse.driver.ledger import Ledger, Passage
from specparse.driver.parallel import beside, parallel_map
from specparse.ir.summary import Summary
from specparse.source.diagnostics import Diagnostic

if TYPE_CHECKING:
    from specparse.driver.workspace import Workspace
    from specparse.syntax.outline import Declaration

Value = TypeVar("Value")

Place = tuple[str, int]
"""A file, and the position of a declaration among those of the file."""
Verdict = tuple[Sequence[Diagnostic], Sequence[Summary]]
Chore = Callable[[], object]
"""Other work, for this process to do if one core is enough for the declarations."""

# Characters of source that go to a worker at a time. Less than one batch is not worth a fork.
_BATCH_SIZE = 60_000


class Analysis(NamedTuple):
    diagnostics: tuple[Diagnostic, ...] = ()
    summaries: tuple[Summary, ...] = ()
    evaluated: frozenset[str] = frozenset()
    """The ASL names of the functions that ran at compile time."""


def errors_in(diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
    return [found for found in diagnostics if found.severity == "error"]


def analyse(
    workspace: Workspace, known: Mapping[Place, Verdict], meanwhile: Chore | None
) -> Analysis:
    """`known` holds verdicts that other work has reached already."""

    def check(place: Place) -> tuple[Verdict, tuple[Passage, ...] | None]:
        verdict = known.get(place) or check_declaration(workspace, place)
        return verdict, None if errors_in(verdict[0]) else (workspace.passage(place),)

    ledger: Ledger[Place, Verdict] = workspace.ledger("verdicts")
    verdicts = for_each_declaration(
        workspace, ledger, "Checking", check, 1 if known else 0, meanwhile
    )
    diagnostics = [found for verdict in verdicts.values() for found in verdict[0]]
    summaries = tuple(summary for verdict in verdicts.values() for summary in verdict[1])
    diagnostics += _check_settings(workspace)
    return Analysis(tuple(dict.fromkeys(diagnostics)), summaries, frozenset(workspace.evaluated))


def check_declaration(workspace: Workspace, place: Place) -> Verdict:
    """A plain tuple, so that loading it from the cache does not import the checker."""
    source = workspace.tree.source(place[0])
    checked = workspace.specification().check(source, workspace.declaration(place))
    return checked.diagnostics, checked.summaries


def for_each_declaration(
    workspace: Workspace,
    ledger: Ledger[Place, Value],
    task: str,
    work: Callable[[Place], tuple[Value, tuple[Passage, ...] | None]],
    jobs: int = 0,
    meanwhile: Chore | None = None,
) -> dict[Place, Value]:
    """The ledger's value for each declaration, with `work` supplying those that it lacks.

    `work` also gives the passages that its value was made from, or `None` to keep it from the
    cache: an error's message may depend on anything, such as a name that it suggests.
    """

    def work_on(
        batch: list[Place],
    ) -> tuple[list[tuple[Value, tuple[Passage, ...] | None]], set[str]]:
        return [work(place) for place in batch], workspace.specification().evaluated

    places = workspace.places()
    values = {place: value for place in places if (value := ledger.get(place)) is not None}
    batches = list(_batches({p: workspace.declaration(p) for p in places if p not in values}))
    if batches:
        if meanwhile and len(batches) == 1:
            finished = [beside(partial(work_on, batches[0]), meanwhile)]
        else:
            workspace.specification()  # Built before the fork, so that workers share it.
            with workspace.progress(task, len(places) - len(values)) as advance:
                finished = parallel_map(work_on, batches, jobs, lambda batch: advance(len(batch)))
        for batch, (results, evaluated) in zip(batches, finished, strict=True):
            workspace.evaluated |= evaluated
            for place, (value, passages) in zip(batch, results, strict=True):
                values[place] = value
                if passages is not None:
                    ledger.put(place, value, passages)
        values = {place: values[place] for place in places}
    workspace.evaluated |= ledger.evaluated
    ledger.save(workspace.evaluated)
    return values


def _batches(declarations: Mapping[Place, Declaration]) -> Iterator[list[Place]]:
    """Neighbours share a batch, as they share callees. Huge declarations go first, and alone."""
    sizes = {place: found.end - found.start for place, found in declarations.items()}
    batch: list[Place] = []
    total = 0
    for place in sorted(sizes, key=lambda place: -(sizes[place] // _BATCH_SIZE)):
        batch.append(place)
        total += sizes[place]
        if total >= _BATCH_SIZE:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _check_settings(workspace: Workspace) -> Sequence[Diagnostic]:
    if not workspace.model.settings.set:
        return ()
    return workspace.memo("settings", lambda: tuple(workspace.specification().check_settings()))
