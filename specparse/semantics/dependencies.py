"""Which declarations name which, read from their text: for cycles, and the order of globals.

Overloads count as one, since which of them a call means is not known yet.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from specparse.semantics.index import SUBPROGRAMS, Entity, Index
from specparse.source.diagnostics import SpecError
from specparse.syntax import ast

Node: TypeAlias = tuple[bool, str]
"""Whether a name is that of a value rather than of subprograms, and the name."""

# These hold names that refer to no global.
_SKIPPED = {
    ast.BitField: "name",
    ast.Fields: "names",
    ast.EnumerationType: "labels",
    ast.Function: "name",
    ast.Accessor: "name",
    ast.TypeDeclaration: "name",
    ast.Global: "name",
    ast.Variables: "names",
    ast.Pragma: "name",
    ast.Catcher: "name",
}


def mentions(root: ast.Node) -> Iterator[Node]:
    """The names that a piece of syntax uses, in the order written."""
    pending: list[Any] = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name | ast.NamedType):
            yield True, node.name
        elif isinstance(node, ast.RecordValue):
            yield True, node.name
            pending += [value for _, value in reversed(node.fields)]
        elif isinstance(node, ast.Node):
            if isinstance(node, ast.Call):
                yield False, node.name
            skipped = _SKIPPED.get(type(node))
            parts = reversed(node.__struct_fields__[2:])
            pending += [getattr(node, part) for part in parts if part != skipped]
        elif isinstance(node, list | tuple):
            pending += reversed(node)


class Dependencies:
    """The strongly connected components of one layer, found on demand by Tarjan's method."""

    def __init__(self, index: Index, inspected: set[str]) -> None:
        self._index = index
        self._inspected = inspected
        self._lowest: dict[Node, int] = {}
        self._open: list[Node] = []
        self._cycles: dict[Node, list[Node]] = {}
        self.finished: dict[Node, None] = {}
        """Each node after those that it names."""

    def cycle(self, entity: Entity) -> list[Node]:
        """The nodes that depend on each other, if a type or global is among such."""
        node = (True, entity.name)
        self.visit([node])
        return self._cycles.get(node, [])

    def visit_all(self) -> None:
        """Visits in ASLRef's order, from the last declaration back."""
        live = [each for each in self._index.entities() if each.name and not each.patched]
        self.visit((each.kind not in SUBPROGRAMS, each.owner.name) for each in reversed(live))

    def visit(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            if node not in self._lowest:
                self._visit(node)

    def _visit(self, node: Node) -> None:
        self._lowest[node] = depth = len(self._open)
        self._open.append(node)
        named = self._named_by(node)
        for other in named:
            if other not in self._lowest:
                self._visit(other)
            if other not in self.finished:
                self._lowest[node] = min(self._lowest[node], self._lowest[other])
        if self._lowest[node] == depth:
            component = self._open[depth:]
            del self._open[depth:]
            self.finished.update(dict.fromkeys(component))
            if len(component) > 1 or node in named:
                self._cycles.update(dict.fromkeys(component, component))

    def _named_by(self, node: Node) -> list[Node]:
        is_value, name = node
        values, subprograms = self._index.values, self._index.subprograms
        if not is_value:
            self._inspected.add(name)
        elif name not in values:
            return []
        elif values[name].kind == "label":
            return [(True, values[name].owner.name)]
        found: set[Node] = set()
        for entity in [values[name]] if is_value else subprograms[name]:
            try:
                found.update(mentions(entity.parse()))
            except SpecError:
                continue
        return sorted(each for each in found if each[1] in (values if each[0] else subprograms))
