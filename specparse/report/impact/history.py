"""Reads a project's files as they were at a git revision.

Only commands that read objects and ignore rules are used. `git diff` and `git status` would run
the filters and hooks that an untrusted checkout configures.
"""

import hashlib
import os
import subprocess
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from specparse.source.diagnostics import UsageError


class Revision:
    """Files are named as a project names them: relative to `root`."""

    def __init__(self, root: Path, name: str) -> None:
        self._root = os.path.realpath(root)
        top = _git(self._root, "rev-parse", "--show-toplevel")
        self._top = os.path.realpath(os.fsdecode(top.removesuffix(b"\n")))
        found = _git(
            self._top, "rev-parse", "-q", "--verify", "--end-of-options", f"{name}^{{commit}}"
        )
        self.commit = found.decode().strip()
        if not self.commit:
            raise UsageError(
                f"git knows no revision `{name}`; a shallow clone may have to fetch it"
            )
        listing = os.fsdecode(_git(self._top, "ls-tree", "-r", "-z", self.commit))
        rows = (entry.split("\t", 1) for entry in listing.split("\0") if entry)
        # Links and submodules are left out, as their objects are not the content of a file.
        self._blobs = {path: info.split()[2] for info, path in rows if info.startswith("100")}
        self._folders: dict[str, str] = {}

    def has(self, file: str) -> bool:
        return self._path(file) in self._blobs

    def differs(self, file: str, data: bytes) -> bool:
        algorithm = "sha1" if len(self.commit) == 40 else "sha256"
        blob = hashlib.new(algorithm, b"blob %d\0%b" % (len(data), data), usedforsecurity=False)
        return self._blobs.get(self._path(file)) != blob.hexdigest()

    def deleted(self) -> list[str]:
        """The files under the root that the revision has and the working tree does not."""
        prefix = os.path.join(self._root, "")
        paths = (os.path.join(self._top, path) for path in self._blobs)
        return [
            p.removeprefix(prefix) for p in paths if p.startswith(prefix) and not os.path.exists(p)
        ]

    def unseen(self, files: Iterable[str]) -> set[str]:
        """Those that git has no copy of, because it ignores them or they lie outside its tree."""
        paths = {file: self._path(file) for file in files if not self.has(file)}
        inside = {path for path in paths.values() if not path.startswith("../")}
        question = b"".join(os.fsencode(f"./{path}") + b"\0" for path in inside)
        answer = _git(self._top, "check-ignore", "--no-index", "-z", "--stdin", input=question)
        inside -= {path.removeprefix("./") for path in os.fsdecode(answer).split("\0")}
        return {file for file, path in paths.items() if path not in inside}

    def read(self, files: Iterable[str]) -> dict[str, bytes]:
        """The content of each of these files that the revision has."""
        blobs = {file: self._blobs[self._path(file)] for file in files if self.has(file)}
        question = "".join(f"{blob}\n" for blob in blobs.values()).encode()
        answer = BytesIO(_git(self._top, "cat-file", "--batch", input=question))
        content = {}
        for file in blobs:
            size = answer.readline().split()[-1]
            if not size.isdigit():
                raise UsageError(f"git does not have the content of {file} at {self.commit}")
            content[file] = answer.read(int(size) + 1)[:-1]
        return content

    def _path(self, file: str) -> str:
        """What git calls the file that `file` leads to."""
        full = os.path.join(self._root, file)
        if os.path.islink(full):
            return os.path.relpath(os.path.realpath(full), self._top)
        folder, _, name = full.rpartition("/")
        if folder not in self._folders:
            self._folders[folder] = os.path.relpath(os.path.realpath(folder), self._top)
        return f"{self._folders[folder]}/{name}".removeprefix("./")


def head_commit(root: Path) -> str:
    """The commit that is checked out, or `unknown`."""
    try:
        return _git(str(root), "rev-parse", "-q", "--verify", "HEAD").decode().strip() or "unknown"
    except UsageError:
        return "unknown"


def _git(folder: str, *arguments: str, input: bytes = b"") -> bytes:
    command = ["git", "-C", folder, "-c", "core.fsmonitor=false", *arguments]
    try:
        done = subprocess.run(command, input=input, capture_output=True, check=False)
    except OSError as error:
        raise UsageError(f"comparing with a revision needs git: {error.strerror}") from error
    if done.returncode not in (0, 1):  # Status 1 only means that there is no answer.
        cause = done.stderr.decode(errors="replace").strip().removeprefix("fatal: ")
        raise UsageError(f"git cannot read the history of {folder}: {cause}")
    return done.stdout
