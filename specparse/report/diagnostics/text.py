"""Diagnostics for people: the place, the message, the source line with a caret, and help.

spec/add.asl:12:16: error[SP301 undefined-name]: `carri` is not declared
   12 |     return a + carri;
      |                ^^^^^
      = help: did you mean `carry`?
"""

import os
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from unicodedata import combining, east_asian_width

from specparse.report.diagnostics.places import from_here
from specparse.report.text import counted, spelt_out
from specparse.source.diagnostics import Diagnostic, SpecError, UsageError
from specparse.source.files import SourceFile
from specparse.source.reading import read_source

SHOWN_PER_RULE = 5
"""A summary lists the warnings of a rule that has this many or fewer."""

_EXCERPT_WIDTH = 110
_COLOURS = {"error": "1;31", "warning": "1;33", "note": "1;36", "place": "1", "margin": "34"}


def render_text(
    diagnostics: Sequence[Diagnostic], root: Path, *, summarise: bool = False, colour: bool = False
) -> str:
    """Errors come last, nearest the prompt. `summarise` only counts a rule's many warnings."""
    errors = [found for found in diagnostics if found.severity == "error"]
    others = [found for found in diagnostics if found.severity != "error"]
    counts = Counter(found.rule for found in others)
    listed = [found for found in others if not summarise or counts[found.rule] <= SHOWN_PER_RULE]
    printer = _Printer(root, colour)
    blocks = [printer.block(found) for found in listed]
    if len(listed) < len(others):
        blocks.append(printer.summary(others, counts))
    return "\n".join(blocks + [printer.block(found) for found in errors])


def tally(diagnostics: Sequence[Diagnostic]) -> str:
    """Such as `1 error, 2 warnings`."""
    counts = Counter[str](found.severity for found in diagnostics)
    words = ("error", "warning", "note")
    parts = [counted(counts[word], word) for word in words if counts[word]]
    return ", ".join(parts) or "no findings"


class _Printer:
    def __init__(self, root: Path, colour: bool) -> None:
        self.root = root
        self.colour = colour
        self.sources: dict[str, SourceFile] = {}

    def block(self, found: Diagnostic) -> str:
        heading = self._paint(found.severity, f"{found.severity}[{found.code} {found.rule}]:")
        column = f":{found.column}" if found.line else ""
        place = self._paint("place", f"{self._place(found)}{column}:")
        lines = [f"{place} {heading} {spelt_out(found.message)}"]
        number = f"{found.line:5}"
        margin = " " * len(number)
        if text := self._line_text(found):
            excerpt, carets = _excerpt(text, *_marked(found, text))
            lines.append(f"{self._paint('margin', number + ' |')} {excerpt}")
            lines.append(
                f"{self._paint('margin', margin + ' |')} {self._paint(found.severity, carets)}"
            )
        lines += [
            f"{self._paint('margin', margin + ' =')} note: {spelt_out(n)}" for n in found.notes
        ]
        if found.help:
            lines.append(f"{self._paint('margin', margin + ' =')} help: {spelt_out(found.help)}")
        return "\n".join(lines) + "\n"

    def summary(self, findings: Sequence[Diagnostic], counts: Counter[str]) -> str:
        first = {found.rule: found for found in reversed(findings)}
        width = max(map(len, counts))
        lines = [self._paint("warning", "warnings by rule:")]
        for rule, count in counts.most_common():
            found = first[rule]
            lines.append(f"{count:7}  {found.code} {rule:{width}}  first at {self._place(found)}")
        return "\n".join(lines) + "\nlist them with `--rule NAME`, or all with `--verbose`\n"

    def _place(self, found: Diagnostic) -> str:
        path = from_here(self.root, found.file) or os.path.abspath(self.root / found.file)
        name = spelt_out(path if os.path.exists(self.root / found.file) else found.file)
        return f"{name}:{found.line}" if found.line else name

    def _line_text(self, found: Diagnostic) -> str:
        return self._source(found.file).line_text(found.line).rstrip(" ")

    def _source(self, file: str) -> SourceFile:
        """A file's text; empty if it has none to show, as for a value given by `--set`."""
        if file not in self.sources:
            self.sources[file] = SourceFile(file, "")
            if os.path.isfile(self.root / file):
                with suppress(SpecError, UsageError):
                    self.sources[file] = read_source(self.root, file)
        return self.sources[file]

    def _paint(self, style: str, text: str) -> str:
        return f"\x1b[{_COLOURS[style]}m{text}\x1b[0m" if self.colour else text


def _marked(found: Diagnostic, line: str) -> tuple[int, int]:
    """The offset and length to mark. A finding about a whole line marks the name that it quotes."""
    if (found.column, found.length) == (1, 1):
        for quoted in reversed(re.findall("`([^`]+)`", found.message)):
            if match := re.search(rf"(?<![\w-]){re.escape(quoted)}(?![\w-])", line):
                return match.start(), len(quoted)
        return len(line) - len(line.lstrip(" ")), len(line.strip(" "))
    return found.column - 1, found.length


def _excerpt(line: str, start: int, length: int) -> tuple[str, str]:
    """The part of a line around a mark, and the carets that go under it."""
    fits = min(len(line), start + length) <= _EXCERPT_WIDTH
    left = 0 if fits else max(0, start - _EXCERPT_WIDTH // 3)
    right = left + _EXCERPT_WIDTH
    end = min(start + length, right)
    before = "..." * (left > 0) + spelt_out(line[left:start])
    marked = spelt_out(line[start:end])
    after = spelt_out(line[end:right]) + "..." * (right < len(line))
    return before + marked + after, " " * _columns(before) + "^" * max(_columns(marked), 1)


def _columns(text: str) -> int:
    """The width of text on a terminal."""
    return sum(0 if combining(char) else 1 + (east_asian_width(char) in "WF") for char in text)
