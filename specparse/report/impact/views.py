"""An impact as text, as JSON, and as a comment for a pull request."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from specparse.links.documents import format_document
from specparse.report.impact.assessment import Impact
from specparse.report.text import columns, counted, markdown, markdown_table, printable

_TERMINAL_ROWS = 50
# With this many rows a table, a comment stays inside GitHub's 65,536 characters.
_COMMENT_ROWS = 80
_OPEN_ROWS = 10


class _Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def overflow(self, limit: int) -> list[str]:
        extra = len(self.rows) - limit
        return [f"... and {extra:,} more; --format json lists all."] if extra > 0 else []


def as_text(impact: Impact) -> str:
    lines = [_headline(impact)]
    for table in _tables(impact):
        lines += ["", table.title, *columns(table.rows[:_TERMINAL_ROWS])]
        lines += [f"  {line}" for line in table.overflow(_TERMINAL_ROWS)]
    return printable("\n".join([*lines, "", *impact.selection.notes, ""]))


def as_markdown(impact: Impact) -> str:
    lines = ["## Specification impact", "", markdown(_headline(impact)), ""]
    for table in _tables(impact):
        is_open = " open" if len(table.rows) <= _OPEN_ROWS else ""
        lines += [f"<details{is_open}><summary>{table.title}</summary>", ""]
        lines += [*markdown_table(table.header, table.rows[:_COMMENT_ROWS]), ""]
        lines += [*table.overflow(_COMMENT_ROWS), "</details>", ""]
    return "\n".join([*lines, *(f"- {markdown(note)}" for note in impact.selection.notes), ""])


def as_json(impact: Impact) -> str:
    fields = {
        "since": impact.since,
        "functions": [c.name for c in impact.declarations if c.kind == "function"],
        "declarations": [c.name for c in impact.declarations if c.kind != "function"],
        "contracts": list(impact.contracts),
        "dependent_contracts": list(impact.dependent_contracts),
        "artifacts": list(impact.artifacts),
        "tests": impact.selection.tests,
        "selection": impact.selection.method,
        "notes": list(impact.selection.notes),
    }
    return format_document(1, fields)


VIEWS: Mapping[str, Callable[[Impact], str]] = {
    "text": as_text,
    "json": as_json,
    "markdown": as_markdown,
}


def _headline(impact: Impact) -> str:
    return (
        f"Since {impact.since}: {counted(len(impact.declarations), 'changed declaration')},"
        f" {counted(len(impact.contracts), 'contract')} touched,"
        f" {len(impact.selection.reasons):,} of {counted(impact.test_count, 'test')} to run."
    )


def _tables(impact: Impact) -> list[_Table]:
    declarations = [
        (c.name, f"{c.kind} {c.how}", f"{c.file}:{c.line}") for c in impact.declarations
    ]
    dependent = [[id] for id in impact.dependent_contracts]
    tables = [
        _Table("Declarations", ("Name", "Change", "Place"), declarations),
        _Table("Contracts", ("Contract", "Why"), list(impact.contracts.items())),
        _Table("Contracts whose code uses the change", ("Contract",), dependent),
        _Table("Artifacts", ("File",), [[path] for path in impact.artifacts]),
        _Table("Tests", ("Test", "Why"), sorted(impact.selection.reasons.items())),
    ]
    return [t._replace(title=f"{t.title} ({len(t.rows):,})") for t in tables if t.rows]
