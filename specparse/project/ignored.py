"""What to leave out of a folder that has no configuration.

Git is not run, because a repository's own configuration can make it run other programs.
"""

import posixpath
import re
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_Rules = list[tuple[str, "GitIgnoreSpec"]]
"""Ignore files, innermost first, each with its folder as a prefix of absolute paths."""


class Ignored:
    """Tells output folders, virtual environments and what git ignores from the rest."""

    def __init__(self, root: Path, output: Path) -> None:
        self.root = root
        self.output = output
        # Rules from above that ignore the project itself say nothing about what is in it.
        inherited = [rule for rule in _rules_above(root) if not _ignores([rule], f"{root}/")]
        self.rules = {"": _read(root, ".gitignore") + _read(root, ".git/info/exclude") + inherited}

    def __call__(self, path: str, is_folder: bool) -> bool:
        rules = self.rules[posixpath.dirname(path)]
        whole = self.root / path
        if not is_folder:
            return _ignores(rules, str(whole))
        if whole == self.output or _ignores(rules, f"{whole}/") or (whole / "pyvenv.cfg").exists():
            return True
        self.rules[path] = _read(whole, ".gitignore") + rules
        return False


def _rules_above(root: Path) -> _Rules:
    """The ignore files between the root and the top of its repository, if it is in one."""
    rules: _Rules = []
    if not (root / ".git").exists():
        for folder in root.parents:
            rules += _read(folder, ".gitignore")
            if (folder / ".git").exists():
                return rules + _read(folder, ".git/info/exclude")
    return []


def _read(folder: Path, name: str) -> _Rules:
    if not (folder / name).is_file():
        return []
    from pathspec import GitIgnoreSpec

    lines = (folder / name).read_text("utf-8-sig", "surrogateescape").splitlines()
    spec = GitIgnoreSpec.from_lines(filter(_is_pattern, lines))
    return [(posixpath.join(folder, ""), spec)]


def _is_pattern(line: str) -> bool:
    """Git passes over a line that is no valid pattern."""
    from pathspec import GitIgnoreSpec

    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True


def _ignores(rules: _Rules, path: str) -> bool:
    for prefix, spec in rules:
        verdict = spec.check_file(path.removeprefix(prefix)).include
        if verdict is not None:
            return verdict
    return False
