"""Recognise a tree laid out by surface, where a unit's record says what its path says.

asl/tile/model/state.asl    surface "tile", classification ["model", "state"]
asl/scalar/alu/ADD.asl      surface "scalar", classification ["alu"], mnemonic "ADD"
"""

from collections import Counter
from typing import NamedTuple

from specparse.project.model import Project


class SurfaceLayout(NamedTuple):
    base: str
    """The folder that holds a folder for each surface, with a final `/` unless it is the root."""


def find_layout(project: Project) -> SurfaceLayout | None:
    """The layout that at least half of the units follow, if there is one."""
    instructions = {instruction.file for instruction in project.instructions}
    bases: Counter[str] = Counter()
    for unit in project.units:
        path = "/" + classified_path(unit.file, unit.file in instructions)
        expected = "/".join(("", unit.surface, *unit.classification))
        if path.endswith(expected):
            bases[path[1 : len(path) - len(expected) + 1]] += 1
    for base, count in bases.most_common(1):
        if 2 * count >= len(project.units):
            return SurfaceLayout(base)
    return None


def classified_path(file: str, is_instruction: bool) -> str:
    """The part of a path that ends with the classification: an instruction's file name is not."""
    return file.rpartition("/")[0] if is_instruction else file.removesuffix(".asl")
