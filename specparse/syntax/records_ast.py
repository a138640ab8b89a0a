"""What the comments of an ASL file declare. Lines count from 1."""

from contextvars import ContextVar
from typing import NamedTuple

from specparse.source.diagnostics import Code, Diagnostic

MALFORMED_RECORD = Code("SP010", "malformed-record")
MALFORMED_REGION = Code("SP011", "malformed-region")

MAY_CACHE_GRAMMAR = ContextVar("MAY_CACHE_GRAMMAR", default=False)
"""Whether the reader may keep its parse table in the cache folder."""


class Record(NamedTuple):
    """A `PTO-<kind>` line. If its JSON is `broken`, `fields` has the strings that were legible."""

    kind: str
    line: int
    fields: dict[str, object]
    broken: bool = False


class Boundary(NamedTuple):
    """A line that opens or closes a region. `family` is `NDF` or `DOC`."""

    family: str
    opens: bool
    name: str
    line: int


class Attributes(NamedTuple):
    """An `ndf:` line. It is `broken` if it could not be read."""

    pairs: tuple[tuple[str, str], ...]
    line: int
    broken: bool = False


class Suppression(NamedTuple):
    """A comment that silences rules from its own `line` down to `end_line`, or in all the file."""

    rules: tuple[str, ...]
    line: int
    end_line: int
    whole_file: bool


class Clause(NamedTuple):
    """An NDF region. `references` has each `[[ID]]` of its text, with the line."""

    id: str
    line: int
    end_line: int
    attributes: Attributes
    text: str
    references: tuple[tuple[str, int], ...]


class Excerpt(NamedTuple):
    """A DOC region."""

    name: str
    line: int
    end_line: int


class Records(NamedTuple):
    records: list[Record]
    clauses: list[Clause]
    excerpts: list[Excerpt]
    suppressions: list[Suppression]
    diagnostics: list[Diagnostic]
