"""Compares two versions of some files by meaning: comments, layout and moves do not count."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import dropwhile
from typing import Literal, NamedTuple

from msgspec.structs import replace

from specparse.ir.summary import GLOBAL_KINDS
from specparse.links.sets import group
from specparse.project.scan import FileRecords, scan_file
from specparse.source.diagnostics import SpecError
from specparse.source.files import SourceFile
from specparse.source.reading import decode_source
from specparse.syntax.lexer import spellings
from specparse.syntax.outline import outline

How = Literal["added", "changed", "removed"]
Files = Mapping[str, bytes]


class Change(NamedTuple):
    """Of the declarations with one name. The place is the new one, unless it was removed."""

    name: str
    kind: str
    how: How
    file: str
    line: int
    names: frozenset[str]
    """Its own name and its enumeration labels, before and after."""
    body_only: bool
    """Whether it is a function whose signature is as it was."""
    ran_at_start: bool
    """Whether it was a global whose initialiser may have called a function."""


class _Version(NamedTuple):
    kind: str
    names: tuple[str, ...]
    file: str
    line: int
    header: tuple[str, ...]
    body: tuple[str, ...]


def changed_declarations(old: Files, new: Files) -> list[Change]:
    before, after = (group(_versions(files)) for files in (old, new))
    changes = []
    for name in sorted(before.keys() | after.keys()):
        was, now = before.get(name, []), after.get(name, [])
        gone, come = _unmatched(was, now), _unmatched(now, was)
        if gone or come:
            how: How = "changed" if was and now else "added" if now else "removed"
            shown = (come or now or gone)[0]
            names = frozenset(label for version in gone + come for label in version.names)
            same_headers = Counter(v.header for v in was) == Counter(v.header for v in now)
            body_only = same_headers and shown.kind == "function"
            place, ran = (shown.file, shown.line), any(map(_may_call_at_start, gone))
            changes.append(Change(name, shown.kind, how, *place, names, body_only, ran))
    return changes


def changed_contracts(old: Files, new: Files) -> dict[str, How]:
    before, after = _wordings(old), _wordings(new)
    return {
        id: "added" if id not in before else "changed" if id in after else "removed"
        for id in sorted(before.keys() | after.keys())
        if before.get(id) != after.get(id)
    }


def changed_tests(old: Files, new: Files) -> dict[str, How]:
    """The tests that are new, or whose code or record differs."""
    before, after = dict(_test_versions(old)), dict(_test_versions(new))
    differing = (id for id in after if before.get(id) != after[id])
    return {id: "changed" if id in before else "added" for id in differing}


def _may_call_at_start(version: _Version) -> bool:
    initialiser = dropwhile(lambda word: word != "=", version.header)
    return version.kind in GLOBAL_KINDS and "(" in initialiser


def _unmatched(versions: list[_Version], others: list[_Version]) -> list[_Version]:
    mine, theirs = (Counter((v.header, v.body) for v in side) for side in (versions, others))
    return [v for v in versions if mine[v.header, v.body] > theirs[v.header, v.body]]


def _versions(files: Files) -> Iterator[tuple[str, _Version]]:
    for source in _sources(files):
        for found in outline(source):
            kind = "function" if found.kind in ("func", "accessor") else found.kind
            # An accessor's body says whether its getter is readonly, so it is all signature.
            split = found.body_start if found.kind == "func" else found.end
            header = tuple(spellings(source.text, found.start, split))
            body = tuple(spellings(source.text, split, found.end))
            line = source.line_of(found.start)
            for name in found.names if kind == "var" else found.names[:1]:
                yield name, _Version(kind, found.names, source.path, line, header, body)


def _wordings(files: Files) -> dict[str, object]:
    wordings: dict[str, object] = {}
    for records in _records(files):
        for contract in records.contracts:
            attributes = contract.kind, contract.level, contract.layer, contract.status
            wordings[contract.id] = attributes, contract.text.split()
        if records.instruction:
            wordings[records.instruction.contract] = records.instruction.digest
    return wordings


def _test_versions(files: Files) -> Iterator[tuple[str, object]]:
    for source in _sources(files):
        if test := scan_file(source.path, files[source.path]).test:
            code = spellings(source.text, 0, len(source.text))
            yield test.id, (replace(test, file="", line=0), code)


def _records(files: Files) -> Iterator[FileRecords]:
    return (scan_file(file, data) for file, data in files.items())


def _sources(files: Files) -> Iterator[SourceFile]:
    for file, data in files.items():
        try:
            yield decode_source(file, data)
        except SpecError:
            continue  # An old file that was not text declared nothing.
