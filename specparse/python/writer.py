"""Collects the lines, local names and tables of one generated function.

Text may hold marks between NUL characters: the number of a place that can fail, which ends there,
or `#` and a note for the comment at the end of the line.
"""

import re
from collections.abc import Collection

from specparse.python.names import USED_BY_CODE
from specparse.source.files import Span
from specparse.values.sites import Assertion, Inlined, Site

INDENT = "    "
_BETWEEN_NAMES = {code: " " for code in range(128) if not f"a{chr(code)}".isidentifier()}
_TABLES = re.compile(r"__\w+")
_NOTES_SHOWN = 6


def noted(text: str, note: str) -> str:
    return f"{text}\0#{note}\0"


def has_site(text: str) -> bool:
    return any(mark[0] != "#" for mark in text.split("\0")[1::2])


def names_in(lines: list[str]) -> set[str]:
    return set(" ".join(lines).translate(_BETWEEN_NAMES).split())


class Writer:
    def __init__(self, name: str, avoid: Collection[str]) -> None:
        self.name = name
        self.lines: list[str] = []
        self.pad = INDENT
        self.parts: list[list[str]] = []
        """Inner functions, for what is too deeply nested for CPython."""
        self.locals: set[str] = set()
        self.callers: list[tuple[str, str, int]] = []
        """For each call being inlined, outermost first: the callee, its file, the call's line."""
        self.in_library = False
        self._taken = {*USED_BY_CODE, *avoid}
        self._suffixes: dict[str, int] = {}
        self._scoped: list[tuple[str, int, str]] = []
        self._sites: list[tuple[int, Inlined, Assertion | None]] = []
        self._tables: dict[str, str] = {}

    def line(self, text: str) -> None:
        self.lines.append(self.pad + text)

    def local(self, wanted: str) -> str:
        """An unused name, until the scope closes."""
        stem = (wanted.lstrip("_") if wanted.startswith("__") else wanted) or "t"
        stem = f"t{stem}" if stem[0].isdigit() else stem
        suffix = first = self._suffixes.get(stem, 0)
        while (name := f"{stem}_{suffix}" if suffix else stem) in self._taken:
            suffix += 1
        self._suffixes[stem] = suffix + 1
        self._scoped.append((stem, first, name))
        self._taken.add(name)
        self.locals.add(name)
        return name

    def open_scope(self) -> int:
        return len(self._scoped)

    def close_scope(self, scope: int) -> None:
        while len(self._scoped) > scope:
            stem, self._suffixes[stem], name = self._scoped.pop()
            self._taken.remove(name)

    def table(self, text: str) -> str:
        """The name of a value that is computed once, when the module loads."""
        return self._tables.setdefault(text, f"__{self.name}_{len(self._tables) + 1}")

    def part(self, body: list[str]) -> str:
        """A call of a new inner function with these lines."""
        self.parts.append(body)
        return f"__part_{len(self.parts)}()"

    def site(self, span: Span, assertion: Assertion | None = None) -> str:
        """The mark to put at the end of a call, subscript or `raise` that can fail."""
        line = 0 if self.in_library else span.line
        inlined: Inlined = ()
        for function, file, call_line in reversed(self.callers):
            if line:
                inlined += ((function, file, line),)
            line = call_line
        self._sites.append((line, inlined, assertion))
        return f"\0{len(self._sites) - 1}\0"

    def finish(self, head: list[str], params: Collection[str]) -> tuple[str, str, tuple[Site, ...]]:
        """The prelude, the text and the sites. `head` ends with the `def` line."""
        sites: list[Site] = []
        lines = [*head, *self._inner_functions(params), *(self.lines or [f"{INDENT}pass"])]
        for row, line in enumerate(lines):
            if "\0" in line:
                lines[row] = self._unmarked(line, row, sites)
        text = "\n".join(lines) + "\n"
        return self._prelude(text), text, tuple(sites)

    def _inner_functions(self, params: Collection[str]) -> list[str]:
        if not self.parts:
            return []
        unbound = sorted(self.locals.difference(params))
        lines = [f"{INDENT}{' = '.join(unbound)} = None"] if unbound else []
        for number, body in enumerate(self.parts, 1):
            lines.append(f"{INDENT}def __part_{number}():")
            if shared := sorted(self.locals & names_in(body)):
                lines.append(f"{INDENT * 2}nonlocal {', '.join(shared)}")
            lines += [INDENT + line for line in body]
        return lines

    def _unmarked(self, line: str, row: int, sites: list[Site] | None) -> str:
        pieces = line.split("\0")
        notes: dict[str, None] = {}
        column = 0
        for at in range(1, len(pieces), 2):
            column += len(pieces[at - 1])
            mark = pieces[at]
            if mark[0] == "#":
                notes[mark[1:]] = None
            elif sites is not None:
                sites.append((row, column, *self._sites[int(mark)]))
        code = "".join(pieces[::2])
        if not notes:
            return code
        more = ", ..." if len(notes) > _NOTES_SHOWN else ""
        return f"{code}  # {', '.join(list(notes)[:_NOTES_SHOWN])}{more}"

    def _prelude(self, text: str) -> str:
        """The tables that are used. One may use those before it."""
        if not self._tables:
            return ""
        used, kept = set(_TABLES.findall(text)), []
        for value, name in reversed(self._tables.items()):
            if name in used:
                used.update(_TABLES.findall(value))
                lines = f"{name} = {value}".split("\n")
                kept.append("".join([self._unmarked(line, 0, None) + "\n" for line in lines]))
        return "".join(reversed(kept))
