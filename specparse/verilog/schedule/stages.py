"""Gives each cell a stage. A register follows every stage, so outputs come from registers.

The datapath is placed first and alone, since `fault` is often left unconnected; the checks then
fit in around it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from specparse.verilog.netlist.bits import Bits
from specparse.verilog.netlist.cells import Cell, cells_for, drivers
from specparse.verilog.netlist.nodes import Kind, Node
from specparse.verilog.schedule.delays import Delay, awaited, delay
from specparse.verilog.schedule.registers import OUTPUT, Bundle, fewest_registers, register_bits
from specparse.verilog.schedule.timing import Arc, Graph, earliest, shortest_period

_SPARE_STAGES = 4
"""Stages beyond those that the shortest period needs, in which cells may still move."""


def schedule(cells: Mapping[Node, Cell], outputs: Sequence[Bits], count: int) -> dict[Node, int]:
    """A stage from 0 to `count - 1` for each cell. The last of `outputs` is `fault`."""
    datapath = cells_for(outputs[:-1])
    placed = _place(_with_their_operands(datapath, cells), datapath, outputs[:-1], count, {})
    return _place(cells, cells, outputs, count, placed) if len(placed) < len(cells) else placed


def clock_period(cells: Mapping[Node, Cell], count: int) -> int:
    """The least delay of the slowest stage that `count` stages allow."""
    graph = _graph(cells, cells, {node: position for position, node in enumerate(cells)})
    return shortest_period(graph, [0] * len(cells), [count - 1] * len(cells))


def _with_their_operands(
    datapath: Mapping[Node, Cell], cells: Mapping[Node, Cell]
) -> dict[Node, Cell]:
    """A check may read more bits of a cell than the datapath does, and so give it more operands."""
    needed = set(datapath)
    for node, cell in reversed(list(cells.items())):
        if node in needed:
            needed.update(bits.node for bits in cell.reads)
    return {node: cell for node, cell in cells.items() if node in needed}


def _place(
    cells: Mapping[Node, Cell],
    costs: Mapping[Node, Cell],
    outputs: Sequence[Bits],
    count: int,
    fixed: Mapping[Node, int],
) -> dict[Node, int]:
    """`cells` gives the order of operations; only those in `costs` take time and registers."""
    number = {node: position for position, node in enumerate(cells)}
    graph = _graph(cells, costs, number)
    bundles = _bundles(costs, outputs, number)
    floor = [fixed.get(node, 0) for node in cells]
    needed = max(earliest(graph, graph.slowest, floor), default=0) + 1
    used = min(count, needed + _SPARE_STAGES)
    ceiling = [0 if node.kind is Kind.INPUT else fixed.get(node, used - 1) for node in cells]
    period = shortest_period(graph, floor, ceiling)
    stages = fewest_registers(graph, bundles, period, floor, ceiling)
    if not fixed:
        held = register_bits(bundles, stages, used)
        narrowest = held.index(min(held))
        stages = [stage + (count - used if stage > narrowest else 0) for stage in stages]
    return dict(zip(cells, stages, strict=True))


def _graph(
    cells: Mapping[Node, Cell], costs: Mapping[Node, Cell], number: Mapping[Node, int]
) -> Graph:
    operands: list[list[Arc]] = [[] for _ in cells]
    users: list[list[Arc]] = [[] for _ in cells]
    for user, (node, cell) in enumerate(cells.items()):
        waits = awaited(costs.get(node, cell))
        for source in dict.fromkeys(bits.node for bits in cell.reads):
            operands[user].append((number[source], source in waits))
            users[number[source]].append((user, source in waits))
    delays = [delay(costs[node]) if node in costs else Delay() for node in cells]
    return Graph(delays, operands, users)


def _bundles(
    cells: Mapping[Node, Cell], outputs: Sequence[Bits], number: Mapping[Node, int]
) -> list[Bundle]:
    masks: defaultdict[int, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
    readers = [(number[node], cell.reads) for node, cell in cells.items()]
    for reader, reads in (*readers, (OUTPUT, drivers(outputs))):
        for bits in reads:
            masks[number[bits.node]][reader] |= bits.mask
    return [bundle for cell, by_reader in masks.items() for bundle in _split(cell, by_reader)]


def _split(cell: int, masks: Mapping[int, int]) -> list[Bundle]:
    readers_of: defaultdict[int, list[int]] = defaultdict(list)
    for reader, bits in masks.items():
        readers_of[bits].append(reader)
    groups: list[tuple[int, tuple[int, ...]]] = [(-1, ())]
    for read, readers in readers_of.items():
        halves = (((bits & read, (*of, *readers)), (bits & ~read, of)) for bits, of in groups)
        groups = [half for pair in halves for half in pair if half[0]]
    return [Bundle(cell, bits.bit_count(), readers) for bits, readers in groups if readers]
