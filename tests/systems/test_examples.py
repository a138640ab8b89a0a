"""The runnable examples, on a fresh build, and the output that the manual shows for them."""

import json
import os
import re
import sys

import pytest

from tests.systems.backends import ROOT, execute

EXAMPLES = ROOT / "tools" / "examples"
MANUAL = ROOT / "docs" / "systems.md"


@pytest.fixture
def run_python(generated):
    environment = os.environ | {"PYTHONPATH": str(generated / "python")}
    return lambda *arguments: execute(sys.executable, *arguments, env=environment, cwd=EXAMPLES)


def test_match_table_has_the_published_counts(run_python):
    output = run_python("pe_reference.py")
    rows = re.findall(r"^(\w+) .* (\d+)/(\d+) .* (\d+)/\3$", output, re.MULTILINE)
    assert all(hits == total for _, hits, total, _ in rows)
    assert " ".join(f"{name}={other}" for name, _, _, other in rows) == (
        "xh=31 xe=31 fh=56 gh=56 fs=52 gs=52 dh=1 ds=2 mf=23 ps=0 mfa=0 ea=30 ef=0 em=2"
    )
    assert output.endswith("dh: 35.4375 35.46875\nds: 91.302361 91.302361 35.4375 35.448868\n")
    assert output in MANUAL.read_text()


def test_dot_unit_and_fused_chain_differ_on_64_elements(run_python):
    assert "ds: 98.222702 98.222717 " in run_python("pe_reference.py", "--elements", "64")


PRINT_REFERENCE = """
import json, sys
from pe_reference import Model, random_inputs, references
table = references(Model(), random_inputs(int(sys.argv[1]), 1))
print(json.dumps({name: right.patterns for name, (right, _) in table.items()}))
"""


@pytest.mark.parametrize("elements", [62, 64])
def test_reference_gives_the_recorded_row(shared, run_python, elements):
    row = json.loads((shared / "systems" / "precision" / f"row{elements}.json").read_text())
    recorded = {name: [int(x, 16) for x in patterns] for name, patterns in row["outputs"].items()}
    assert json.loads(run_python("-c", PRINT_REFERENCE, elements)) == recorded


def test_rows_through_the_lane_are_exact(run_python):
    output = run_python("lane_row.py")
    assert re.findall(r"^(\w+), (\d)-word .* == ", output, re.MULTILINE) == [
        (weights, words) for weights in ("Q8_0", "Q4_0") for words in "12"
    ]
    assert output in MANUAL.read_text()


def test_python_in_the_manual(run_python):
    programs = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    assert programs
    run_python("-c", "\n".join(programs))
