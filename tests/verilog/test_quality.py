"""The optimisations that users would miss, and the cost of the smaller lane modules."""

from pathlib import Path

import pytest

from specparse.driver.hardware import build_requested
from specparse.driver.workspace import Workspace
from tests.projects import write
from tests.verilog.simulation import assert_agrees, verilog_of
from tools.hardware_table import HAND_WRITTEN, measure, table

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("module", ["logos_round88", "logos_round88_p", "logos_lane_slim_p_u2_w1"])
def test_a_lane_module_beats_the_hand_written_one(tmp_path, module):
    workspace = Workspace.open([ROOT], tests=False)
    requests = [request for request in workspace.project.settings.verilog if request.name == module]
    built = build_requested(workspace, requests, everything=False).modules[0]
    write(tmp_path, {built.path: built.text})
    ours, theirs = measure(tmp_path / "verilog", module), HAND_WRITTEN[module]
    assert all(a <= b for a, b in zip(ours, theirs, strict=True))
    assert 2 * ours.cells * ours.depth <= theirs.cells * theirs.depth
    assert f"| `{module}` | {ours.cells:,} / {theirs.cells:,} |" in table([module], [ours])


def logic_of(folder, body, parameters="a: bits(16), b: bits(16), c: bits(16), d: bits(16)"):
    text = f"func F({parameters}) => bits(32) begin {body} end;"
    assert_agrees(folder, text, "F", "F@3", count=60)
    return "".join(line for line in verilog_of(folder, text, "F").splitlines() if "//" not in line)


def test_the_sides_of_a_choice_share_a_multiplier(tmp_path):
    body = "return (if a[0] == '1' then UInt(a) * UInt(b) else UInt(c) * UInt(d))[31:0];"
    assert logic_of(tmp_path, body).count("*") == 1


def test_paths_that_narrow_differently_share_a_multiplier(tmp_path):
    body = """
    if UInt(a) < 900 && c[0] == '1' then return (UInt(a) * UInt(b))[31:0] XOR (c :: d); end;
    return (UInt(a) * UInt(b))[31:0];"""
    assert logic_of(tmp_path, body).count("*") == 1


def test_only_the_bits_that_are_used_are_computed(tmp_path):
    logic = logic_of(tmp_path, "return ZeroExtend{32}((UInt(a) * UInt(b))[5:0]);")
    assert "a[5:0] * b[5:0]" in logic


def test_division_leaves_no_operator_that_could_give_x(tmp_path):
    body = "return ((SInt(a) DIVRM UInt(b)) + (SInt(c) MOD 10) + (UInt(d) DIVRM 7))[31:0];"
    assert not {"/", "%"} & set(logic_of(tmp_path, body))
