"""Names the report's pages, so that no ID or path decides where a file goes."""

import re
from functools import cache

from specparse.links.lock import digest
from specparse.project.model import Project

_PLAIN = re.compile(r"[A-Z0-9][A-Z0-9-]{0,119}")


class Pages:
    """Paths are relative to the report's folder."""

    def __init__(self, project: Project) -> None:
        self._units = project.unit_ids()

    def contract(self, id: str) -> str:
        return f"contracts/{_file_name(id)}.html"

    def unit(self, file: str) -> str:
        return f"units/{_file_name(self._units.get(file, file))}.html"

    def module(self, path: str) -> str:
        return f"verilog/{_file_name(path.removeprefix('verilog/'))}.html"


@cache
def _file_name(name: str) -> str:
    """Distinct names stay distinct, even on a file system that ignores case."""
    if _PLAIN.fullmatch(name):
        return name
    stem = re.sub("[^A-Za-z0-9_]+", "-", name)[-80:].strip("-")
    return f"{stem}_{digest([ascii(name)])[:8]}"
