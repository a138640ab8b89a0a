"""Source text, and places in it."""

from bisect import bisect_right
from itertools import accumulate

from msgspec import Struct


class SourceFile:
    """The text of one file. `path` is how output names it: relative to the project, with `/`.

    `text` has no byte-order mark, and its lines end in a bare newline.
    """

    __slots__ = ("_line_starts", "path", "text")

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self._line_starts: list[int] | None = None

    def __repr__(self) -> str:
        return f"SourceFile({self.path!r})"

    @property
    def line_starts(self) -> list[int]:
        if self._line_starts is None:
            lengths = [len(line) + 1 for line in self.text.split("\n")]
            self._line_starts = list(accumulate(lengths, initial=0))
        return self._line_starts

    def line_of(self, offset: int) -> int:
        """The line, from 1, that holds a character offset."""
        return bisect_right(self.line_starts, offset)

    def line_text(self, line: int) -> str:
        starts = self.line_starts
        return self.text[starts[line - 1] : starts[line] - 1] if 0 < line < len(starts) else ""


class Span(Struct, frozen=True):
    """The characters of `source` from offset `start` up to, not including, `end`."""

    source: SourceFile
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.source.line_of(self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - 1] + 1

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]
