"""The earliest and latest stage of each cell, for a given clock period."""

from collections.abc import Sequence
from typing import NamedTuple


class Graph(NamedTuple):
    """Cells by number, operands first."""

    delays: Sequence[int]
    operands: Sequence[Sequence[int]]
    users: Sequence[Sequence[int]]


def earliest(graph: Graph, period: int, floor: Sequence[int]) -> list[int]:
    """The least stages, none below `floor`, with no path in a stage longer than `period`."""
    return _sweep(range(len(floor)), graph.operands, graph.delays, period, floor)


def latest(graph: Graph, period: int, ceiling: Sequence[int]) -> list[int]:
    """The greatest such stages, none above `ceiling`."""
    backward = range(len(ceiling))[::-1]
    mirrored = _sweep(backward, graph.users, graph.delays, period, [-s for s in ceiling])
    return [-stage for stage in mirrored]


def _sweep(
    order: range,
    before: Sequence[Sequence[int]],
    delays: Sequence[int],
    period: int,
    floor: Sequence[int],
) -> list[int]:
    stages, finish = list(floor), [0] * len(floor)
    for cell in order:
        stage, start = floor[cell], 0
        for other in before[cell]:
            if stages[other] > stage:
                stage, start = stages[other], finish[other]
            elif stages[other] == stage and finish[other] > start:
                start = finish[other]
        if start + delays[cell] > period:
            stage, start = stage + 1, 0
        stages[cell], finish[cell] = stage, start + delays[cell]
    return stages


def shortest_period(graph: Graph, floor: Sequence[int], ceiling: Sequence[int]) -> int:
    """The least period at which every cell fits between its bounds."""
    least, enough = max(graph.delays, default=0), sum(graph.delays)
    while least < enough:
        period = (least + enough) // 2
        if all(
            s <= limit for s, limit in zip(earliest(graph, period, floor), ceiling, strict=True)
        ):
            enough = period
        else:
            least = period + 1
    return least


def long_paths(graph: Graph, period: int, stages: Sequence[int]) -> list[tuple[int, int]]:
    """The first and last cells of paths that exceed the period within a stage, each just barely."""
    finish, previous = [0] * len(stages), [-1] * len(stages)
    found = []
    for cell, operands in enumerate(graph.operands):
        start = 0
        for operand in operands:
            if stages[operand] == stages[cell] and finish[operand] > start:
                start, previous[cell] = finish[operand], operand
        finish[cell] = start + graph.delays[cell]
        if finish[cell] > period and graph.delays[cell]:
            first, length = cell, graph.delays[cell]
            while length <= period:
                first = previous[first]
                length += graph.delays[first]
            found.append((first, cell))
    return found
