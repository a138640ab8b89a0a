"""Checks a netlist against the evaluator. An undefined output or `fault` counts as a mismatch."""

import random
from itertools import product
from math import prod

from specparse.ir.defaults import base_value
from specparse.ir.evaluator import EvaluationError, Evaluator
from specparse.ir.types import ArrayType, BoolType
from specparse.semantics.specification import Specification
from specparse.source.files import SourceFile
from specparse.syntax.outline import outline
from specparse.verilog.elaborate import layout
from specparse.verilog.elaborate.function import elaborate
from specparse.verilog.netlist.evaluate import evaluate
from specparse.verilog.netlist.nodes import mask, wrap


class OutOfType(Exception):
    pass


def load(*texts):
    sources = [SourceFile(f"unit{index}.asl", text) for index, text in enumerate(texts)]
    return Specification([(source, outline(source)) for source in sources])


def build(text, symbol="F", **options):
    return elaborate(load(text), symbol, **options)


def count(netlist, kind):
    return sum(node.kind is kind for node in netlist.nodes)


def ports(netlist):
    return {p.name: (p.width, p.signed) for p, _ in netlist.inputs + netlist.outputs}


def agrees(text, symbol="F", samples=300, **options):
    """Every input if there are few, and otherwise a seeded sample. Some must not fault."""
    program = load(text)
    netlist = elaborate(program, symbol, **options)
    sound = sum(compare(program, netlist, inputs) for inputs in patterns(netlist, samples))
    assert sound
    return netlist


def patterns(netlist, samples):
    names, widths = [p.name for p, _ in netlist.inputs], [p.width for p, _ in netlist.inputs]
    if prod(2**width for width in widths) <= max(samples, 1024):
        rows = product(*(range(2**width) for width in widths))
    else:
        chance = random.Random(1)
        rows = ([_pattern(chance, width) for width in widths] for _ in range(samples))
    return (dict(zip(names, row, strict=True)) for row in rows)


def _pattern(chance, width):
    value = chance.getrandbits(width)
    places = chance.randrange(width)
    shapes = [value, value, value >> places, value >> places << places, ~(value >> places)]
    return chance.choice([*shapes, 1 << places, 0]) & mask(width)


def compare(program, netlist, inputs):
    """Whether the input is free of faults."""
    got = evaluate(netlist, inputs)
    try:
        result, state = _run(program, netlist, inputs)
    except (EvaluationError, OutOfType):
        assert got["fault"] == 1, inputs
        return False
    assert got["fault"] == 0, inputs
    for port, _ in netlist.outputs:
        wanted = result if port.role == "result" else state[port.root]
        for position in port.path:
            wanted = wanted[position]
        assert got[port.name] is not None, (port.name, inputs)
        assert _unpack(port.type, got[port.name]) == wanted, (port.name, inputs, got, wanted)
    return True


def _run(program, netlist, inputs):
    function, evaluator = program.function(netlist.symbol), Evaluator(program, write=len)
    sizes = dict(zip(function.params, netlist.widths, strict=False))

    def blank(type):
        def number(size):
            return size if isinstance(size, int) else evaluator.evaluate(size, sizes)

        return base_value(layout.concrete(type, number))

    args = {param.name: blank(param.type) for param in function.params[len(sizes) :]}
    for port, _ in netlist.inputs:
        store = args if port.role == "argument" else evaluator.globals
        whole = store[port.root] if port.root in store else blank(program.variable(port.root).type)
        store[port.root] = _put(whole, port.path, _unpack(port.type, inputs[port.name]))
    return evaluator.call(netlist.symbol, [*netlist.widths, *args.values()]), evaluator.globals


def _put(whole, path, value):
    if not path:
        return value
    at = path[0]
    return (*whole[:at], _put(whole[at], path[1:], value), *whole[at + 1 :])


def _unpack(type, bits):
    if isinstance(type, ArrayType):
        parts = [type.element] * type.length
    elif (members := layout.members(type)) is not None:
        parts = [part for _, part in members]
    else:
        number = wrap(bits, layout.width(type), layout.is_signed(type))
        if not any(lo <= number <= hi for lo, hi in layout.values_of(type)):
            raise OutOfType
        return bool(number) if isinstance(type, BoolType) else number
    items = []
    for part in parts:
        items.append(_unpack(part, bits))
        bits >>= layout.width(part)
    return tuple(items)
