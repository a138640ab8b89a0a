"""Random functions agree with the evaluator, and no output is ever undefined."""

import pytest

from specparse.verilog.elaborate.function import elaborate
from tests.elaborate.harness import compare, load, patterns
from tests.elaborate.random_functions import random_function


@pytest.mark.parametrize("seed", range(40))
def test_a_random_function(seed):
    program = load(random_function(seed))
    netlist = elaborate(program, "F")
    for inputs in patterns(netlist, 30):
        compare(program, netlist, inputs)
