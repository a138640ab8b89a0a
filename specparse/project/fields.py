"""Typed access to the fields of a record."""

import re
from collections.abc import Iterable

from specparse.project.codes import RECORD_FIELDS
from specparse.source.diagnostics import Code, Diagnostic, suggest
from specparse.syntax.records_ast import MALFORMED_RECORD

ID = re.compile(r"[A-Z][A-Z0-9]*(?:-[A-Z0-9]+)*")
ID_HELP = "an ID is capital letters and digits in groups joined by `-`, such as `PTO-ADDER-001`"
_OPTIONAL_HELP = 'to allow short records, put `record-fields = "off"` under `[lint.severity]`'


class Fields:
    """The fields of one record or `ndf:` line. Each fault is added to `diagnostics`.

    A field that is missing or wrong reads as empty; `expect` reports those that are missing. A
    broken record has been reported already, so nothing more is said about it.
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

    def expect(self, *keys: str, essential: bool = False) -> None:
        """Reports those that are missing. Without an `essential` one, the record is of no use."""
        missing = [key for key in keys if key not in self.values]
        if not missing:
            return
        others = (given for given in self.values if given not in keys)
        near = next((given for given in others if suggest(given.lower(), missing)), "")
        help = f"is `{near}` misspelt?" if near else "" if essential else _OPTIONAL_HELP
        message = f"{self.owner} has no " + ", ".join(f"`{key}`" for key in missing)
        self.report(MALFORMED_RECORD if essential else RECORD_FIELDS, message, help)

    def id(self) -> str:
        self.expect("id", essential=True)
        id = self.text("id")
        if id and not ID.fullmatch(id):
            self.report(MALFORMED_RECORD, f"`{id}` is not a valid ID", ID_HELP)
        return id

    def text(self, key: str) -> str:
        value = self.values.get(key)
        if isinstance(value, str) and value:
            return value
        self._report_wrong(key, "a string that is not empty")
        return ""

    def texts(self, key: str) -> tuple[str, ...]:
        value = self.values.get(key)
        if isinstance(value, list) and all(isinstance(item, str) and item for item in value):
            return tuple(value)
        self._report_wrong(key, "a list of strings that are not empty")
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

    def expect_only(self, *keys: str) -> None:
        """Reports the missing and the unknown. A missing ID is left to `id`."""
        self.expect(*(key for key in keys if key != "id"))
        for key in self.values:
            if key not in keys:
                message = f"{self.owner} has an unknown field `{key}`"
                self.report(RECORD_FIELDS, message, suggest(key, keys))

    def _report_wrong(self, key: str, wanted: str) -> None:
        if key in self.values:
            self.report(MALFORMED_RECORD, f"`{key}` must be {wanted}")
