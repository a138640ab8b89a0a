"""Turns the cells of a module into wires, tables, instances and registers, stage by stage."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct

from specparse.verilog.emit.expressions import (
    Form,
    Text,
    bit_range,
    concatenation,
    expression,
    literal,
    replication,
)
from specparse.verilog.emit.interface import Interface
from specparse.verilog.emit.names import Names, place_comment, source_comment
from specparse.verilog.emit.statements import Stage, Statement, Table, is_long_concatenation
from specparse.verilog.netlist.bits import Bits, Constant, Piece, resolve, runs
from specparse.verilog.netlist.cells import Cell, drivers
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import Kind, Node, cone, mask

_MAX_INLINE = 56
"""Characters in an expression that may stand inside its only user."""


class Signal(Struct):
    """A declared vector, numbered as its node's bits are."""

    name: str
    low: int
    width: int
    signed: bool = False
    read: int = 0

    def select(self, low: int, width: int) -> str:
        self.read |= mask(width) << low
        if width == self.width and not self.signed:
            return self.name
        return f"{self.name}[{low + width - 1}:{low}]" if width > 1 else f"{self.name}[{low}]"


class Body:
    """The text of a module's logic. `stage_of` places each cell; inputs are in stage 0."""

    def __init__(
        self,
        netlist: Netlist,
        interface: Interface,
        submodules: Mapping[Netlist, Interface],
    ) -> None:
        self.stages = [Stage() for _ in range(interface.timing.stages + 1)]
        self.tables: dict[tuple[str, tuple[tuple[str, str], ...], str], Table] = {}
        self._submodules = submodules
        modules = [module.name for module in (interface, *submodules.values())]
        self.names = Names([*modules, *(pin.name for pin in interface.pins)])
        self._stage = 0
        self._place: object = None
        self._declared: list[Signal] = []
        self._signals: dict[Node, list[Signal]] = {}
        self._inline: dict[Node, tuple[Cell, Text]] = {}
        self._stems: dict[Node, str] = {}
        self._purpose: dict[Node, str] = {}
        for (name, port), (_, node) in zip(interface.inputs, netlist.inputs, strict=True):
            self._stems[node] = name
            self._signals[node] = [self._signal(name, 0, port.width, port.signed)]

    def write(
        self,
        cells: Mapping[Node, Cell],
        stage_of: Mapping[Node, int],
        outputs: Mapping[str, Bits],
    ) -> list[tuple[str, str]]:
        """Fills the stages, and gives the value of each output."""
        last = len(self.stages) - 1
        readers = [(stage_of.get(node, 0), cell.reads) for node, cell in cells.items()]
        readers.append((last, drivers(outputs.values())))
        uses = Counter(bits.node for _, reads in readers for bits in reads)
        held = _held_bits(readers, stage_of, last)
        self._find_purposes(outputs)
        by_stage = defaultdict(list)
        for node, cell in cells.items():
            if node.kind is not Kind.INPUT:
                by_stage[stage_of.get(node, 0)].append(cell)
        for stage in range(last + 1):
            for cell in by_stage[stage]:
                self._cell(cell, shared=uses[cell.node] > 1)
            if stage < last:
                self._clock(held[stage])
        return [(name, self._output(name, bits)) for name, bits in outputs.items()]

    def _output(self, name: str, bits: Bits) -> str:
        value = self._read(bits).code
        if not is_long_concatenation(drivers([bits])):
            return value
        statement = Statement(self.names.wire(name), bit_range(0, bits.width), value)
        self.stages[-1].statements.append(statement)
        return statement.name

    def unread(self) -> list[str]:
        """The bits that were declared and never read, such as the low bits of a rounded sum."""
        return [
            signal.select(low, width)
            for signal in self._declared
            for low, width in runs(mask(signal.width) << signal.low & ~signal.read)
        ]

    def _find_purposes(self, outputs: Mapping[str, Bits]) -> None:
        """Finds for each node a named value that it helps to compute."""
        purpose = self._purpose
        for name, bits in reversed(list(outputs.items())):
            purpose[bits.node] = name
        for node in reversed(cone(purpose)):
            for operand in node.args:
                purpose[operand] = node.name or purpose[node]

    def _signal(self, name: str, low: int, width: int, signed: bool = False) -> Signal:
        self._declared.append(Signal(name, low, width, signed))
        return self._declared[-1]

    def _stem(self, node: Node) -> str:
        if node not in self._stems:
            temporary = f"{self._purpose[node]}_t"
            names = self.names
            self._stems[node] = names.wire(node.name) if node.name else names.numbered(temporary)
        return self._stems[node]

    def _declare(self, bits: Bits, value: str) -> Signal:
        node, low, width, _ = bits
        name = self.names.wire(self._stems[node]) if node in self._stems else self._stem(node)
        place = node.span and (node.span.source, node.span.line)
        comment = source_comment(node.span) if node.span and place != self._place else ""
        self._place = place or self._place
        statement = Statement(name, bit_range(low, width), value, comment)
        self.stages[self._stage].statements.append(statement)
        self._signals[node] = [self._signal(name, low, width)]
        return self._signals[node][0]

    def _cell(self, cell: Cell, shared: bool) -> None:
        bits = Bits(cell.node, cell.low, cell.width)
        if cell.node.kind is Kind.INSTANCE:
            self._instance(cell)
        elif cell.node.kind is Kind.TABLE:
            self._declare(bits, f"{self._table(cell)}({self._read(cell.operands[0]).code})")
        else:
            text = expression(cell, self._read)
            fits = text.form is not Form.SIZED_BY_WIRE and len(text.code) <= _MAX_INLINE
            if fits and not shared and not cell.node.name:
                self._inline[cell.node] = cell, text
            else:
                self._declare(bits, text.code)

    def _table(self, cell: Cell) -> str:
        (index,) = cell.node.args
        values = {
            position: cell.node.detail[position] >> cell.low & mask(cell.width)
            for position in range(index.lo, index.hi + 1)
        }
        ((commonest, _),) = Counter(values.values()).most_common(1)
        rows = tuple(
            (literal(position, index.width), literal(value, cell.width))
            for position, value in values.items()
            if value != commonest
        )
        index_range, default = bit_range(0, index.width), literal(commonest, cell.width)
        key = index_range, rows, default
        if key not in self.tables:
            name = self.names.wire(f"{cell.node.name or self._purpose[cell.node]}_table")
            argument = self.names.wire(f"{name}_index")
            result_range = bit_range(0, cell.width)
            self.tables[key] = Table(name, result_range, argument, index_range, rows, default)
        return self.tables[key].name

    def _instance(self, cell: Cell) -> None:
        module = self._submodules[cell.node.detail]
        connections = [
            (name, self._read(bits).code)
            for (name, _), bits in zip(module.inputs, cell.operands, strict=True)
        ]
        wire = self._declare(Bits(cell.node, 0, cell.width), "")
        low = 0
        for pin in module.pins:
            if pin.direction == "output":
                connections.append((pin.name, wire.select(low, pin.width)))
                low += pin.width
        wire.read = 0
        statements = self.stages[self._stage].statements
        statements[-1] = statements[-1]._replace(
            value=self.names.wire(f"u_{module.name}"), module=module.name, connections=connections
        )

    def _clock(self, held: Mapping[Node, int]) -> None:
        """Ends a stage: the bits that later stages read go into registers."""
        registered: dict[Node, list[Signal]] = {}
        for node in sorted(held, key=lambda node: node.serial):
            for low, width in runs(held[node]):
                value = self._piece(Bits(node, low, width)).code
                name = self.names.wire(f"{self._stem(node)}_s{self._stage + 1}")
                place = place_comment(node.span) if node.span else ""
                register = Statement(name, bit_range(low, width), value, place)
                self.stages[self._stage].registers.append(register)
                registered.setdefault(node, []).append(self._signal(name, low, width))
        self._signals, self._place = registered, None
        self._inline.clear()
        self._stage += 1

    def _read(self, bits: Bits) -> Text:
        return self._joined(resolve(bits, _is_whole_variable))

    def _joined(self, pieces: Sequence[Piece]) -> Text:
        texts = [self._piece(piece) for piece in reversed(_merged(pieces))]
        if len(texts) == 1:
            return texts[0]
        return Text(concatenation([text.operand() for text in texts]))

    def _piece(self, piece: Piece) -> Text:
        if isinstance(piece, Constant):
            return Text(literal(*piece))
        node, low, width, copies = piece
        if copies > 1:
            return Text(replication(copies, self._piece(piece._replace(copies=1)).code))
        if node in self._inline:
            cell, text = self._inline.pop(node)
            if width == cell.width:
                return text
            self._declare(Bits(node, cell.low, cell.width), text.code)
        elif node not in self._signals:
            inner = resolve(piece, lambda bits: bits.node is not node and _is_whole_variable(bits))
            self._declare(piece, self._joined(inner).code)
        signal = next(s for s in reversed(self._signals[node]) if s.low <= low)
        return Text(signal.select(low, width))


def _is_whole_variable(bits: Bits) -> bool:
    """Whether these bits of wiring deserve a wire of their own, for the sake of its name."""
    return bool(bits.node.name) and bits.width == bits.node.width


def _merged(pieces: Sequence[Piece]) -> list[Piece]:
    merged = [pieces[0]]
    for piece in pieces[1:]:
        match merged[-1], piece:
            case Constant(low, low_width), Constant(high, high_width):
                merged[-1] = Constant(high << low_width | low, low_width + high_width)
            case Bits(node, low, 1, copies), Bits(other, start, 1, more) if (
                node is other and start == low
            ):
                merged[-1] = Bits(node, low, 1, copies + more)
            case Bits(node, low, width, 1), Bits(other, start, more, 1) if (
                node is other and start == low + width
            ):
                merged[-1] = Bits(node, low, width + more)
            case _:
                merged.append(piece)
    return merged


def _held_bits(
    readers: Sequence[tuple[int, Sequence[Bits]]], stage_of: Mapping[Node, int], stages: int
) -> list[dict[Node, int]]:
    """For the end of each stage, the bits of each node that a later stage reads."""
    held: list[dict[Node, int]] = [defaultdict(int) for _ in range(stages)]
    for stage, reads in readers:
        for bits in reads:
            for boundary in range(stage_of.get(bits.node, 0), stage):
                held[boundary][bits.node] |= bits.mask
    return held
