"""Names and comments that are safe in Verilog."""

import re
from collections.abc import Iterable

from specparse.source.files import Span
from specparse.verilog.emit.keywords import VERILOG

_MAX_COMMENT = 160
_MAX_STEM = 100


def escaped(name: str) -> str:
    return name + "_" if name in VERILOG else name


class Names:
    """Gives out the names of one scope."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken) | VERILOG
        self._counts: dict[str, int] = {}

    def port(self, name: str) -> str:
        """The name, with `_` appended until it is free."""
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        return name

    def wire(self, wish: str) -> str:
        """The name if it is free, or else a numbered one."""
        name = escaped(_stem(wish))
        if name in self._taken:
            return self.numbered(wish + "_")
        self._taken.add(name)
        return name

    def numbered(self, prefix: str) -> str:
        prefix = _stem(prefix)
        while True:
            self._counts[prefix] = count = self._counts.get(prefix, 0) + 1
            name = f"{prefix}{count}"
            if name not in self._taken:
                self._taken.add(name)
                return name


def _stem(wish: str) -> str:
    stem = re.sub(r"\W+", "_", wish[:_MAX_STEM], flags=re.ASCII).lstrip("_")
    return stem if stem[:1].isalpha() else "t" + stem


def comment(text: str) -> str:
    """One line of ASCII that cannot end a comment, start another or join the next line."""
    line = " ".join(text.encode("ascii", "backslashreplace").decode().split())
    return re.sub(r"[^ -~]|(?<=[/*])(?=[/*])", " ", line).rstrip("\\ ")


def place_comment(span: Span) -> str:
    """It starts with a word of ours, so that no tool takes a file's name for a directive."""
    return comment(f"ASL {span.source.path}:{span.line}")


def source_comment(span: Span) -> str:
    """The place and text of the line on which a span starts."""
    text = span.source.line_text(span.line).strip()
    shown = text if len(text) <= _MAX_COMMENT else text[:_MAX_COMMENT] + " ..."
    return comment(f"{place_comment(span)}: {shown}")
