"""Schedules against exhaustive search, and against networkx."""

import random
import re
from itertools import product

import networkx

from specparse.verilog.schedule.delays import Delay
from specparse.verilog.schedule.flow import SINK, SOURCE, Network
from specparse.verilog.schedule.registers import OUTPUT, Bundle, fewest_registers, register_bits
from specparse.verilog.schedule.timing import Graph, earliest, shortest_period
from tests.verilog.simulation import assert_agrees, verilog_of


def test_the_cut_is_minimal_as_edges_are_added():
    for seed in range(40):
        chance, network, reference = random.Random(seed), Network(), networkx.DiGraph()
        network.add_vertices(10)
        reference.add_nodes_from(range(12))
        pairs = chance.sample([(a, b) for a in range(12) for b in range(12) if a != b], 60)
        for count, (tail, head) in enumerate(pairs, 1):
            reference.add_edge(tail, head, capacity=chance.randint(1, 9))
            network.add_edge(tail, head, reference[tail][head]["capacity"])
            if count % 20 == 0:
                side = network.cut()
                cost = sum(c for a, b, c in reference.edges(data="capacity") if side[a] > side[b])
                assert cost == networkx.minimum_cut_value(reference, SOURCE, SINK)


def random_graph(chance, size):
    operands = [
        [(operand, chance.random() < 0.5) for operand in chance.sample(range(cell), min(cell, 2))]
        for cell in range(size)
    ]
    users = [
        [(user, waits) for user in range(size) for of, waits in operands[user] if of == cell]
        for cell in range(size)
    ]
    delays = [Delay(chance.randint(0, 4), chance.choice([0, 0, 3, 9])) for _ in range(size)]
    bundles = [
        Bundle(cell, chance.randint(1, 20), tuple(user for user, _ in users[cell]) or (OUTPUT,))
        for cell in range(size)
    ]
    return Graph(delays, operands, users), bundles


def test_the_period_is_least_and_then_so_are_the_registers():
    size, count = 7, 3
    for seed in range(30):
        graph, bundles = random_graph(random.Random(seed), size)
        floor, ceiling = [0] * size, [count - 1] * size
        least = shortest_period(graph, floor, ceiling)
        every = [list(stages) for stages in product(range(count), repeat=size)]
        assert least == graph.slowest or all(earliest(graph, least - 1, s) != s for s in every)
        for period in (least, least + 5):
            legal = [stages for stages in every if earliest(graph, period, stages) == stages]
            found = fewest_registers(graph, bundles, period, floor, ceiling)
            costs = [sum(register_bits(bundles, stages, count)) for stages in legal]
            assert costs[legal.index(found)] == min(costs), seed


CHAIN = """
func F(a: bits(32), b: bits(32), c: bits(32)) => bits(1)
begin
    %s
    let product = (UInt(a) * UInt(b))[63:0];
    let mixed = product[63:32] + (product[31:0] XOR c);
    return if UInt(mixed) < UInt(c) then '1' else '0';
end;
"""


def registers(text):
    declared = re.findall(r"^  reg (?:\[(\d+):(\d+)\] )?(\w+);", text, re.M)
    return {name: int(high or 0) - int(low or 0) + 1 for high, low, name in declared}


def test_spare_stages_go_where_the_fewest_bits_cross(tmp_path):
    short, long = (registers(verilog_of(tmp_path, CHAIN % "", f"F@{n}")) for n in (20, 120))
    assert sum(long.values()) - sum(short.values()) == 100


def test_a_check_does_not_move_the_datapath(tmp_path):
    check = "assert BitCount(a XOR b XOR c) * BitCount(a AND b) != 77;"
    plain, checked = (registers(verilog_of(tmp_path, CHAIN % text, "F@4")) for text in ("", check))
    variables = {name for name in plain if name.startswith(("product_s", "mixed_s", "c_s"))}
    assert variables and variables <= checked.keys()
    assert_agrees(tmp_path, CHAIN % check, "F@1", "F@4", "F@40", count=50)
