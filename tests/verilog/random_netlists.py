"""Seeded random graphs, each node paired with what it should compute in plain Python."""

import random
from typing import NamedTuple

from specparse.ir.types import BitsType, IntType
from specparse.source.files import SourceFile, Span
from specparse.verilog.netlist.builder import Builder
from specparse.verilog.netlist.module import Netlist, Port
from specparse.verilog.netlist.nodes import Node, range_of, wrap

SPAN = Span(SourceFile("random.asl", "random"), 0, 6)
SAMPLES = 48


class Traced(NamedTuple):
    """A node, and its value on each sample; `None` where it is undefined."""

    node: Node
    values: list


def strict(node, meaning, *operands):
    rows = zip(*(operand.values for operand in operands), strict=True)
    return Traced(node, [None if None in row else meaning(*row) for row in rows])


class RandomGraph:
    def __init__(self, seed, size=40):
        self.random = random.Random(seed)
        self.b = Builder()
        self.forced = None
        self.inputs = {f"x{index}": self.new_input(f"x{index}") for index in range(4)}
        self.made = list(self.inputs.values())
        steps = [getattr(self, name) for name in dir(self) if name.startswith("step_")]
        for index in range(size):
            traced = self.random.choice(steps)()
            if traced.node.width <= 150 and any(value is not None for value in traced.values):
                if self.random.random() < 0.2:
                    self.b.label(traced.node, f"v{index}")
                self.made.append(traced)

    def new_input(self, name):
        width, signed = self.random.choice([1, 2, 3, 5, 8, 13, 40, 70]), self.random.random() < 0.5
        lo, hi = range_of(width, signed)
        values = [
            self.random.choice([lo, hi, 0, any_value, any_value >> self.random.randrange(width)])
            for any_value in (self.random.randint(lo, hi) for _ in range(SAMPLES))
        ]
        return Traced(self.b.input(name, width, signed), values)

    def samples(self):
        return [{name: x.values[n] for name, x in self.inputs.items()} for n in range(SAMPLES)]

    def netlist(self, name="random"):
        """A module of the last nodes, and the values that its outputs must have."""

        def port(name, node, role):
            kind = IntType(((node.lo, node.hi),)) if node.signed else BitsType(node.width)
            return Port(name, node.width, node.signed, kind, role), node

        inputs = tuple(port(name, x.node, "argument") for name, x in self.inputs.items())
        expected = {f"result_{n}": traced for n, traced in enumerate(self.made[-8:])}
        outputs = tuple(port(name, traced.node, "result") for name, traced in expected.items())
        netlist = Netlist(name, (), inputs, outputs, self.b.false, SPAN)
        return netlist, {name: traced.values for name, traced in expected.items()}

    def const(self, value):
        return Traced(self.b.const(value), [value] * SAMPLES)

    def any(self):
        if self.forced:
            operand, self.forced = self.forced, None
            return operand
        if self.random.random() < 0.2:
            return self.const(self.random.choice([0, 1, -1, 2, 3, 4, 7, 8, -8, 10, 12, 255, 256]))
        return self.random.choice(self.made[-5:] if self.random.random() < 0.6 else self.made)

    def narrowed(self, x, lo, hi):
        return strict(self.b.narrow(x.node, lo, hi), lambda v: v if lo <= v <= hi else None, x)

    def field(self, x, low, width, signed=False):
        node = self.b.slice(x.node, low, width, signed)
        return strict(node, lambda v: wrap(v >> low, width, signed), x)

    def count(self):
        return self.field(self.any(), 0, self.random.randint(1, 6))

    def boolean(self):
        if self.forced and self.forced.node.is_boolean:
            return self.any()
        known = [traced for traced in self.made if traced.node.is_boolean]
        if known and self.random.random() < 0.6:
            x = self.random.choice(known[-4:])
            return x if self.random.random() < 0.6 else strict(self.b.not_(x.node), (1).__sub__, x)
        return self.step_compare()

    def binary(self, method, meaning, x, y):
        return strict(method(x.node, y.node), meaning, x, y)

    def step_sum(self):
        choices = [(self.b.add, int.__add__), (self.b.sub, int.__sub__)]
        return self.binary(*self.random.choice(choices), self.any(), self.any())

    step_another_sum = step_sum

    def step_product(self):
        return self.binary(self.b.mul, int.__mul__, self.any(), self.any())

    def step_quotient(self):
        choices = [(self.b.div, int.__floordiv__), (self.b.mod, int.__mod__)]
        dividend = self.field(self.any(), 0, 12, self.random.random() < 0.5)
        return self.binary(
            *self.random.choice(choices), dividend, self.narrowed(self.any(), 1, 300)
        )

    def step_bitwise(self):
        b = self.b
        choices = [(b.and_, int.__and__), (b.or_, int.__or__), (b.xor, int.__xor__)]
        return self.binary(*self.random.choice(choices), self.any(), self.any())

    def step_gate(self):
        x, y, deciding = self.boolean(), self.boolean(), self.random.randrange(2)
        rows = zip(x.values, y.values, strict=True)
        values = [deciding if deciding in r else None if None in r else 1 - deciding for r in rows]
        return Traced((self.b.or_ if deciding else self.b.and_)(x.node, y.node), values)

    def step_compare(self):
        choices = [(self.b.eq, lambda x, y: int(x == y)), (self.b.lt, lambda x, y: int(x < y))]
        return self.binary(*self.random.choice(choices), self.any(), self.any())

    def step_mux(self):
        x, y = self.random.sample([self.any(), self.any()], 2)
        return self.mux(self.boolean(), x, y)

    def mux(self, condition, x, y):
        rows = zip(condition.values, x.values, y.values, strict=True)
        values = [None if c is None else p if c else q for c, p, q in rows]
        return Traced(self.b.mux(condition.node, x.node, y.node), values)

    step_another_mux = step_mux

    def step_shift(self):
        choices = [(self.b.shl, int.__lshift__), (self.b.shr, int.__rshift__)]
        return self.binary(*self.random.choice(choices), self.any(), self.count())

    def step_slice(self):
        low, width = self.random.choice([0, 0, 1, 3, 9]), self.random.choice([1, 2, 4, 9, 33])
        return self.field(self.any(), low, width, self.random.random() < 0.4)

    def step_concat(self):
        x, y, width = self.any(), self.any(), self.random.choice([1, 3, 8])
        node = self.b.concat(x.node, y.node, width)
        return strict(node, lambda p, q: p << width | wrap(q, width, False), x, y)

    def step_narrow(self):
        return self.narrowed_at_random(self.any())

    def narrowed_at_random(self, x):
        defined = [value for value in x.values if value is not None] or [0]
        return self.narrowed(x, *sorted(self.random.choices(defined, k=2)))

    def step_abs(self):
        x = self.any()
        return strict(self.b.abs(x.node), abs, x)

    def step_count_bits(self):
        width = self.random.choice([3, 8, 21])
        x = self.field(self.any(), 0, width)
        zeros = self.b.trailing_zeros(x.node, width)
        return self.random.choice(
            [
                strict(self.b.bit_length(x.node), int.bit_length, x),
                strict(self.b.bit_count(x.node), int.bit_count, x),
                strict(zeros, lambda v: (v & -v).bit_length() - 1 if v else width, x),
            ]
        )

    def step_normalise(self):
        x = self.step_abs()
        width = x.node.width + self.random.randrange(3)
        count = self.b.sub(self.b.const(width), self.b.bit_length(x.node))
        node = self.b.narrow(self.b.shl(x.node, count), 0, (1 << width) - 1)
        return strict(node, lambda v: v << width - v.bit_length(), x)

    def step_chain(self):
        step = self.random.choice([self.step_sum, self.step_mux, self.step_gate, self.step_bitwise])
        for _ in range(self.random.randint(3, 14)):
            self.forced = step()
        return self.any()

    def step_twins(self):
        """The same operation on both sides of a choice, on narrowed operands."""
        step = self.random.choice([self.step_sum, self.step_product, self.step_shift])
        common, sides = self.any(), []
        for _ in range(2):
            self.forced = self.narrowed_at_random(common)
            sides.append(step())
        return self.mux(self.boolean(), *sides)

    def step_negation(self):
        return self.binary(self.b.sub, int.__sub__, self.const(0), self.any())

    def step_table(self):
        entries = [self.random.randint(-9, 40) for _ in range(self.random.randint(1, 9))]
        index = self.narrowed(self.count(), 0, len(entries) - 1)
        return strict(self.b.table(index.node, entries), entries.__getitem__, index)
