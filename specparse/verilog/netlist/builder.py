"""Makes nodes: folds constants, simplifies, and never makes the same operation twice."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from typing import Any

from specparse.source.files import Span
from specparse.verilog.netlist.evaluate import MEANINGS
from specparse.verilog.netlist.facts import facts_of
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import COMMUTATIVE, Kind, Node, mask
from specparse.verilog.netlist.rules import arithmetic, logic, wiring

MAX_WIDTH = 2**16
"""Bits in one wire: the most that Verilog-2005 obliges a tool to accept."""

Rules = Mapping[Kind, Callable[..., Node | None]]
RULES: Rules = {**wiring.RULES, **logic.RULES, **arithmetic.RULES}


class TooWide(Exception):
    """A value would need more than `MAX_WIDTH` bits."""


class Builder:
    """A graph under construction. New nodes take their place in the source from `span`."""

    def __init__(self, rules: Rules = RULES) -> None:
        self._rules = rules
        self.span: Span | None = None
        self.size = 0
        """How many nodes have been made, dead ones included."""
        self._made: dict[tuple[Kind, tuple[Node, ...], Any], Node] = {}
        self._constants: dict[int, Node] = {}
        self.false = self.zero = self.const(0)
        self.true = self.one = self.const(1)

    def make(self, kind: Kind, args: tuple[Node, ...], detail: Any = None) -> Node:
        """Any operation whose operands meet the conditions that `Kind` lists."""
        if kind in COMMUTATIVE:
            a, b = args
            if a.serial > b.serial if a.is_const is b.is_const else a.is_const:
                args = b, a
        key = kind, args, detail
        node = self._made.get(key)
        if node is None:
            node = self._made[key] = self._simplified(kind, args, detail)
        return node

    def _simplified(self, kind: Kind, args: tuple[Node, ...], detail: Any) -> Node:
        if len(args) == 2 and args[1].hi > MAX_WIDTH and kind is Kind.SHL:
            raise TooWide
        if args and args[-1].is_const and all(operand.is_const for operand in args):
            value = MEANINGS[kind](detail, *(operand.lo for operand in args))
            return self.const(detail[0] if value is None else value)
        facts = facts_of(kind, args, detail)
        if facts[0] >= facts[1]:
            return self.const(min(facts[0], detail[1]) if kind is Kind.NARROW else facts[0])
        rule = self._rules.get(kind)
        simpler = rule(self, detail, *args) if rule else None
        if simpler is not None:
            # A simpler form may prove less, and callers rely on the range.
            return self.narrow(simpler, facts[0], facts[1])
        self.size += 1
        node = Node(kind, args, detail, facts, self.size, self.span)
        if node.width > MAX_WIDTH:
            raise TooWide
        return node

    def const(self, value: int) -> Node:
        node = self._constants.get(value)
        if node is None:
            value = int(value)
            self.size += 1
            node = Node(Kind.CONST, (), value, (value, value, ~value, value), self.size, None)
            self._constants[value] = node
        return node

    def input(self, name: str, width: int, signed: bool = False) -> Node:
        """A port, which may hold any pattern of bits."""
        return self.make(Kind.INPUT, (), (name, width, signed))

    def label(self, node: Node, name: str) -> Node:
        """Gives a node the name of the ASL variable that holds it. The first name stays."""
        target = node.bare
        if not target.name and target.args:
            target.name = name
        return node

    def narrow(self, a: Node, lo: int | None, hi: int | None) -> Node:
        """`a`, promised to lie in `lo..hi` wherever it matters; undefined elsewhere. It is free."""
        first = a.lo if lo is None or lo < a.lo else lo
        last = a.hi if hi is None or hi > a.hi else hi
        if first > last:
            return self.const(first if first > a.hi else last)
        if first == a.lo and last == a.hi:
            return a
        return self.make(Kind.NARROW, (a.bare,), (first, last))

    # Wiring.

    def slice(self, a: Node, low: int, width: int, signed: bool = False) -> Node:
        """Bits `low` upward of `a`, which may be negative, read as a number of `width` bits."""
        if width > MAX_WIDTH and a.signed and not signed:
            raise TooWide
        if signed or not a.signed:
            width = min(width, a.width + 1)
        return self.make(Kind.SLICE, (a,), (low, width, signed)) if width else self.zero

    def bit(self, a: Node, position: int) -> Node:
        return self.slice(a, position, 1)

    def as_signed(self, a: Node, width: int) -> Node:
        return self.slice(a, 0, width, signed=True)

    def concat(self, high: Node, low: Node, low_width: int) -> Node:
        """`high`, which may be negative, above the low `low_width` bits of `low`."""
        low = self.slice(low, 0, low_width)
        if high.equals(0):
            return low
        if low_width > MAX_WIDTH:
            raise TooWide
        return self.make(Kind.CONCAT, (high, low), low_width) if low_width else high

    def join(self, parts: Sequence[tuple[Node, int]]) -> Node:
        """The bitvector of `(value, width)` parts, the first lowest."""
        if len(parts) <= 1:
            return self.slice(parts[0][0], 0, parts[0][1]) if parts else self.zero
        low, high = parts[: len(parts) // 2], parts[len(parts) // 2 :]
        return self.concat(self.join(high), self.join(low), sum(width for _, width in low))

    def shl(self, a: Node, count: Node | int) -> Node:
        """`a` times two to the power `count`; undefined if the count is negative."""
        if isinstance(count, int):
            return self.concat(a, self.zero, count)
        return a if a.equals(0) else self.make(Kind.SHL, (a, self.narrow(count, 0, None)))

    def shl_within(self, a: Node, count: Node, width: int) -> Node:
        """The low `width` bits of `shl(a, count)`, for a count of any size."""
        limit = 1 << max(width - 1, 0).bit_length()
        shifted = self.slice(self.shl(a, self.narrow(count, 0, limit - 1)), 0, width)
        return self.mux(self.lt(count, self.const(limit)), shifted, self.zero)

    def shr(self, a: Node, count: Node | int) -> Node:
        """`a` over two to the power `count`, rounded down; undefined if the count is negative."""
        if isinstance(count, int):
            return self.slice(a, min(count, a.width), max(a.width - count, 1), a.signed)
        return self.make(Kind.SHR, (a, self.narrow(count, 0, None)))

    # Arithmetic.

    def add(self, a: Node, b: Node) -> Node:
        return self.make(Kind.ADD, (a, b))

    def sub(self, a: Node, b: Node) -> Node:
        return self.make(Kind.SUB, (a, b))

    def neg(self, a: Node) -> Node:
        return self.sub(self.zero, a)

    def abs(self, a: Node) -> Node:
        negated = self.neg(self.narrow(a, None, -1))
        return self.mux(self.lt(a, self.zero), negated, self.narrow(a, 0, None))

    def mul(self, a: Node, b: Node) -> Node:
        return self.make(Kind.MUL, (a, b))

    def div(self, a: Node, b: Node) -> Node:
        """Rounds down; undefined unless `b` is positive."""
        return self.make(Kind.DIV, (a, self.narrow(b, 1, None)))

    def mod(self, a: Node, b: Node) -> Node:
        """The remainder of `div`, which is never negative."""
        return self.make(Kind.MOD, (a, self.narrow(b, 1, None)))

    def bit_length(self, a: Node) -> Node:
        """One more than the position of the highest set bit; undefined if `a` is negative."""
        return self.make(Kind.BIT_LENGTH, (self.narrow(a, 0, None),))

    def trailing_zeros(self, a: Node, width: int) -> Node:
        """The position of the lowest set bit among the low `width` bits of `a`, else `width`."""
        return self.make(Kind.TRAILING_ZEROS, (self.slice(a, 0, width),), width)

    def bit_count(self, a: Node) -> Node:
        return self.make(Kind.BIT_COUNT, (self.narrow(a, 0, None),))

    # Logic: bitwise, and so also on booleans.

    def and_(self, a: Node, b: Node) -> Node:
        return self.make(Kind.AND, (a, b))

    def or_(self, a: Node, b: Node) -> Node:
        return self.make(Kind.OR, (a, b))

    def xor(self, a: Node, b: Node) -> Node:
        return self.make(Kind.XOR, (a, b))

    def not_(self, a: Node, width: int = 1) -> Node:
        """The complement of a boolean, or of a bitvector of `width` bits."""
        return self.xor(a, self.true if width == 1 else self.const(mask(width)))

    def all_of(self, conditions: Iterable[Node]) -> Node:
        return reduce(self.and_, conditions, self.true)

    def any_of(self, conditions: Iterable[Node]) -> Node:
        return reduce(self.or_, conditions, self.false)

    def eq(self, a: Node, b: Node) -> Node:
        return self.make(Kind.EQ, (a, b))

    def ne(self, a: Node, b: Node) -> Node:
        return self.not_(self.eq(a, b))

    def lt(self, a: Node, b: Node) -> Node:
        return self.make(Kind.LT, (a, b))

    def le(self, a: Node, b: Node) -> Node:
        return self.not_(self.lt(b, a))

    # Choice.

    def mux(self, condition: Node, then: Node, otherwise: Node) -> Node:
        if condition.is_const or then is otherwise:
            return then if condition.lo else otherwise
        return self.make(Kind.MUX, (condition, then, otherwise))

    def table(self, index: Node, entries: Sequence[int]) -> Node:
        """The constant at `index`; undefined outside the table, which must not be empty."""
        return self.make(Kind.TABLE, (self.narrow(index, 0, len(entries) - 1),), tuple(entries))

    def select(self, index: Node, choices: Sequence[Node]) -> Node:
        """The node at `index`; undefined outside the choices, of which there must be some."""
        if all(choice.is_const for choice in choices):
            return self.table(index, [choice.lo for choice in choices])
        index = self.narrow(index, 0, len(choices) - 1)
        level = [choices[max(position, index.lo)] for position in range(index.hi + 1)]
        for position in range(index.width):
            chosen = self.bit(index, position)
            pairs = (level[start : start + 2] for start in range(0, len(level), 2))
            level = [self.mux(chosen, pair[-1], pair[0]) for pair in pairs]
        return level[0]

    def instance(self, module: Netlist, inputs: Sequence[Node]) -> tuple[list[Node], Node]:
        """The outputs and the `fault` of a submodule, given a node for each of its inputs.

        The outputs are undefined where that `fault` is 1.
        """
        packed = self.make(Kind.INSTANCE, tuple(inputs), module)
        outputs, low = [], 0
        for port, inner in module.outputs:
            field = self.slice(packed, low, port.width, port.signed)
            fits = field.lo <= inner.lo and inner.hi <= field.hi
            outputs.append(self.narrow(field, inner.lo, inner.hi) if fits else field)
            low += port.width
        return outputs, self.false if module.fault.equals(0) else self.bit(packed, low)
