"""The unit graph as text: a list, Graphviz, Mermaid or JSON. Edges point at dependencies."""

import json
from collections.abc import Callable
from typing import NamedTuple

from specparse.project.model import Project


class Node(NamedTuple):
    id: str
    file: str
    depends_on: tuple[str, ...]


def graph_nodes(project: Project) -> list[Node]:
    """Units and generated nodes, each after those that it depends on."""
    nodes = {unit.file: Node(unit.id, unit.file, unit.depends_on) for unit in project.units}
    nodes |= {node.file: Node(node.id, node.file, ()) for node in project.generated}
    # A generated node whose file is missing is not among the files.
    absent = nodes.keys() - project.files
    return [nodes[file] for file in (*sorted(absent), *project.files) if file in nodes]


def _order(nodes: list[Node]) -> list[str]:
    return [node.id for node in nodes]


def _dot(nodes: list[Node]) -> list[str]:
    lines = ["digraph units {", "  rankdir=BT;", "  node [shape=box];"]
    lines += [f"  {json.dumps(node.id)};" for node in nodes]
    lines += [f"  {json.dumps(id)} -> {json.dumps(other)};" for id, other in _edges(nodes)]
    return [*lines, "}"]


def _mermaid(nodes: list[Node]) -> list[str]:
    names = {node.id: f"n{position}" for position, node in enumerate(nodes)}
    lines = ["flowchart BT"]
    lines += [f'  {name}["{"".join(map(_mermaid_char, id))}"]' for id, name in names.items()]
    return lines + [f"  {names[id]} --> {names[other]}" for id, other in _edges(nodes)]


def _mermaid_char(char: str) -> str:
    return char if char.isalnum() or char in "-_:." else f"#{ord(char)};"


def _json(nodes: list[Node]) -> list[str]:
    return [json.dumps({"format": 1, "nodes": [node._asdict() for node in nodes]}, indent=2)]


def _edges(nodes: list[Node]) -> list[tuple[str, str]]:
    known = {node.id for node in nodes}
    return [(node.id, other) for node in nodes for other in node.depends_on if other in known]


FORMATS: dict[str, Callable[[list[Node]], list[str]]] = {
    "order": _order,
    "dot": _dot,
    "mermaid": _mermaid,
    "json": _json,
}


def render_graph(project: Project, output_format: str = "order") -> str:
    return "".join(f"{line}\n" for line in FORMATS[output_format](graph_nodes(project)))
