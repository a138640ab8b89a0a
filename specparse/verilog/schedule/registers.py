"""The stages that need the fewest register bits at a given period, as one minimum cut.

There is a vertex for each claim "this cell is in that stage or before"; those on the source's side
are true. A cut edge is a register. Long paths are too many to list, so each is forbidden only
after a cut has contained it.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from specparse.verilog.schedule.flow import SINK, SOURCE, Network
from specparse.verilog.schedule.timing import Graph, earliest, latest, long_paths

_MAX_ROUNDS = 24
_MAX_CLAIMS = 150_000

OUTPUT = -1
"""The reader that comes after the last stage."""


class Bundle(NamedTuple):
    """Bits of one cell that have the same readers, and so stay in registers equally long."""

    cell: int
    width: int
    readers: tuple[int, ...]


def register_bits(bundles: Sequence[Bundle], stages: Sequence[int], count: int) -> list[int]:
    """The bits held at the end of each of `count` stages."""
    held = [0] * count
    for cell, width, readers in bundles:
        last = max(count if reader == OUTPUT else stages[reader] for reader in readers)
        for boundary in range(stages[cell], last):
            held[boundary] += width
    return held


def fewest_registers(
    graph: Graph,
    bundles: Sequence[Bundle],
    period: int,
    floor: Sequence[int],
    ceiling: Sequence[int],
) -> list[int]:
    """The stage of each cell, between its bounds. The period must allow that."""
    claims = _Claims(*_windows(graph, period, floor, ceiling))
    for cell, operands in enumerate(graph.operands):
        for operand, _ in operands:
            claims.order(operand, cell, 0)
    for bundle in bundles:
        claims.charge(bundle)
    for _ in range(_MAX_ROUNDS):
        stages = claims.cheapest()
        too_long = long_paths(graph, period, stages)
        if not too_long:
            break
        for first, last in too_long:
            claims.order(first, last, 1)
    return earliest(graph, period, stages)


def _windows(
    graph: Graph, period: int, floor: Sequence[int], ceiling: Sequence[int]
) -> tuple[list[int], list[int]]:
    """Each cell's first and last stage; fewer than it could have, if there are too many claims."""
    first, last = earliest(graph, period, floor), latest(graph, period, ceiling)
    if sum(last) - sum(first) > _MAX_CLAIMS:
        freedom = _MAX_CLAIMS // len(first)
        raised = [max(a, b - freedom) for a, b in zip(first, last, strict=True)]
        first = earliest(graph, period, raised)
    return first, last


class _Claims:
    def __init__(self, first: Sequence[int], last: Sequence[int]) -> None:
        self._first, self._last = first, last
        self._network = network = Network()
        self._base = [network.add_vertices(b - a) - a for a, b in zip(first, last, strict=True)]
        self._end = max(last, default=0)
        for cell in range(len(first)):
            for stage in range(first[cell], last[cell] - 1):
                network.add_edge(self._by(cell, stage), self._by(cell, stage + 1))

    def _by(self, cell: int, stage: int) -> int:
        if cell == OUTPUT or stage < self._first[cell]:
            return SINK
        return SOURCE if stage >= self._last[cell] else self._base[cell] + stage

    def order(self, before: int, after: int, gap: int) -> None:
        for stage in range(self._first[after], self._last[before] + gap):
            self._network.add_edge(self._by(after, stage), self._by(before, stage - gap))

    def charge(self, bundle: Bundle) -> None:
        network = self._network
        settled = self._last[bundle.cell]
        # From when the cell must be done until its last reader may start, there is no choice.
        needed = max(self._end if r == OUTPUT else self._first[r] for r in bundle.readers)
        choices = range(self._first[bundle.cell], settled), range(max(settled, needed), self._end)
        for stage in chain(*choices):
            waiting = {self._by(reader, stage) for reader in bundle.readers} - {SOURCE}
            if not waiting:
                break
            if SINK in waiting or len(waiting) == 1:
                all_done = min(waiting)
            else:
                all_done = network.add_vertices(1)
                for reader in sorted(waiting):
                    network.add_edge(all_done, reader)
            network.add_edge(self._by(bundle.cell, stage), all_done, bundle.width)

    def cheapest(self) -> list[int]:
        true = self._network.cut()
        return [
            last - sum(true[base + first : base + last])
            for base, first, last in zip(self._base, self._first, self._last, strict=True)
        ]
