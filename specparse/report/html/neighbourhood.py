"""Lays out the dependency graph around a unit: what needs it, and what it needs."""

from collections.abc import Sequence
from typing import NamedTuple

from specparse.links.graph import LinkGraph
from specparse.links.sets import group
from specparse.project.model import Contract
from specparse.report.html.pages import Pages

WIDTH = 1160
BOX_WIDTH = 330
BOX_HEIGHT = 26
_ROW = 34
_MAX_BOXES = 12
_MAX_LABEL = 44


class Box(NamedTuple):
    name: str
    href: str
    kind: str
    x: int = 0
    y: int = 0

    @property
    def label(self) -> str:
        """The end of an ID says more than its start."""
        return self.name if len(self.name) <= _MAX_LABEL else "…" + self.name[1 - _MAX_LABEL :]


class Edge(NamedTuple):
    path: str
    kind: str


class Drawing(NamedTuple):
    height: int
    boxes: Sequence[Box]
    edges: Sequence[Edge]


class Neighbourhoods:
    """An edge is a contract's `[[reference]]`, a `depends_on`, or a use that is not declared."""

    def __init__(self, links: LinkGraph, pages: Pages) -> None:
        project = links.project
        self._pages = pages
        self._names = project.unit_ids()
        self._contracts = {contract.id for contract in project.contracts}
        files = {id: file for file, id in self._names.items()}
        declared = {
            (u.file, files[id]) for u in project.units for id in u.depends_on if id in files
        }
        used = {
            (user.file, links.declarations[symbol].file)
            for user in links.declarations.values()
            for symbol in user.uses
            if symbol in links.declarations
        }
        edges = [(*pair, "declared") for pair in sorted(declared)]
        edges += [(*pair, "undeclared") for pair in sorted(used - declared) if pair[0] != pair[1]]
        self._needs = group((user, (needed, kind)) for user, needed, kind in edges)
        self._needed_by = group((needed, (user, kind)) for user, needed, kind in edges)
        self._referrers = group((id, c.id) for c in project.contracts for id in dict(c.references))

    def of_contract(self, contract: Contract) -> Drawing:
        referrers = self._contract_boxes(self._referrers.get(contract.id, ()))
        referred = self._contract_boxes([id for id, _ in contract.references])
        centre = [Box(contract.id, "", "focus"), self._unit_box(contract.file, "home")]
        return self._draw(contract.file, referrers, centre, referred)

    def of_unit(self, file: str) -> Drawing:
        return self._draw(file, [], [self._unit_box(file, "focus")], [])

    def _draw(self, file: str, left: list[Box], centre: list[Box], right: list[Box]) -> Drawing:
        left = _shortened(left + [self._unit_box(*edge) for edge in self._needed_by.get(file, ())])
        right = _shortened(right + [self._unit_box(*edge) for edge in self._needs.get(file, ())])
        height = _ROW * max(len(left), len(centre), len(right)) + 8
        left = _stacked(left, 1, height)
        centre = _stacked(centre, (WIDTH - BOX_WIDTH) // 2, height)
        right = _stacked(right, WIDTH - BOX_WIDTH - 1, height)

        def anchor(box: Box) -> Box:
            return centre[0] if box.kind == "reference" else centre[-1]

        edges = [_edge(box, anchor(box), box.kind) for box in left]
        edges += [_edge(anchor(box), box, box.kind) for box in right]
        if len(centre) > 1:
            edges.append(Edge(f"M{WIDTH // 2} {centre[0].y}V{centre[1].y}", "home"))
        return Drawing(height, [*left, *centre, *right], edges)

    def _contract_boxes(self, ids: Sequence[str]) -> list[Box]:
        return [
            Box(id, self._pages.contract(id) if id in self._contracts else "", "reference")
            for id in dict.fromkeys(ids)
        ]

    def _unit_box(self, file: str, kind: str) -> Box:
        return Box(self._names.get(file, file), self._pages.unit(file), kind)


def _shortened(boxes: list[Box]) -> list[Box]:
    if len(boxes) <= _MAX_BOXES:
        return boxes
    return [*boxes[: _MAX_BOXES - 1], Box(f"and {len(boxes) - _MAX_BOXES + 1} more", "", "more")]


def _stacked(boxes: list[Box], x: int, height: int) -> list[Box]:
    top = (height - _ROW * len(boxes) + _ROW - BOX_HEIGHT) // 2
    return [Box(*box[:3], x, top + _ROW * row) for row, box in enumerate(boxes)]


def _edge(tail: Box, head: Box, kind: str) -> Edge:
    x1, y1 = tail.x + BOX_WIDTH, tail.y + BOX_HEIGHT // 2
    x2, y2 = head.x, head.y + BOX_HEIGHT // 2
    middle = (x1 + x2) // 2 - 4
    return Edge(f"M{x1} {y1}C{middle} {y1} {middle} {y2} {x2 - 9} {y2}H{x2}", kind)
