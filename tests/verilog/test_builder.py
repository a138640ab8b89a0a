import pytest

from specparse.verilog.netlist.builder import Builder, TooWide
from specparse.verilog.netlist.evaluate import evaluate_nodes
from specparse.verilog.netlist.nodes import Kind, cone
from tests.verilog.random_netlists import RandomGraph


def check_graph(seed):
    graph = RandomGraph(seed)
    nodes = cone(traced.node for traced in graph.made)
    for row, inputs in enumerate(graph.samples()):
        values = evaluate_nodes(nodes, inputs)
        for traced in graph.made:
            assert traced.values[row] in (None, values[traced.node]), (seed, traced.node)
        for node, value in values.items():
            if value is not None:
                assert node.lo <= value <= node.hi, (seed, node)
                assert not value & node.zeros and not ~value & node.ones, (seed, node)


def test_simplified_graphs_keep_their_values_and_their_facts_hold():
    for seed in range(300):
        check_graph(seed)


def test_equal_operations_are_one_node():
    b = Builder()
    x, y = b.input("x", 8), b.input("y", 8)
    assert b.add(x, y) is b.add(y, x)
    assert b.sub(b.add(x, y), y) is x
    assert b.concat(b.slice(x, 3, 5), x, 3) is x


def test_multiplying_by_a_power_of_two_is_wiring():
    b = Builder()
    assert b.mul(b.input("x", 8), b.const(8)).kind is Kind.CONCAT


def test_a_shift_that_no_wire_could_hold_is_refused():
    b = Builder()
    with pytest.raises(TooWide):
        b.shl(b.one, b.input("count", 64))
