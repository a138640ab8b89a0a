"""A declaration's ASL, marked with coverage, beside the Python and Verilog made from it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from specparse.ir.summary import Summary
from specparse.report.artifacts import Outputs, SourceOf
from specparse.report.coverage import Coverage
from specparse.report.html.highlight import ASL, PYTHON, VERILOG, Language
from specparse.report.matrix import Matrix

_MAX_VERILOG_LINES = 120
_LONG_LIST = re.compile(r"(ndf: implements=(?:[\w-]+,){4}).*")
_PROSE_COMMENT = re.compile(r"\s*//(?!\s*(?:PTO-[A-Z]+:|NDF-|DOC-|ndf:))")


class Pane(NamedTuple):
    path: str
    first: int
    code: Markup
    height: int
    omitted: int = 0


class Listing(NamedTuple):
    declaration: Summary
    coverage: Coverage | None
    asl: Pane
    python: Pane | None
    verilog: Pane | None
    modules: Sequence[tuple[str, int]]
    """Each Verilog file that holds some of it, with the first such line."""


class Listings:
    def __init__(self, matrix: Matrix, outputs: Outputs, source_of: SourceOf) -> None:
        self._matrix = matrix
        self._outputs = outputs
        self._source_of = source_of
        self._coloured: dict[tuple[Language, str], list[str]] = {}

    def of(self, found: Summary) -> Listing:
        is_measured = self._matrix.results and found.kind == "function"
        coverage = self._matrix.coverage(found.symbol) if is_measured else None
        modules = self._verilog_lines(found)
        firsts = [(path, lines[0]) for path, lines in modules.items()]
        verilog = next((self._verilog(path, lines) for path, lines in modules.items()), None)
        return Listing(
            found, coverage, self._asl(found, coverage), self._python(found), verilog, firsts
        )

    def whole_module(self, path: str) -> Markup:
        lines = enumerate(self._generated(VERILOG, path), 1)
        return Markup("".join(f'<span id="L{n}" data-n="{n}">{line}\n</span>' for n, line in lines))

    def _asl(self, found: Summary, coverage: Coverage | None) -> Pane:
        source = self._source_of(found.file)
        first = found.line
        while _PROSE_COMMENT.match(source.line_text(first - 1)):
            first -= 1
        starts = source.line_starts
        lines = ASL.lines(source.text[starts[first - 1] : starts[found.end_line] - 1])
        marks = _coverage_marks(found, coverage) if coverage else {}
        return Pane(found.file, found.line, _numbered(enumerate(lines, first), marks), len(lines))

    def _python(self, found: Summary) -> Pane | None:
        for artifact in self._outputs.of(found.symbol, "python"):
            if artifact.lines:
                first, last = artifact.lines
                lines = self._generated(PYTHON, artifact.path)[first - 1 : last]
                return Pane(
                    artifact.path, first, _numbered(enumerate(lines, first), {}), len(lines)
                )
        return None

    def _verilog_lines(self, found: Summary) -> dict[str, Sequence[int]]:
        """All of its own modules, smallest first, and then its parts of others, largest first."""
        paths = (artifact.path for artifact in self._outputs.of(found.symbol, "verilog"))
        lengths = {path: len(self._generated(VERILOG, path)) for path in paths}
        parts = self._outputs.verilog_from(found)
        # A wrapper only selects among modules, and shows nothing of the function.
        order = sorted(
            lengths, key=lambda path: (self._outputs.mark_count(path) < 2, lengths[path])
        )
        modules: dict[str, Sequence[int]] = {path: range(1, lengths[path] + 1) for path in order}
        inlined = {
            path: [line for mark in marks for line in range(mark.first, mark.last + 1)]
            for path, marks in parts.items()
            if path not in modules
        }
        return modules | dict(sorted(inlined.items(), key=lambda part: -len(part[1])))

    def _verilog(self, path: str, numbers: Sequence[int]) -> Pane:
        lines, shown = self._generated(VERILOG, path), numbers[:_MAX_VERILOG_LINES]
        code = _numbered(((number, lines[number - 1]) for number in shown), {})
        return Pane(path, numbers[0], code, len(shown), len(numbers) - len(shown))

    def _generated(self, language: Language, path: str) -> list[str]:
        if (language, path) not in self._coloured:
            text = _LONG_LIST.sub(r"\1...", self._outputs.files[path].rstrip("\n"))
            self._coloured[language, path] = language.lines(text)
        return self._coloured[language, path]


def _coverage_marks(found: Summary, coverage: Coverage) -> dict[int, str]:
    """The attributes of each line: run, never run, or run without taking one of its branches."""
    missed = ' class="miss"'
    lines = range(found.line, found.end_line + 1)
    if not coverage.tests:
        return dict.fromkeys(lines, missed)
    marks = dict.fromkeys(lines, ' class="hit"')
    for site in coverage.missed:
        marks[site.line] = f' class="part" title="No test takes the {site.label} branch"'
    for site in coverage.missed:
        # The first line of a branch may hold its condition too, which did run.
        first = site.first + (site.first == site.line and site.label != "else")
        marks.update(dict.fromkeys(range(first, site.last + 1), missed))
    return marks


def _numbered(lines: Iterable[tuple[int, str]], marks: Mapping[int, str]) -> Markup:
    spans = (f'<span data-n="{n}"{marks.get(n, "")}>{line}\n</span>' for n, line in lines)
    return Markup("".join(spans))
