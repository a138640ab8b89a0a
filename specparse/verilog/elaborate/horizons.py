"""Finds how many bits of each vast integer are ever looked at: its *horizon*.

A run starts with near horizons. A use that looks further ends the run, and the next has that
horizon moved out. A use that needs every bit takes the horizon away.
"""

from collections.abc import Mapping

from specparse.source.files import Span
from specparse.verilog.netlist.builder import MAX_WIDTH

Site = tuple[Span | None, int]
"""Where a vast integer is made, and the horizon that it was given."""

_FIRST = 8
_MAX_REVISIONS = 16


class LooksFurther(Exception):
    """A use needs `more` bits from these sites; `None` if it needs them all."""

    def __init__(self, sites: frozenset[Site], more: int | None = None) -> None:
        self.sites = sites
        self.more = more


class Horizons:
    def __init__(self, plan: Mapping[Span | None, int | None], revisions: int = 0) -> None:
        self._plan = plan
        self._revisions = revisions

    def at(self, place: Span | None) -> int | None:
        return self._plan.get(place, _FIRST) if self._revisions <= _MAX_REVISIONS else None

    def revised(self, need: LooksFurther) -> "Horizons":
        plan = dict(self._plan)
        for place, horizon in need.sites:
            planned = plan.get(place, _FIRST)
            if need.more is None or planned is None or horizon + need.more > MAX_WIDTH:
                plan[place] = None
            else:
                plan[place] = max(planned, horizon + need.more)
        return Horizons(plan, self._revisions + 1)
