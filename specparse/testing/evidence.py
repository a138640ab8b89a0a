"""Test results and coverage as recorded facts, and the versioned file that holds them.

A file holds runs. A run says which version of each declaration it saw, and has one NDF evidence
record for each test. A record's coverage is two sets, packed as bits over the run's tables.
"""

import base64
import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import starmap
from pathlib import Path
from typing import Any, NamedTuple

from specparse import __version__
from specparse.ir.marks import branch_mark, read_mark
from specparse.links.documents import format_document, read_document
from specparse.testing.fingerprints import Fingerprints
from specparse.testing.outcome import Outcome, Result

FORMAT = 1
NDF_FORMAT_VERSION = "0.2"

Branch = tuple[str, int]
"""A function's symbol, and the number of a branch in it."""


class Provenance(NamedTuple):
    """When and how a run was made. `timestamp` is UTC, in ISO 8601."""

    command: str
    source_revision: str
    timestamp: str
    tool_version: str = __version__


class Record(NamedTuple):
    """One test's evidence. Bit `i` of `functions` or `branches` is entry `i` of the run's table."""

    id: str
    result: Result
    message: str
    clauses: tuple[str, ...]
    fingerprint: str
    functions: int
    branches: int
    provenance: Provenance


class Run(NamedTuple):
    declarations: Mapping[str, str]
    """The fingerprint of each symbol."""
    support: str
    """The fingerprint of the test support; empty if there was none."""
    functions: Sequence[str]
    branches: Sequence[Branch]
    records: Sequence[Record]


def record_run(outcomes: Sequence[Outcome], current: Fingerprints, provenance: Provenance) -> Run:
    """Keep what the tests saw of the model; their own functions and the library's are dropped."""
    marks = set[str]().union(*(seen.covered for seen in outcomes))
    functions = sorted(marks & current.declarations.keys())
    branches = sorted(
        (symbol, number)
        for symbol, number in map(read_mark, marks)
        if number is not None and symbol in current.declarations
    )
    places = {mark: n for n, mark in enumerate([*functions, *starmap(branch_mark, branches)])}

    def record(seen: Outcome) -> Record:
        bits = _to_bits(seen.covered, places)
        entered, taken = bits & ((1 << len(functions)) - 1), bits >> len(functions)
        test, fingerprint = seen.test, current.tests[seen.test.id].fingerprint
        verdict = seen.result, seen.message
        return Record(test.id, *verdict, test.requirements, fingerprint, entered, taken, provenance)

    records = list(map(record, sorted(outcomes, key=lambda seen: seen.test.id)))
    return Run(current.declarations, current.support, functions, branches, records)


def merge(runs: Iterable[Run], tests: Collection[str] | None = None) -> list[Run]:
    """Keep the newest record of each test; of two as new, the later. `tests` drops all others."""
    runs = list(runs)
    records = (record for run in runs for record in run.records)
    newest = {r.id: r for r in sorted(records, key=lambda r: r.provenance.timestamp)}
    merged = []
    for run in runs:
        kept = [r for r in run.records if newest[r.id] is r and (tests is None or r.id in tests)]
        if kept:
            merged.append(run._replace(records=kept))
    return merged


def read_evidence(path: Path) -> list[Run]:
    remedy = "move it away and run `specparse test --coverage`, or name another with --evidence"
    return read_document(path, "an evidence file", FORMAT, _read_runs, remedy)


def format_evidence(runs: Sequence[Run]) -> str:
    records = [_record_json(r, index) for index, run in enumerate(runs) for r in run.records]
    records.sort(key=lambda record: record["id"])
    tables = [{k: v for k, v in run._asdict().items() if k != "records"} for run in runs]
    return format_document(FORMAT, {"records": records, "runs": tables})


def _record_json(record: Record, run: int) -> dict[str, Any]:
    return {
        "format_version": NDF_FORMAT_VERSION,
        "id": record.id,
        "result": record.result,
        **record.provenance._asdict(),
        "links": [{"clause": clause, "type": "evidenced-by"} for clause in record.clauses],
        "message": record.message,
        "fingerprint": record.fingerprint,
        "coverage": {
            "run": run,
            "functions": _pack(record.functions),
            "branches": _pack(record.branches),
        },
    }


def _read_runs(document: Any) -> list[Run]:
    records: list[list[Record]] = [[] for _ in document["runs"]]
    for entry in document["records"]:
        records[entry["coverage"]["run"]].append(_read_record(entry, document["runs"]))
    return [_read_run(*pair) for pair in zip(document["runs"], records, strict=True)]


def _read_record(entry: Any, runs: Any) -> Record:
    coverage = entry["coverage"]
    run = runs[coverage["run"]]
    if entry["result"] not in ("pass", "fail", "error"):
        raise ValueError("unknown result")
    return Record(
        str(entry["id"]),
        entry["result"],
        str(entry["message"]),
        tuple(str(link["clause"]) for link in entry["links"]),
        str(entry["fingerprint"]),
        _unpack(coverage["functions"], len(run["functions"])),
        _unpack(coverage["branches"], len(run["branches"])),
        Provenance(*(str(entry[field]) for field in Provenance._fields)),
    )


def _read_run(entry: Any, records: list[Record]) -> Run:
    functions = [str(symbol) for symbol in entry["functions"]]
    branches = [(str(symbol), int(number)) for symbol, number in entry["branches"]]
    return Run(dict(entry["declarations"]), str(entry["support"]), functions, branches, records)


def _to_bits(marks: Iterable[str], places: Mapping[str, int]) -> int:
    packed = bytearray(len(places) // 8 + 1)
    for index in map(places.get, marks):
        if index is not None:
            packed[index >> 3] |= 1 << (index & 7)
    return int.from_bytes(packed, "little")


def _pack(bits: int) -> str:
    data = bits.to_bytes(bits.bit_length() // 8 + 1, "little")
    return base64.b64encode(zlib.compress(data)).decode()


def _unpack(text: str, count: int) -> int:
    inflater = zlib.decompressobj()
    try:
        bits = int.from_bytes(inflater.decompress(base64.b64decode(text), count // 8 + 2), "little")
    except zlib.error as error:
        raise ValueError("the set is not compressed data") from error
    if not inflater.eof or bits >> count:
        raise ValueError("the set does not fit its table")
    return bits
