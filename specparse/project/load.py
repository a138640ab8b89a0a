"""Load a project: find its files, read their records, and put its units in order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from specparse.project.codes import DUPLICATE_ID, MISSING_GENERATED, RECORD_FIELDS, adjusted
from specparse.project.discover import Discovery, Location, discover, locate, relative
from specparse.project.gather import TestFiles, gather_tests
from specparse.project.generated import generated_nodes
from specparse.project.model import Contract, GeneratedNode, Project, State, TestCase, Unit
from specparse.project.order import order_nodes
from specparse.project.scan import FileRecords, scan_file, scan_loose_file
from specparse.project.settings import Overrides, Settings, anchored
from specparse.project.store import Store
from specparse.source.diagnostics import Diagnostic, SpecError, UsageError
from specparse.source.reading import UNREADABLE
from specparse.syntax.records_ast import MAY_CACHE_GRAMMAR

Scanned = dict[str, FileRecords]


class Loading(NamedTuple):
    """Tests outnumber sources, and work on the model need not wait for them."""

    model: Project
    """The project without its tests."""
    finish: Callable[[], Project]


def start_loading(
    paths: Sequence[Path], overrides: Overrides, store: Store, tests: bool
) -> Loading:
    """Load a project folder, or loose files. Without `tests`, test folders are not even listed.

    Faults in its files, configuration included, are in the result. Only a bad path raises.
    """
    MAY_CACHE_GRAMMAR.set(store.enabled)
    location = locate(paths, store)
    try:
        found = discover(location, overrides, store)
        sources, among_sources = _scan(found, store, tests)
        model = _model(found, sources, store, tests)
    except SpecError as error:
        failed = _failed(location, error)
        return Loading(failed, lambda: failed)

    def finish() -> Project:
        try:
            return _with_tests(model, _read_tests(found, among_sources, store)) if tests else model
        except SpecError as error:
            return _failed(location, error)

    return Loading(model, finish)


def _failed(location: Location, error: SpecError) -> Project:
    root, loose = location.root, bool(location.loose_files)
    settings = anchored(Settings(), root)
    return Project(
        root, root.name, settings, loose, (), diagnostics=error.diagnostics, complete=False
    )


def _model(found: Discovery, sources: Scanned, store: Store, tests: bool) -> Project:
    root, settings = found.root, found.settings
    patches = _existing(settings.patch, root)
    # Test support is often generated, and work on the model alone need not wait for it.
    support = _existing(settings.test_support, root) if tests else ()
    generated, faults = generated_nodes(
        root, settings, () if found.loose else _units(sources.values())
    )
    if found.loose:
        files = [*sources, *(node.file for node in generated)]
    else:
        for node in generated:
            sources.pop(node.file, None)
        files = _order_files(sources, generated, store, faults)
        faults += _faults_across_files(sources, store)
    missing = {node.file for node in generated if not (root / node.file).is_file()}
    ordered = [sources[file] for file in files if file in sources]
    project = Project(
        root=root,
        name=settings.name,
        settings=settings,
        loose=found.loose,
        files=tuple(file for file in files if file not in missing),
        patches=patches,
        test_support=support,
        units=tuple(_units(ordered)),
        contracts=tuple(contract for scan in ordered for contract in scan.contracts),
        instructions=tuple(scan.instruction for scan in ordered if scan.instruction),
        states=tuple(state for scan in ordered for state in scan.states),
        regions=tuple(region for scan in ordered for region in scan.regions),
        generated=tuple(generated),
        suppressions={f: scan.suppressions for f, scan in sources.items() if scan.suppressions},
        complete=not missing and all(scan.readable for scan in ordered),
    )
    faults += [fault for scan in sources.values() for fault in scan.diagnostics]
    return _with_faults(project, faults)


def _with_tests(model: Project, found: TestFiles) -> Project:
    suppressions = {**model.suppressions, **found.suppressions}
    project = replace(model, test_files=found.files, tests=found.tests, suppressions=suppressions)
    duplicates = () if model.loose else _duplicates(found.tests)
    return _with_faults(project, [*duplicates, *found.diagnostics])


def _with_faults(project: Project, faults: list[Diagnostic]) -> Project:
    # With one of these there is no whole program, so they cannot be turned off.
    fatal = [fault for fault in faults if fault.code in (UNREADABLE.code, MISSING_GENERATED.code)]
    others = adjusted(
        set(faults) - set(fatal), project.settings.lint.severity, project.suppressions
    )
    kept = [*project.diagnostics, *project.remarks, *fatal, *others]
    kept.sort(key=lambda fault: (fault.file, fault.line, fault))
    return replace(
        project,
        diagnostics=tuple(fault for fault in kept if fault.code != RECORD_FIELDS.code),
        remarks=tuple(fault for fault in kept if fault.code == RECORD_FIELDS.code),
    )


def _existing(files: Sequence[Path], root: Path) -> tuple[str, ...]:
    for file in files:
        if not file.is_file():
            raise UsageError(f"{file} is not a file")
    return tuple(relative(file, root) for file in files)


def _scan(found: Discovery, store: Store, tests: bool) -> tuple[Scanned, Scanned]:
    """The records of the model's files, and of the tests that lie among them."""
    scanner = scan_loose_file if found.loose else scan_file
    files = _without_extras(found, found.sources)
    scans = dict(zip(files, store.scan(found.root, files, scanner), strict=True))
    if found.loose and not tests:
        return scans, {}
    sources = {file: scan for file, scan in scans.items() if not scan.is_test}
    return sources, {file: scan for file, scan in scans.items() if scan.is_test}


def _read_tests(found: Discovery, among_sources: Scanned, store: Store) -> TestFiles:
    apart = _without_extras(found, found.list_tests())
    folded = store.fold(found.root, apart, scan_file, gather_tests)
    return folded.joined(gather_tests(among_sources))


def _without_extras(found: Discovery, files: list[str]) -> list[str]:
    """Leaves out those that a setting gives another role."""
    settings = found.settings
    generated = (node.file for node in settings.generated.values())
    named = (*settings.patch, *settings.test_support, *generated)
    extras = {relative(file, found.root) for file in named}
    return [file for file in files if file not in extras]


def _units(scans: Iterable[FileRecords]) -> list[Unit]:
    return [scan.unit for scan in scans if scan.unit]


def _order_files(
    sources: Scanned, generated: list[GeneratedNode], store: Store, faults: list[Diagnostic]
) -> list[str]:
    """Files in dependency order. Those that are not in the graph come first."""
    units: dict[str, Unit] = {}
    for unit in _units(sources.values()):
        units.setdefault(unit.id, unit)
    nodes: list[Unit | GeneratedNode] = [*units.values(), *generated]
    file_of = {node.id: node.file for node in nodes}
    ids, graph_faults = order_nodes(units, [node.id for node in generated], "unit", store)
    # A file that cannot be read may well hold the unit that seems to be unknown.
    if all(scan.readable for scan in sources.values()):
        faults += graph_faults
    in_graph = dict.fromkeys(file_of[id] for id in ids)
    return [*(file for file in sources if file not in in_graph), *in_graph]


def _faults_across_files(sources: Scanned, store: Store) -> Iterator[Diagnostic]:
    contracts = [contract for scan in sources.values() for contract in scan.contracts]
    states = [state for scan in sources.values() for state in scan.states]
    yield from _duplicates(_units(sources.values()))
    yield from _duplicates([*contracts, *states])
    yield from order_nodes({state.id: state for state in states}, (), "state", store)[1]


def _duplicates(items: Sequence[Unit | Contract | State | TestCase]) -> Iterator[Diagnostic]:
    """Report every holder of a shared ID, since nothing says which is the copy."""
    if len({item.id for item in items}) == len(items):
        return
    holders: dict[str, list[Unit | Contract | State | TestCase]] = {}
    for item in items:
        holders.setdefault(item.id, []).append(item)
    for id, group in holders.items():
        for item in group if len(group) > 1 else ():
            other = group[item is group[0]]
            help = f"it is also at {other.file}:{other.line}"
            yield DUPLICATE_ID.on_line(item.file, item.line, f"duplicate ID `{id}`", help)
