"""Findings as plain values. Text, JSON and SARIF are views of them.

Codes are stable. SP0xx: projects and records; SP1xx: lint; SP2xx: syntax; SP3xx and SP4xx: names
and types; SP5xx: Verilog; SP6xx: running; SP7xx: output.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from specparse.source.files import Span

Severity = Literal["error", "warning", "note"]


class Diagnostic(NamedTuple):
    """One finding. It holds no source text, so it is cheap to cache and to send."""

    code: str
    rule: str
    severity: Severity
    message: str
    file: str
    line: int
    column: int = 1
    length: int = 1
    help: str = ""
    notes: tuple[str, ...] = ()
    """Further facts, a line each."""


class Code(NamedTuple):
    """A kind of finding, such as `Code("SP301", "undefined-name")`."""

    code: str
    rule: str
    severity: Severity = "error"

    def at(self, span: Span, message: str, help: str = "") -> Diagnostic:
        length = max(span.end - span.start, 1)
        return Diagnostic(*self, message, span.source.path, span.line, span.column, length, help)

    def on_line(self, file: str, line: int, message: str, help: str = "") -> Diagnostic:
        return Diagnostic(*self, message, file, line, help=help)


class SpecError(Exception):
    """The specification has errors, and the work asked for cannot go on. Exit status 1."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(f"{d.file}:{d.line}: {d.message}" for d in self.diagnostics)


class UsageError(Exception):
    """A wrong request or an unreadable path. Exit status 2."""


def suggest(name: str, known: Iterable[str]) -> str:
    """Help text that offers the known name nearest to a misspelt one; empty if none is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(name, known, n=1, cutoff=0.75)
    return f"did you mean `{nearest[0]}`?" if nearest else ""
