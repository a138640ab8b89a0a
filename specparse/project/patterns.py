"""Find the files that a list of folders, files and glob patterns names."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from specparse.source.diagnostics import UsageError

Skip = Callable[[str, bool], bool]
"""Says whether to leave out a path, given whether it is a folder."""

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
WILDCARD = re.compile(r"(\*\*/|\*\*|\*|\?)")


def find_files(root: Path, patterns: Iterable[str], suffix: str = ".asl") -> list[str]:
    """The files that match any pattern, sorted. A folder stands for all `suffix` files in it."""
    found: set[str] = set()
    for pattern in patterns:
        pattern = posixpath.normpath(pattern)
        if os.path.isfile(root / pattern):
            found.add(pattern)
        elif not WILDCARD.search(pattern):
            found.update(walk(root, pattern, suffix))
        else:
            parts = [_WILDCARDS.get(part) or re.escape(part) for part in WILDCARD.split(pattern)]
            matches = re.compile("".join(parts) + "(?:/.*)?", re.DOTALL).fullmatch
            base = posixpath.dirname(WILDCARD.split(pattern)[0])
            found.update(filter(matches, walk(root, base, suffix)))
    return sorted(found)


def walk(root: Path, folder: str, suffix: str, skip: Skip | None = None) -> list[str]:
    """The files under `folder` that end in `suffix`, but for hidden ones; relative to `root`."""
    top = os.path.join(root, "")
    pending = ["" if folder in ("", ".") else folder + "/"]
    start = os.path.realpath(top + pending[0])
    followed = [start]
    files = []
    while pending:
        prefix = pending.pop()
        for entry in _entries(top + prefix):
            name = entry.name
            path = prefix + name
            if name[0] == ".":
                continue
            if not entry.is_dir():
                # A source that is a link to nothing is listed, so that reading it says so.
                counts = entry.is_file() or (suffix and not os.path.exists(entry.path))
                if counts and name.endswith(suffix) and not (skip and skip(path, False)):
                    files.append(path)
            elif not (skip and skip(path, True)) and (
                not entry.is_symlink() or _leads_somewhere_new(entry.path, followed)
            ):
                pending.append(path + "/")
    return files


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise UsageError(f"cannot read {folder}: {error.strerror}") from error


def _leads_somewhere_new(link: str, followed: list[str]) -> bool:
    """Whether a linked folder lies apart from those being walked, so that no file comes twice."""
    target = os.path.realpath(link)
    if any(os.path.commonpath([target, seen]) in (target, seen) for seen in followed):
        return False
    followed.append(target)
    return True
