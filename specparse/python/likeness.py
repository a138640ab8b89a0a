"""Merges the arms of a dispatch that differ only in a few numbers, which the table then holds.

if arm < 1: return word >> 7 & 31
elif arm < 2: return word >> 20 & 15     =>     return word >> a & b
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

Body: TypeAlias = tuple[str, ...]

MOST_NUMBERS = 3
_FEWEST_ALIKE = 4
_NUMBER = re.compile(r"\b(0x[0-9a-f]+|[0-9]+)\b")
_LEFT_ALONE = re.compile(r"""[\0'"{]""")
"""A mark belongs to one arm, a string's digits are text, and a set of literals is built once."""


class Merged(NamedTuple):
    body: Body
    numbers: tuple[str, ...]
    """The values of the names that stand in `body`."""


def merge_alike(bodies: Iterable[Body], names: Sequence[str]) -> dict[Body, Merged]:
    """What takes the place of each distinct body. `names` are free to stand for numbers."""
    merged = {body: Merged(body, ()) for body in bodies}
    families: dict[tuple[str, ...], dict[Body, list[str]]] = {}
    for body in merged:
        if not _LEFT_ALONE.search(text := "\n".join(body)):
            parts = _NUMBER.split(text)
            families.setdefault(tuple(parts[::2]), {})[body] = parts
    for family in families.values():
        parts = next(iter(family.values())).copy()
        places = range(1, len(parts), 2)
        varying = [at for at in places if any(each[at] != parts[at] for each in family.values())]
        if len(family) >= _FEWEST_ALIKE and len(varying) <= len(names):
            for at, name in zip(varying, names, strict=False):
                parts[at] = name
            shared = tuple("".join(parts).split("\n"))
            for body, own in family.items():
                merged[body] = Merged(shared, tuple([own[at] for at in varying]))
    return merged
