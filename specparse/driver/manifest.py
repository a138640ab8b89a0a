"""`manifest.json`: each artifact, where it comes from, and the contracts that it implements."""

from typing import Any, Literal, NotRequired, TypedDict

from specparse.links.documents import format_document
from specparse.links.graph import LinkGraph

MANIFEST = "manifest.json"


class Artifact(TypedDict):
    kind: Literal["python", "verilog"]
    path: str
    symbol: str
    unit: str
    source: str
    line: int
    contracts: list[dict[str, str]]
    lines: NotRequired[list[int]]
    """The first and last line of a Python function in `path`."""
    module: NotRequired[str]
    ports: NotRequired[list[dict[str, Any]]]
    latency: NotRequired[int]


class Manifest(TypedDict):
    format: int
    artifacts: list[Artifact]
    refused: list[dict[str, str]]
    files: list[str]
    """All that the build wrote, and so all that a later build may replace or remove."""


def artifact(
    kind: Literal["python", "verilog"], path: str, symbol: str, links: LinkGraph
) -> Artifact:
    origin, summary = links.origin(symbol), links.declarations[symbol]
    return Artifact(
        kind=kind,
        path=path,
        symbol=symbol,
        unit=origin.unit,
        source=summary.file,
        line=summary.line,
        contracts=[{"id": contract, "link": link} for contract, link in origin.contracts],
    )


def render_manifest(manifest: Manifest) -> str:
    return format_document(manifest["format"], {k: v for k, v in manifest.items() if k != "format"})
