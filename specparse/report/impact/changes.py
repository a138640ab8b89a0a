"""Finds everything in a project that differs from a git revision."""

import tomllib
from collections.abc import Collection, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from specparse.project.model import Project
from specparse.project.patterns import find_files
from specparse.project.scan import scan_file
from specparse.project.settings import CONFIG_FILE, NDF_FILE
from specparse.report.impact.differences import (
    Change,
    How,
    changed_contracts,
    changed_declarations,
    changed_tests,
)
from specparse.report.impact.history import Revision
from specparse.source.diagnostics import UsageError
from specparse.source.reading import read_bytes

_KEYS_OF_MEANING = ("sources", "tests", "generated", "test-support", "patch", "set")


class Changes(NamedTuple):
    model: Sequence[Change]
    support: Sequence[Change]
    contracts: Mapping[str, How]
    """Those whose text differs."""
    tests: Mapping[str, How]
    unseen: Sequence[str]
    """Model and support files that git has no old copy of."""
    regenerated: Sequence[str]
    """Those of `unseen` that are likely to differ, as what they are generated from does."""
    configuration: str
    """The settings file, if it now chooses other sources or values."""


def find_changes(project: Project, revision: Revision) -> Changes:
    model, support = (*project.files, *project.patches), project.test_support
    unseen = revision.unseen([*model, *support])
    if unseen.issuperset(model):
        raise UsageError("git ignores every source file, so there is nothing to compare with")
    deleted = [] if project.loose else revision.deleted()
    gone = revision.read(file for file in deleted if file.endswith(".asl"))

    def versions(files: Iterable[str]) -> tuple[dict[str, bytes], dict[str, bytes]]:
        new = _edited(project, revision, (file for file in files if file not in unseen))
        return revision.read(new), new

    old_model, new_model = versions(model)
    old_tests, new_tests = versions(project.test_files)
    # A file may have crossed between the model and the tests, so its old record decides.
    old = {**old_model, **old_tests, **gone}
    old_model = {file: data for file, data in old.items() if _was_source(project, file, data)}
    contracts = changed_contracts(old_model, new_model)
    return Changes(
        changed_declarations(old_model, new_model),
        changed_declarations(*versions(support)),
        contracts,
        changed_tests(old, new_tests),
        sorted(unseen),
        sorted(unseen & _regenerated(project, revision, contracts, deleted)),
        _changed_configuration(project, revision),
    )


def _edited(project: Project, revision: Revision, files: Iterable[str]) -> dict[str, bytes]:
    content = ((file, read_bytes(project.root, file)) for file in files)
    return {file: data for file, data in content if revision.differs(file, data)}


def _was_source(project: Project, file: str, data: bytes) -> bool:
    records = scan_file(file, data)
    if records.is_test or records.unit or not project.units:
        return not records.is_test
    folder = file.partition("/")[0]
    return any(source.partition("/")[0] == folder for source in project.files + project.patches)


def _regenerated(
    project: Project, revision: Revision, contracts: Mapping[str, How], deleted: Collection[str]
) -> set[str]:
    """A node that lists no inputs is taken to be made from the instruction records."""
    instructions = {instruction.contract for instruction in project.instructions}
    files = set()
    for node in project.generated:
        source = project.settings.generated.get(node.id.partition(":")[2])
        if source and source.inputs:
            inputs = find_files(project.root, source.inputs, suffix="")
            differs = bool(_edited(project, revision, set(inputs) - revision.unseen(inputs)))
            differs |= any(_may_match(file, source.inputs) for file in deleted)
        else:
            differs = any(
                id in instructions or (how == "removed" and id.startswith("PTO-INST-"))
                for id, how in contracts.items()
            )
        if differs:
            files |= {node.file, *project.test_support}
    return files


def _may_match(file: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(file, pattern.replace("**/", "*") + "*") for pattern in patterns)


def _changed_configuration(project: Project, revision: Revision) -> str:
    files = () if project.loose else (CONFIG_FILE, NDF_FILE)
    old = revision.read(files)
    for file in files:
        new = read_bytes(project.root, file) if (project.root / file).is_file() else b""
        if _meaning(file, old.get(file, b"")) != _meaning(file, new):
            return file
    return ""


def _meaning(file: str, data: bytes) -> object:
    text = data.decode("utf-8-sig", errors="replace")
    if file == NDF_FILE:
        return text.split()
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return text
    return [table.get(key) for key in _KEYS_OF_MEANING]
