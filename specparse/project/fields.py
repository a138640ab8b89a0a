"""Typed access to the fields of a record."""

import re
from collections.abc import Collection, Iterable

from specparse.project.codes import RECORD_FIELDS
from specparse.source.diagnostics import Code, Diagnostic, suggest
from specparse.syntax.records_ast import MALFORMED_RECORD

ID = re.compile(r"[A-Z][A-Z0-9]*(?:-[A-Z0-9]+)*")
ID_HELP = "an ID is capital letters and digits in groups joined by `-`, such as `PTO-ADDER-001`"


class Fields:
    """The fields of one record or `ndf:` line. Each fault is added to `diagnostics`.

    A field that is missing or wrong reads as empty. A broken record has been reported already, so
    nothing more is said about it.
    """

    def __init__(
        self,
        values: dict[str, object],
        owner: str,
        place: tuple[str, int],
        diagnostics: list[Diagnostic],
        broken: bool,
    ) -> None:
        self.values = values
        self.owner = owner
        self.file, self.line = place
        self.diagnostics = [] if broken else diagnostics

    def report(self, code: Code, message: str, help: str = "") -> None:
        self.diagnostics.append(code.on_line(self.file, self.line, message, help))

    def id(self) -> str:
        id = self.text("id", essential=True)
        if id and not ID.fullmatch(id):
            self.report(MALFORMED_RECORD, f"`{id}` is not a valid ID", ID_HELP)
        return id

    def text(self, key: str, essential: bool = False) -> str:
        value = self.values.get(key)
        if isinstance(value, str) and value:
            return value
        self._report_unusable(key, "a string that is not empty", essential)
        return ""

    def texts(self, key: str) -> tuple[str, ...]:
        value = self.values.get(key)
        if isinstance(value, list) and all(isinstance(item, str) and item for item in value):
            return tuple(value)
        self._report_unusable(key, "a list of strings that are not empty", essential=False)
        return ()

    def distinct_texts(self, key: str) -> tuple[str, ...]:
        items = self.texts(key)
        if len(items) > 1:
            self.refuse_repeats(items, f"`{key}`")
        return tuple(dict.fromkeys(items))

    def refuse_repeats(self, items: Iterable[str], holder: str) -> None:
        seen: set[str] = set()
        for item in items:
            if item in seen:
                self.report(RECORD_FIELDS, f"{holder} has `{item}` twice")
            seen.add(item)

    def allow_only(self, known: Collection[str]) -> None:
        for key in self.values:
            if key not in known:
                message = f"{self.owner} has an unknown field `{key}`"
                self.report(RECORD_FIELDS, message, suggest(key, known))

    def _report_unusable(self, key: str, wanted: str, essential: bool) -> None:
        if key in self.values:
            self.report(MALFORMED_RECORD, f"`{key}` must be {wanted}")
        else:
            near = next((given for given in self.values if suggest(given.lower(), [key])), "")
            self.report(
                MALFORMED_RECORD if essential else RECORD_FIELDS,
                f"{self.owner} has no `{key}`",
                near and f"is `{near}` a misspelling of it?",
            )
