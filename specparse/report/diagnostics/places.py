"""How output names the file of a finding."""

import os
from pathlib import Path


def from_here(root: Path, file: str) -> str | None:
    """The file's path from the working folder, or None if it is not under that folder."""
    path = os.path.relpath(os.path.join(root, file)).replace(os.sep, "/")
    return None if path.startswith("../") else path


def in_checkout(root: Path, file: str) -> str:
    """The path for a CI service, which runs commands at the top of the repository."""
    return from_here(root, file) or file
