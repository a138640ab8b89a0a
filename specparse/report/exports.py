"""The contract matrix as JSON, Markdown, CSV and OpenFastTrace's SpecObject XML."""

import csv
import io
from collections.abc import Callable, Iterable, Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from specparse.ir.summary import Summary
from specparse.links.documents import format_document
from specparse.project.model import Contract, TestCase
from specparse.report.artifacts import Outputs
from specparse.report.coverage import Tally
from specparse.report.matrix import MEANINGS, Matrix, Row
from specparse.report.text import listed, markdown, markdown_table, one_line, printable

_CONTRACT_FIELDS = ("id", "kind", "level", "layer", "status", "unit", "file", "line", "text")
_OFT_STATUS = {"accepted": "approved", "draft": "draft", "rejected": "rejected"}


def as_json(matrix: Matrix, outputs: Outputs) -> str:
    declarations = matrix.links.declarations.values()
    fields = {
        "project": matrix.project.name,
        "verdicts": matrix.counts,
        "contracts": [_contract_json(matrix, outputs, row) for row in matrix.rows],
        "declarations": [_declaration_json(matrix, outputs, found) for found in declarations],
        "tests": [_test_json(matrix, test) for test in matrix.project.tests],
    }
    return format_document(1, fields)


def as_markdown(matrix: Matrix, outputs: Outputs) -> str:
    counts = [(verdict, n, MEANINGS[verdict]) for verdict, n in matrix.counts.items() if n]
    header = ("Contract", "Verdict", "Text", "Code", "Verilog", "Tests", "Branches taken")
    rows = (
        (
            row.contract.id,
            row.verdict,
            row.contract.text,
            listed([found.symbol for found, _ in row.code], 10),
            listed([path for path in outputs.paths(row.declarations) if path.endswith(".v")], 10),
            listed([f"{test.id} ({outcome.state})" for test, outcome in row.tests], 10),
            f"{row.tally.branches_taken}/{row.tally.branches}" if matrix.results else "",
        )
        for row in matrix.rows
    )
    lines = [f"# Traceability of {markdown(matrix.project.name)}", ""]
    lines += [*markdown_table(("Verdict", "Contracts", "Meaning"), counts), ""]
    return "\n".join([*lines, *markdown_table(header, rows), ""])


def as_csv(matrix: Matrix, outputs: Outputs) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    links = ("verdict", "owns", "serves", "artifacts", "tests", "tests_passed")
    writer.writerow((*_CONTRACT_FIELDS, *links, *Tally._fields))
    for row in matrix.rows:
        cells = (
            *(getattr(row.contract, field) for field in _CONTRACT_FIELDS),
            row.verdict,
            " ".join(found.symbol for found, link in row.code if link == "owns"),
            " ".join(found.symbol for found, link in row.code if link == "serves"),
            " ".join(outputs.paths(row.declarations)),
            " ".join(test.id for test, _ in row.tests),
            row.passed,
            *(row.tally if matrix.results else [""] * len(row.tally)),
        )
        writer.writerow(_csv_cell(str(cell)) for cell in cells)
    return text.getvalue()


def as_oft(matrix: Matrix, outputs: Outputs) -> str:
    """A contract is a `req` that needs an `impl` and a `test`. A failing test covers nothing."""
    document = Element("specdocument")
    contracts, code, tests = (
        SubElement(document, "specobjects", doctype=kind) for kind in ("req", "impl", "test")
    )
    for contract in matrix.project.contracts:
        status = _OFT_STATUS.get(contract.status, "proposed")
        item = _oft_item(contracts, contract.id, contract, contract.text, status)
        _add(SubElement(item, "needscoverage"), ("needsobj", "impl"), ("needsobj", "test"))
    for symbol, found in matrix.links.declarations.items():
        if links := matrix.links.origin(symbol).contracts:
            item = _oft_item(code, symbol, found, " ".join(outputs.paths([found])))
            _oft_covers(item, (link.id for link in links))
    for test in matrix.project.tests:
        if test.requirements and matrix.results.outcome(test.id).state not in ("fail", "error"):
            _oft_covers(_oft_item(tests, test.id, test, test.summary), test.requirements)
    indent(document)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{printable(tostring(document, "unicode"))}\n'


EXPORTS: Mapping[str, Callable[[Matrix, Outputs], str]] = {
    "json": as_json,
    "markdown": as_markdown,
    "csv": as_csv,
    "oft": as_oft,
}


def _contract_json(matrix: Matrix, outputs: Outputs, row: Row) -> dict[str, Any]:
    cites = [{"id": test.id, "link": "cites", "result": found.state} for test, found in row.tests]
    return {
        **{field: getattr(row.contract, field) for field in _CONTRACT_FIELDS},
        "references": sorted({id for id, _ in row.contract.references}),
        "verdict": row.verdict,
        "coverage": row.tally._asdict() if matrix.results else None,
        "code": [{"symbol": found.symbol, "link": link} for found, link in row.code],
        "artifacts": outputs.paths(row.declarations),
        "tests": cites,
        "exercised_by": matrix.exercising(row.contract.id),
    }


def _declaration_json(matrix: Matrix, outputs: Outputs, found: Summary) -> dict[str, Any]:
    origin = matrix.links.origin(found.symbol)
    coverage = None
    if matrix.results and found.kind == "function":
        tests, branches, missed = matrix.coverage(found.symbol)
        sites = [{"line": site.line, "branch": site.label} for site in missed]
        coverage = {"tests": tests, "branches": branches, "missed": sites}
    return {
        "symbol": found.symbol,
        "kind": found.kind,
        "unit": origin.unit,
        "file": found.file,
        "line": found.line,
        "contracts": [link._asdict() for link in origin.contracts],
        "artifacts": outputs.paths([found]),
        "coverage": coverage,
    }


def _test_json(matrix: Matrix, test: TestCase) -> dict[str, Any]:
    outcome = matrix.results.outcome(test.id)
    return {
        "id": test.id,
        "file": test.file,
        "summary": test.summary,
        "cites": test.requirements,
        "result": outcome.state,
        "detail": outcome.detail,
    }


def _csv_cell(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    text = printable(one_line(text))
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _oft_item(
    parent: Element,
    id: str,
    place: Contract | Summary | TestCase,
    description: str,
    status: str = "approved",
) -> Element:
    item = SubElement(parent, "specobject")
    _add(item, ("id", id), ("status", status), ("version", "1"))
    _add(item, ("sourcefile", place.file), ("sourceline", str(place.line)))
    _add(item, ("description", description))
    return item


def _oft_covers(item: Element, contracts: Iterable[str]) -> None:
    coverage = SubElement(item, "providescoverage")
    for id in contracts:
        _add(SubElement(coverage, "provcov"), ("linksto", f"req:{id}"), ("dstversion", "1"))


def _add(parent: Element, *children: tuple[str, str]) -> None:
    for tag, text in children:
        SubElement(parent, tag).text = text
