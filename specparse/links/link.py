"""A link from a declaration to a contract, in the form that both back ends print."""

from collections.abc import Callable
from typing import Literal, NamedTuple

LinkKind = Literal["owns", "serves", "cites", "exercises"]


class Link(NamedTuple):
    id: str
    link: LinkKind


class Origin(NamedTuple):
    """Where a symbol comes from. With no `contracts` it is untraced; a loose file has no `unit`."""

    unit: str
    contracts: tuple[Link, ...]

    @property
    def comment(self) -> str:
        if self.contracts:
            return "ndf: implements=" + ",".join(link.id for link in self.contracts)
        return f"ndf: untraced unit={self.unit}" if self.unit else "ndf: untraced"


OriginOf = Callable[[str], Origin]
"""Gives the origin of any symbol, the standard library's included."""
