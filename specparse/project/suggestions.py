"""Suggestions for unknown IDs, at a bounded cost."""

from collections.abc import Collection

from specparse.source.diagnostics import suggest


class Suggestions:
    """Help for misspelt names. When many are unknown they are no slips, and searching is slow."""

    _MOST_SEARCHES = 20

    def __init__(self, known: Collection[str]) -> None:
        self._known = known
        self._found: dict[str, str] = {}

    def __call__(self, name: str) -> str:
        if name not in self._found and len(self._found) < self._MOST_SEARCHES:
            self._found[name] = suggest(name, self._known)
        return self._found.get(name, "")
