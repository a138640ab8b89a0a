"""Diagnostics as GitHub Actions workflow commands, which annotate a pull request's lines."""

from collections.abc import Sequence
from pathlib import Path

from specparse.report.diagnostics.places import in_checkout
from specparse.source.diagnostics import Diagnostic

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render_github(diagnostics: Sequence[Diagnostic], root: Path) -> str:
    """Errors come first, because GitHub shows only the first few annotations of a step."""
    ordered = sorted(diagnostics, key=lambda found: found.severity != "error")
    return "".join(_annotation(found, root) for found in ordered)


def _annotation(found: Diagnostic, root: Path) -> str:
    properties = {
        "file": in_checkout(root, found.file),
        "line": found.line,
        "col": found.column,
        "title": f"{found.code} {found.rule}",
    }
    joined = ",".join(f"{key}={str(v).translate(_IN_PROPERTY)}" for key, v in properties.items())
    message = f"{found.message}\nhelp: {found.help}" if found.help else found.message
    return f"::{_COMMANDS[found.severity]} {joined}::{message.translate(_IN_MESSAGE)}\n"
