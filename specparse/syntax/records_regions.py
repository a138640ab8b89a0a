"""Pair BEGIN and END lines, and read the clauses between them.

A region with a fault is still read where that is possible, so that one slip gives one error and
does not make everything that refers to the clause an error too.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from specparse.source.files import SourceFile
from specparse.syntax.records_ast import (
    MALFORMED_REGION,
    Attributes,
    Boundary,
    Clause,
    Excerpt,
    Records,
)

# Not after a name or bracket, where `[[` indexes an array.
_REFERENCE = re.compile(r"(?<![\w\])])\[\[ *([A-Za-z][A-Za-z0-9]+(?:-\w+)+) *\]\]")
_ATTRIBUTES_EXAMPLE = "// ndf: kind=contract level=L1 layer=architecture status=accepted"


class RegionReader:
    """Adds the clauses and excerpts of one file to `found`."""

    def __init__(self, source: SourceFile, found: Records) -> None:
        self.source = source
        self.found = found
        self.directives = {suppression.line for suppression in found.suppressions}

    def read(self, boundaries: Sequence[Boundary], attributes: Sequence[Attributes]) -> None:
        for begin, end_line in self._pairs([b for b in boundaries if b.family == "DOC"]):
            self._add_excerpt(begin, end_line or begin.line)
        clause_boundaries = [b for b in boundaries if b.family == "NDF"]
        stops = [boundary.line for boundary in clause_boundaries]
        unclaimed = {line.line: line for line in attributes}
        for begin, end_line in sorted(self._pairs(clause_boundaries), key=lambda p: p[0].line):
            following = bisect_left(stops, begin.line + 1)
            stop = stops[following] if following < len(stops) else len(self.source.line_starts)
            self._add_clause(begin, end_line, stop, unclaimed)
        if not self.found.diagnostics:
            for line in unclaimed.values():
                if any(key in ("kind", "level") for key, _ in line.pairs):
                    self._report(line.line, "this `ndf:` line is outside any NDF clause")

    def _report(self, line: int, message: str, help: str = "") -> None:
        self.found.diagnostics.append(
            MALFORMED_REGION.on_line(self.source.path, line, message, help)
        )

    def _pairs(self, boundaries: Sequence[Boundary]) -> Iterator[tuple[Boundary, int | None]]:
        """Each BEGIN with the line of its END, if it has one."""
        opened: list[Boundary] = []
        previous: Boundary | None = None
        for boundary in boundaries:
            if boundary.opens:
                opened.append(boundary)
            elif opened:
                begin = opened.pop()
                self._check_pair(begin, boundary, previous)
                previous = begin
                yield begin, boundary.line
            else:
                family, name = boundary.family, boundary.name
                self._report(boundary.line, f"`{family}-END: {name}` has no `{family}-BEGIN`")
        for begin in opened:
            help = f"close it with `// {begin.family}-END: {begin.name}`"
            self._report(begin.line, f"region `{begin.name}` is never closed", help)
            yield begin, None

    def _check_pair(self, begin: Boundary, end: Boundary, previous: Boundary | None) -> None:
        if begin.name and end.name and begin.name != end.name:
            message = f"`{end.family}-END: {end.name}` does not match `{begin.name}`"
            self._report(end.line, message, f"the region was opened on line {begin.line}")
        if previous and previous.line > begin.line:
            message = f"region `{previous.name}` is inside region `{begin.name}`"
            self._report(previous.line, message, "regions do not nest; close the first one above")

    def _add_excerpt(self, begin: Boundary, end_line: int) -> None:
        if begin.name:
            self.found.excerpts.append(Excerpt(begin.name, begin.line, end_line))

    def _add_clause(
        self, begin: Boundary, end_line: int | None, stop: int, unclaimed: dict[int, Attributes]
    ) -> None:
        """Read the comment lines after `begin`, up to the next boundary at `stop`."""
        whole = end_line == stop
        attributes: list[Attributes] = []
        text: dict[int, str] = {}
        for number in range(begin.line + 1, stop):
            line = self.source.line_text(number).strip()
            if number in unclaimed:
                attributes.append(unclaimed.pop(number))
            elif not line.startswith("//"):
                if whole:
                    self._report(number, "each line of an NDF clause must be a `//` comment")
                whole = False
                break
            elif number not in self.directives:
                text[number] = line[2:].removeprefix(" ")
        if whole:
            self._check_clause(begin, attributes, any(text.values()))
        if begin.name:
            references = [(id, n) for n, line in text.items() for id in _REFERENCE.findall(line)]
            self.found.clauses.append(
                Clause(
                    id=begin.name,
                    line=begin.line,
                    end_line=end_line or max(text, default=begin.line),
                    attributes=attributes[0] if attributes else Attributes((), begin.line, True),
                    text="\n".join(text.values()).strip(),
                    references=tuple(references),
                )
            )

    def _check_clause(self, begin: Boundary, attributes: list[Attributes], has_text: bool) -> None:
        if not attributes:
            help = f"add a line such as `{_ATTRIBUTES_EXAMPLE}`"
            self._report(begin.line, f"clause `{begin.name}` has no `ndf:` line", help)
        elif attributes[0].broken:
            message = "an `ndf:` line holds only `key=value` pairs, with spaces between them"
            self._report(attributes[0].line, message, f"for example `{_ATTRIBUTES_EXAMPLE}`")
        for extra in attributes[1:]:
            self._report(extra.line, f"clause `{begin.name}` has a second `ndf:` line")
        if not has_text:
            self._report(begin.line, f"clause `{begin.name}` has no text")
