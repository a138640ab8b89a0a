"""The earliest and latest stage of each cell, for a given clock period.

A cell has two times: when the low bit of its result is ready, and when the top bit is.
"""

from collections.abc import Sequence
from typing import NamedTuple

from specparse.verilog.schedule.delays import Delay

Arc = tuple[int, bool]
"""The cell at the other end, and whether the user waits for the operand's top bit."""


class Graph(NamedTuple):
    """Cells by number, operands first."""

    delays: Sequence[Delay]
    operands: Sequence[Sequence[Arc]]
    users: Sequence[Sequence[Arc]]

    @property
    def slowest(self) -> int:
        return max((delay.total for delay in self.delays), default=0)


class _Times(NamedTuple):
    stages: list[int]
    low: list[int]
    top: list[int]


def earliest(graph: Graph, period: int, floor: Sequence[int]) -> list[int]:
    """The least stages, none below `floor`, with no path in a stage longer than `period`."""
    return _sweep(range(len(floor)), graph.operands, graph.delays, period, floor).stages


def latest(graph: Graph, period: int, ceiling: Sequence[int]) -> list[int]:
    """The greatest such stages, none above `ceiling`. Backward in time, carries run downward."""
    backward = range(len(ceiling))[::-1]
    mirrored = _sweep(backward, graph.users, graph.delays, period, [-s for s in ceiling])
    return [-stage for stage in mirrored.stages]


def _sweep(
    order: range,
    before: Sequence[Sequence[Arc]],
    delays: Sequence[Delay],
    period: int,
    floor: Sequence[int],
) -> _Times:
    stages, low, top = list(floor), [0] * len(floor), [0] * len(floor)
    for cell in order:
        stage, first, last = floor[cell], 0, 0
        for other, waits in before[cell]:
            if stages[other] > stage:
                stage, first, last = stages[other], 0, 0
            if stages[other] == stage:
                first = max(first, top[other] if waits else low[other])
                last = max(last, top[other])
        through, carry = delays[cell]
        if through + max(first + carry, last) > period:
            stage, first, last = stage + 1, 0, 0
        stages[cell], low[cell] = stage, through + first
        top[cell] = through + max(first + carry, last)
    return _Times(stages, low, top)


def shortest_period(graph: Graph, floor: Sequence[int], ceiling: Sequence[int]) -> int:
    """The least period at which every cell fits between its bounds."""
    least, enough = graph.slowest, max(_unclocked(graph, [0] * len(floor)).top, default=0)
    while least < enough:
        period = (least + enough) // 2
        stages = earliest(graph, period, floor)
        if all(stage <= limit for stage, limit in zip(stages, ceiling, strict=True)):
            enough = period
        else:
            least = period + 1
    return least


def _unclocked(graph: Graph, stages: Sequence[int]) -> _Times:
    for_ever = sum(delay.total for delay in graph.delays)
    return _sweep(range(len(stages)), graph.operands, graph.delays, for_ever, stages)


def long_paths(graph: Graph, period: int, stages: Sequence[int]) -> list[tuple[int, int]]:
    """The first and last cells of paths that exceed the period within a stage, each just barely."""
    times = _unclocked(graph, stages)
    too_late = (cell for cell, time in enumerate(times.top) if period < time <= 2 * period)
    return [(_path_start(graph, times, cell, period), cell) for cell in too_late]


def _path_start(graph: Graph, times: _Times, cell: int, period: int) -> int:
    """Follows the slowest path back from a cell's top bit until it is longer than the period."""
    stages, low, top = times
    start, at_top = top[cell] - period, True
    while True:
        through, carry = graph.delays[cell]
        if at_top and top[cell] == low[cell] + carry:
            at_top = False
        time = (top if at_top else low)[cell] - through
        if time < start:
            return cell
        cell, at_top = next(
            (operand, at_top or waits)
            for operand, waits in graph.operands[cell]
            if stages[operand] == stages[cell]
            and (top if at_top or waits else low)[operand] == time
        )
