"""Saves test results as evidence, and joins saved evidence with a workspace's links."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from specparse.driver.analysis import Place, check_declaration, for_each_declaration
from specparse.driver.ledger import Passage
from specparse.driver.output import locked, write_file
from specparse.driver.workspace import Workspace
from specparse.links.sets import group
from specparse.report.coverage import Site
from specparse.report.impact.history import head_commit
from specparse.report.matrix import Matrix
from specparse.report.results import Results
from specparse.report.rollup import roll_up
from specparse.testing.evidence import (
    Provenance,
    Run,
    format_evidence,
    merge,
    read_evidence,
    record_run,
)
from specparse.testing.fingerprints import Fingerprints, take_fingerprints
from specparse.testing.outcome import Outcome

Sites = dict[str, tuple[Site, ...]]


def save_evidence(workspace: Workspace, outcomes: Sequence[Outcome], command: str) -> Path:
    """Adds to the first evidence file. The records of other tests that still exist are kept."""
    path = workspace.project.settings.evidence[0]
    current = _fingerprints(workspace)
    declarations = workspace.links().declarations.values()
    overloads = group(
        (found.name, found.symbol)
        for found in declarations
        if found.name not in current.declarations
    )
    outcomes = [_with_overloads(seen, overloads) for seen in outcomes]
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    run = record_run(
        outcomes, current, Provenance(command, head_commit(workspace.project.root), now)
    )
    with locked(path.parent):
        earlier = earlier_runs(workspace)
        recorded = {record.id for old in earlier for record in old.records}
        # Loose files cannot tell which of a project's tests still exist.
        existing = recorded if workspace.project.loose else current.tests.keys()
        others = existing - {record.id for record in run.records}
        write_file(path, format_evidence([*merge(earlier, others), *merge([run])]))
    return path


def earlier_runs(workspace: Workspace) -> Sequence[Run]:
    """What `save_evidence` would add to. Raises `UsageError` if the file is something else."""
    path = workspace.project.settings.evidence[0]
    return read_evidence(path) if _has_content(path) else []


def load_results(workspace: Workspace) -> Results:
    """All the evidence files, merged. The model must be sound."""
    paths = filter(_has_content, workspace.project.settings.evidence)
    runs = [run for path in paths for run in read_evidence(path)]
    return Results(runs, lambda: _fingerprints(workspace))


def missing_evidence(workspace: Workspace) -> list[Path]:
    return [path for path in workspace.project.settings.evidence if not _has_content(path)]


def load_matrix(workspace: Workspace) -> Matrix:
    """Each contract with its code, its tests, their results and their coverage."""
    workspace.require_sound()
    results = load_results(workspace)
    return Matrix(workspace.links(), results, _branch_sites(workspace) if results else {})


def coverage_summary(workspace: Workspace) -> str:
    return roll_up(load_matrix(workspace))


def _with_overloads(seen: Outcome, overloads: Mapping[str, list[str]]) -> Outcome:
    """A function that ran at compile time is known only by name, so any overload may be the one."""
    named = [symbol for name in overloads.keys() & seen.covered for symbol in overloads[name]]
    return seen._replace(covered=(*seen.covered, *named)) if named else seen


def _has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _fingerprints(workspace: Workspace) -> Fingerprints:
    return take_fingerprints(workspace.links(), workspace.analysis().evaluated, workspace.cache)


def _branch_sites(workspace: Workspace) -> Sites:
    """Taken from the source as it is now, so that moved lines do not misplace coverage."""

    def find(place: Place) -> tuple[Sites, tuple[Passage, ...]]:
        from specparse.report.branch_sites import branch_sites

        summaries = check_declaration(workspace, place)[1]
        symbols = (s.symbol for s in summaries if s.kind == "function" and not s.replaced)
        sites = {s: branch_sites(workspace.specification().function(s)) for s in symbols}
        return sites, (workspace.passage(place),)

    found = for_each_declaration(workspace, workspace.ledger("branches"), "Finding branches", find)
    return {symbol: sites for part in found.values() for symbol, sites in part.items()}
