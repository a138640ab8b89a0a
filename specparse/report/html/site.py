"""Builds the pages: an overview with the matrix, and one for each contract, unit and module."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

from markupsafe import Markup

from specparse.ir.summary import Summary
from specparse.links.link import Link, LinkKind
from specparse.links.sets import group
from specparse.report.artifacts import Outputs, SourceOf
from specparse.report.coverage import Tally
from specparse.report.html import neighbourhood
from specparse.report.html.listings import Listings
from specparse.report.html.pages import Pages
from specparse.report.matrix import MEANINGS, VERDICTS, Matrix, Row
from specparse.report.text import counted, printable
from specparse.source.templates import environment

INDEX = "index.html"

_ASSETS = ("report.css", "report.js")
# Shared code can serve hundreds of contracts, so each page shows only so much and links the rest.
_SERVING_LINES = 150
_SERVING_LISTINGS = 4
_MAX_EXERCISING = 30
_REFERENCE = re.compile(r"\[\[([^\[\]\s]+)\]\]")


class UnitEntry(NamedTuple):
    name: str
    file: str
    rows: Sequence[Row]
    declarations: Sequence[Summary]
    untraced: int
    tally: Tally


def render_site(matrix: Matrix, outputs: Outputs, source_of: SourceOf) -> dict[str, str]:
    """The text of each file of the report, by its path."""
    return dict(_Site(matrix, outputs, source_of).files())


class _Site:
    def __init__(self, matrix: Matrix, outputs: Outputs, source_of: SourceOf) -> None:
        self._matrix = matrix
        self._pages = Pages(matrix.project)
        self._listings = Listings(matrix, outputs, source_of)
        self._neighbourhoods = neighbourhood.Neighbourhoods(matrix.links, self._pages)
        self._modules = {a.path: a for a in outputs.artifacts if a.kind == "verilog"}
        self._contracts = {row.contract.id for row in matrix.rows}
        self._shown: dict[str, Markup] = {}
        self._code_rows: dict[object, str] = {}
        self._parts: Any = environment().get_template("report/parts.html.j2").module
        self._shared = {
            "parts": self._parts,
            "matrix": matrix,
            "project": matrix.project,
            "measured": bool(matrix.results),
            "pages": self._pages,
            "meanings": MEANINGS,
            "counted": counted,
            "layout": neighbourhood,
        }

    def files(self) -> Iterator[tuple[str, str]]:
        units = self._units()
        for asset in _ASSETS:
            yield asset, files("specparse").joinpath("templates/report", asset).read_text("utf-8")
        yield INDEX, self._overview(units)
        yield "units.html", self._render("units", root="", units=units, modules=self._modules)
        for row in self._matrix.rows:
            yield self._pages.contract(row.contract.id), self._contract(row)
        for unit in units:
            yield self._pages.unit(unit.file), self._unit(unit)
        for path, module in self._modules.items():
            code, found = self._listings.whole_module(path), self._declaration(module.symbol)
            yield (
                self._pages.module(path),
                self._render("module", path=path, code=code, found=found),
            )

    def _overview(self, units: Sequence[UnitEntry]) -> str:
        matrix = self._matrix
        traced = [found for found in matrix.functions if matrix.links.is_traced(found.symbol)]
        gaps = [(d, matrix.coverage(d.symbol)) for d in traced if matrix.results]
        gaps = [
            (found, coverage) for found, coverage in gaps if coverage.missed or not coverage.tests
        ]
        generated = {node.file for node in matrix.project.generated}
        gaps.sort(key=lambda gap: (gap[0].file in generated, -len(gap[1].missed)))
        unproven = [row for row in matrix.rows if row.verdict not in ("passing", "not run")]
        outcomes = [(test, matrix.results.outcome(test.id)) for test in matrix.project.tests]
        untraced = sorted((unit for unit in units if unit.untraced), key=lambda u: -u.untraced)
        return self._render(
            "index",
            root="",
            total=matrix.tally(matrix.functions),
            traced=len(traced),
            states=Counter(outcome.state for _, outcome in outcomes),
            failures=[entry for entry in outcomes if entry[1].state in ("fail", "error")],
            unproven=sorted(unproven, key=lambda row: VERDICTS.index(row.verdict)),
            gaps=gaps,
            untraced=untraced,
            layers=sorted({row.contract.layer for row in matrix.rows}),
            kinds=sorted({row.contract.kind for row in matrix.rows}),
        )

    def _contract(self, row: Row) -> str:
        matrix, id = self._matrix, row.contract.id
        shown = _to_show(row)
        code = [
            self._code_row(
                found,
                link,
                matrix.reason(found.symbol, Link(id, link), brief=True),
                found.symbol in shown,
            )
            for found, link in row.code
        ]
        cited = {test.id for test, _ in row.tests}
        return self._render(
            "contract",
            row=row,
            text=self._linked_text(row.contract.text),
            code=Markup("".join(code)),
            listings=[self._listing(found) for found in shown.values()],
            exercising=[test for test in matrix.exercising(id) if test not in cited],
            limit=_MAX_EXERCISING,
            drawing=self._neighbourhoods.of_contract(row.contract),
        )

    def _unit(self, unit: UnitEntry) -> str:
        listings = [self._listing(found) for found in unit.declarations]
        drawing = self._neighbourhoods.of_unit(unit.file)
        return self._render("unit", unit=unit, listings=listings, drawing=drawing)

    def _units(self) -> list[UnitEntry]:
        matrix, project = self._matrix, self._matrix.project
        names = project.unit_ids()
        declarations = group((found.file, found) for found in matrix.links.declarations.values())
        rows = group((row.contract.file, row) for row in matrix.rows)
        units = []
        for file in (*project.files, *project.patches):
            own = declarations.get(file, [])
            untraced = sum(
                d.kind == "function" and not matrix.links.is_traced(d.symbol) for d in own
            )
            name = names.get(file, file)
            units.append(
                UnitEntry(name, file, rows.get(file, ()), own, untraced, matrix.tally(own))
            )
        return units

    def _listing(self, found: Summary) -> Markup:
        if found.symbol not in self._shown:
            links = self._matrix.links.origin(found.symbol).contracts
            listing = self._listings.of(found)
            self._shown[found.symbol] = self._parts.listing(listing, links, self._pages, counted)
        return self._shown[found.symbol]

    def _code_row(self, found: Summary, link: LinkKind, reason: str, is_shown: bool) -> str:
        key = found.symbol, link, reason, is_shown
        if key not in self._code_rows:
            href = "" if is_shown else f"../{self._pages.unit(found.file)}"
            tally = self._matrix.tally([found] if self._matrix.results else [])
            self._code_rows[key] = self._parts.code_row(href, found.symbol, link, reason, tally)
        return self._code_rows[key]

    def _declaration(self, symbol: str) -> Summary | None:
        return self._matrix.links.declarations.get(symbol)

    def _linked_text(self, text: str) -> list[tuple[str, str]]:
        """Pieces of a contract's text, each with the page that it links to, if any."""
        return [
            (piece, self._pages.contract(piece) if index % 2 and piece in self._contracts else "")
            for index, piece in enumerate(_REFERENCE.split(printable(text)))
        ]

    def _render(self, template: str, root: str = "../", **context: Any) -> str:
        page = environment().get_template(f"report/{template}.html.j2")
        return page.render(self._shared, root=root, **context)


def _to_show(row: Row) -> dict[str, Summary]:
    """All that a contract owns, and as many as fit of the nearest functions that serve it."""
    shown = {found.symbol: found for found, link in row.code if link == "owns"}
    lines, room = _SERVING_LINES, len(shown) + _SERVING_LISTINGS
    for found, link in row.code:
        length = found.end_line - found.line + 1
        if link == "serves" and found.kind == "function" and length <= lines and len(shown) < room:
            shown[found.symbol] = found
            lines -= length
    return shown
