"""Typed, located access to the tables of a TOML file."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from specparse.project.codes import INVALID_CONFIGURATION
from specparse.project.settings import CONFIG_FILE
from specparse.source.diagnostics import Diagnostic, suggest

T = TypeVar("T")
KeyPath = tuple[str | int, ...]


def line_of_key(text: str, path: KeyPath) -> int:
    """The line of a key. `tomllib` keeps no positions, so each part is sought after the last."""
    position = 0
    for index, part in enumerate(path):
        if isinstance(part, int):
            header = rf"(?m)^[ \t]*\[\[ *{re.escape(str(path[index - 1]))} *\]\]"
            starts = [match.start() for match in re.finditer(header, text)]
            position = starts[part] if part < len(starts) else position
        else:
            key = re.compile(rf"""(?m)(?:^|[\[{{,.])[ \t]*["']?{re.escape(part)}["']? *[=.\]]""")
            uncommented = (m for m in key.finditer(text, position) if not _in_comment(text, m))
            position = next((match.start() for match in uncommented), position)
    return text.count("\n", 0, position) + 1


def _in_comment(text: str, match: re.Match[str]) -> bool:
    return "#" in text[text.rfind("\n", 0, match.start()) + 1 : match.start()]


class Table:
    """Each getter notes a wrong value in `errors` and gives the default in its place."""

    def __init__(
        self, values: dict[str, Any], path: KeyPath, text: str, errors: list[Diagnostic]
    ) -> None:
        self.values = values
        self.path = path
        self.errors = errors
        self._text = text
        self._asked: list[str] = []

    def line(self, *key: str) -> int:
        return line_of_key(self._text, (*self.path, *key))

    def report(self, key: str, message: str, help: str = "") -> None:
        self.errors.append(
            INVALID_CONFIGURATION.on_line(CONFIG_FILE, self.line(key), message, help)
        )

    def get(self, key: str, default: T, wanted: str, accepts: Callable[[Any], bool]) -> T:
        self._asked.append(key)
        if key not in self.values:
            return default
        value: T = self.values[key]
        if accepts(value):
            return value
        self.report(key, f"`{key}` must be {wanted}")
        return default

    def flag(self, key: str) -> bool:
        return self.get(key, False, "true or false", lambda value: isinstance(value, bool))

    def count(self, key: str, default: int = 0) -> int:
        return self.get(key, default, "a whole number", lambda v: type(v) is int and v >= 0)

    def text(self, key: str, default: str = "") -> str:
        return self.get(key, default, "a string that is not empty", _is_text)

    def texts(self, key: str, default: tuple[str, ...] = ()) -> tuple[str, ...]:
        """A list of strings, where one string alone stands for a list of one."""
        value: str | tuple[str, ...] = self.get(
            key, default, "a list of strings", lambda v: _is_text(v) or _is_list(v, _is_text)
        )
        return (value,) if isinstance(value, str) else tuple(value)

    def table(self, key: str) -> "Table":
        values: dict[str, Any] = self.get(key, {}, "a table", _is_table)
        return Table(values, (*self.path, key), self._text, self.errors)

    def tables(self, key: str) -> Iterator["Table"]:
        wanted = f"a list of tables, each headed `[[{key}]]`"
        entries: list[dict[str, Any]] = self.get(key, [], wanted, lambda v: _is_list(v, _is_table))
        for index, values in enumerate(entries):
            yield Table(values, (*self.path, key, index), self._text, self.errors)

    def refuse_other_keys(self) -> None:
        for key in self.values:
            if key not in self._asked:
                known = "the keys here are " + ", ".join(self._asked)
                self.report(key, f"unknown key `{key}`", suggest(key, self._asked) or known)


def _is_text(value: object) -> bool:
    return isinstance(value, str) and value != "" and "\0" not in value


def _is_table(value: object) -> bool:
    return isinstance(value, dict)


def _is_list(value: object, accepts: Callable[[object], bool]) -> bool:
    return isinstance(value, list) and all(map(accepts, value))
