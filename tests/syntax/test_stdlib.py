"""stdlib_results.txt has calls at each function's corners, and what ASLRef prints for each."""

import re
from functools import partial
from pathlib import Path

import pytest

from specparse.ir.evaluator import EvaluationError, Evaluator
from specparse.python.code import Options
from specparse.python.compiler import compile_symbol
from specparse.python.machine import Machine
from specparse.semantics.specification import standard_library
from specparse.values.errors import AslError
from tools.fuzz.engines import check, run_aslref

RESULTS = dict(
    line.split(" -> ")
    for line in Path(__file__).with_name("stdlib_results.txt").read_text().splitlines()
)


def evaluator(specification, write):
    return Evaluator(specification, write=write)


def python(specification, write):
    return Machine(partial(compile_symbol, specification, options=Options()), (), write)


def program(calls):
    lines = "".join(f"println {call};\n" for call in calls)
    return f"func main() => integer begin {lines} return 0; end;"


@pytest.fixture(scope="module")
def specification():
    functions = (f"func Case{n}() begin print {call}; end;" for n, call in enumerate(RESULTS))
    specification, errors = check("\n".join(functions))
    assert errors == []
    return specification


@pytest.mark.parametrize("engine", [evaluator, python])
def test_each_call_gives_the_recorded_result(specification, engine):
    printed = []
    runner = engine(specification, printed.append)
    results = {}
    for number, call in enumerate(RESULTS):
        printed.clear()
        try:
            runner.call(f"Case{number}", [])
            results[call] = "".join(printed)
        except (EvaluationError, AslError):
            results[call] = "error"
    assert results == RESULTS


def test_every_function_has_a_recorded_result():
    declared = {d.names[0] for _, declarations in standard_library() for d in declarations}
    assert declared == {re.match(r"\w+", call)[0] for call in RESULTS}


def test_the_recorded_results_are_those_of_aslref(aslref):
    sound = {call: result for call, result in RESULTS.items() if result != "error"}
    assert run_aslref(str(aslref), program(sound), True).stdout.split() == list(sound.values())
    for call in [call for call in RESULTS if call not in sound]:
        assert run_aslref(str(aslref), program([call]), True).verdict == "dynamic-error", call
