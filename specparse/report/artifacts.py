"""Generated files, indexed by the ASL that each part of them came from."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from specparse.ir.summary import Summary
from specparse.links.sets import group
from specparse.source.files import SourceFile, Span
from specparse.verilog.emit.names import comment, place_comment, source_comment

_PLACE = re.compile(r"ASL (.+?):(\d{1,9})(?:: .*)?")

SourceOf = Callable[[str], SourceFile]


class Artifact(NamedTuple):
    """An entry of the manifest. `lines` are its first and last, if it is only part of its file."""

    kind: str
    path: str
    symbol: str
    source: str
    lines: tuple[int, int] | None = None


class Mark(NamedTuple):
    """Lines `first` to `last` of a Verilog file, which come from `file:line`.

    `file` is spelt as a Verilog comment spells it, and `text` is the whole comment.
    """

    path: str
    first: int
    last: int
    file: str
    line: int
    text: str

    def holds(self, source: SourceFile) -> bool:
        """Whether a build would still write this comment."""
        if not 0 < self.line < len(source.line_starts):
            return False
        start = source.line_starts[self.line - 1]
        span = Span(source, start, start)
        return self.text in (source_comment(span), place_comment(span))


def read_artifacts(manifest: Any) -> list[Artifact]:
    artifacts = []
    for entry in manifest["artifacts"]:
        kind, path, symbol, source = (str(entry[key]) for key in Artifact._fields[:4])
        lines = (int(entry["lines"][0]), int(entry["lines"][1])) if entry.get("lines") else None
        artifacts.append(Artifact(kind, path, symbol, source, lines))
    return artifacts


def read_marks(path: str, text: str) -> list[Mark]:
    """An `// ASL` comment after code covers that line; any other, the lines up to an empty one."""
    marks: list[Mark] = []
    continues = False
    for number, line in enumerate(text.split("\n"), 1):
        code, _, remark = line.partition("// ")
        if place := _PLACE.fullmatch(remark):
            marks.append(Mark(path, number, number, place[1], int(place[2]), remark))
            continues = not code.strip()
        elif continues := continues and bool(line):
            marks[-1] = marks[-1]._replace(last=number)
    return marks


class Outputs:
    """`files` holds the text of at least the Verilog artifacts."""

    def __init__(
        self, artifacts: Sequence[Artifact], files: Mapping[str, str], source_of: SourceOf
    ) -> None:
        self.artifacts = artifacts
        self.files = files
        self._source_of = source_of
        self._by_symbol = group((artifact.symbol, artifact) for artifact in artifacts)
        self._verilog: dict[str, dict[str, list[Mark]]] = {}

    def of(self, symbol: str, kind: str = "") -> list[Artifact]:
        return [a for a in self._by_symbol.get(symbol, ()) if kind in ("", a.kind)]

    def paths(self, declarations: Sequence[Summary]) -> list[str]:
        """Every file that holds some of these declarations' logic."""
        own = {artifact.path for found in declarations for artifact in self.of(found.symbol)}
        return sorted(own.union(*map(self.verilog_from, declarations)))

    def verilog_from(self, declaration: Summary) -> dict[str, list[Mark]]:
        """The parts of each module that come from a declaration, even one that was inlined."""
        if declaration.symbol not in self._verilog:
            inside = (
                mark
                for mark in self._marks.get(comment(declaration.file), ())
                if declaration.line <= mark.line <= declaration.end_line
                and mark.holds(self._source_of(declaration.file))
            )
            self._verilog[declaration.symbol] = group((mark.path, mark) for mark in inside)
        return self._verilog[declaration.symbol]

    def mark_count(self, path: str) -> int:
        return self.files[path].count("// ASL ")

    @cached_property
    def _marks(self) -> dict[str, list[Mark]]:
        paths = sorted({a.path for a in self.artifacts if a.kind == "verilog"})
        return group((m.file, m) for path in paths for m in read_marks(path, self.files[path]))
