"""`specparse verify`, as a user runs it."""

import json
import os
import re
import sys
from pathlib import Path

import pytest

from specparse.driver.verify import verify
from specparse.source.diagnostics import SpecError, UsageError
from tests.projects import specparse, write
from tests.verilog.simulation import assert_agrees, workspace_for

SPEC = """
type Mode of enumeration { Up, Down, Hold };
type Control of record { mode: Mode, saturating: boolean };
var _Total: record_of_counts;
type record_of_counts of record { count: integer {0..200}, other: integer };

func Sum(a: bits(16), b: bits(16)) => bits(16)
begin
    assert a != Ones{16};
    return a + b;
end;

func Step(x: integer {-4..5}, control: Control) => (integer {-5..6}, Mode)
begin
    let moved = if control.mode == Up then x + 1 else if control.mode == Down then x - 1 else x;
    return (moved, control.mode);
end;

func Count(by: bits(6))
begin
    _Total.count = (_Total.count + UInt(by)) as integer {0..200};
end;

func Picky(key: bits(32), fields: bits(96)) => bits(12)
begin
    assert key[31:4] == 0xabcdef1[27:0];
    var total = Zeros{12};
    for i = 0 to 7 do
        assert UInt(fields[12 * i +: 12]) < 40;
        total = total + fields[12 * i +: 12];
    end;
    return total;
end;
"""


def built(folder, flag, old, new):
    """Builds a module, and edits its file."""
    write(folder, {"unit.asl": SPEC})
    assert specparse("build", "unit.asl", "--verilog", flag, cwd=folder).returncode == 0
    (path,) = folder.glob("generated/verilog/*.v")
    text, edits = re.subn(old, new, path.read_text())
    assert edits
    path.write_text(text)


def failure_of(folder, flag, **options):
    (verdict,) = verify(workspace_for(folder, SPEC, flag), count=100, **options).verdicts
    return verdict.failure


def test_a_broken_module_fails_with_its_smallest_input_and_a_waveform(tmp_path):
    built(tmp_path, "Sum", r"a \+ b", "a | b")
    run = specparse("verify", "unit.asl", "--verilog", "Sum", cwd=tmp_path)
    assert run.returncode == 1
    a, b = re.findall(r"^ +[ab] = (\w+)$", run.stdout, re.M)
    assert a == b and int(a, 16).bit_count() == 1
    assert "result: Verilog gives" in run.stdout and "Sum.v is not what" in run.stdout
    assert "$enddefinitions" in (tmp_path / "build/verify/Sum.vcd").read_text()
    fresh = specparse("verify", "unit.asl", "--verilog", "Sum", "--fresh", cwd=tmp_path)
    assert fresh.returncode == 0


@pytest.mark.parametrize(
    ("flag", "old", "new", "reported"),
    [
        ("Sum", "assign fault = .*", "assign fault = 0;", "fault: Verilog gives 0, the model 1"),
        ("Sum", "assign fault = .*", "assign fault = 1;", "fault: Verilog gives 1, the model 0"),
        ("Sum", "assign result = .*", "", "result: Verilog gives 'bzzzz"),
        ("Sum", "endmodule", "initial $finish; endmodule", "stopped before the last input"),
        ("Sum", "endmodule", "", "iverilog failed"),
        ("Sum@2", r"(assign result = \w+)_s2", r"\1_s1", "result: Verilog gives"),
        ("Count", r"(assign Total_count_out = ).*", r"\1 0;", "Total_count_out: Verilog gives 0"),
    ],
)
def test_each_kind_of_breakage_is_found(tmp_path, flag, old, new, reported):
    built(tmp_path, flag, old, new)
    summary, details, _ = failure_of(tmp_path, flag)
    assert reported in "\n".join([summary, *details])


def test_verilator_finds_a_mismatch_too(tmp_path):
    built(tmp_path, "Sum@2", r"a \+ b", "a ^ b")
    failure = failure_of(tmp_path, "Sum@2", simulator="verilator", keep=tmp_path / "kept")
    assert failure.details[-1].startswith("result: Verilog gives 0x0,")
    assert (tmp_path / "kept/Sum_p2.vcd").exists()


def test_few_inputs_are_all_tried_and_those_outside_their_types_must_fault(tmp_path):
    (verdict,) = assert_agrees(tmp_path, SPEC, "Step")
    assert (verdict.exhaustive, verdict.inputs, verdict.clean) == (True, 16 * 4 * 2, 10 * 3 * 2)


def test_inputs_are_steered_past_assertions(tmp_path):
    for verdict in assert_agrees(tmp_path, SPEC, "Picky", "Picky@2", "Count@1"):
        assert verdict.inputs > verdict.clean >= 150


def test_every_function_is_verified_or_refused(tmp_path):
    text = SPEC + "func Any(x: integer) => integer begin return x; end;"
    verification = verify(workspace_for(tmp_path, text), count=20)
    assert verification.passed and len(verification.verdicts) == 4
    assert [refusal.symbol for refusal in verification.refused] == ["Any"]


STEP = {"function": "Step", "args": {"x": "-0x4", "control": {"mode": "Down", "saturating": True}}}


def with_vectors(folder, *lines, flags=("Step",)):
    texts = (line if isinstance(line, str) else json.dumps(line) for line in lines)
    (folder / "v.jsonl").write_bytes(("\ufeff" + "\r\n".join(texts)).encode())
    return verify(workspace_for(folder, SPEC, *flags), vectors=folder / "v.jsonl")


def test_vectors_give_inputs_state_and_results(tmp_path):
    count = {"module": "Count", "args": {"by": 9}}
    lines = [STEP | {"result": [-5, "Down"]}, "", count, count | {"state": {"Total_count_in": 199}}]
    other = {"function": "Sum", "args": {}}
    verification = with_vectors(tmp_path, *lines, other, flags=("Step@2", "Count"))
    assert verification.passed and verification.skipped_vectors == 1
    assert [(v.inputs, v.clean) for v in verification.verdicts] == [(1, 1), (2, 1)]


def test_a_result_that_the_model_does_not_give_fails(tmp_path):
    (verdict,) = with_vectors(tmp_path, STEP | {"result": [-3, "Down"]}).verdicts
    assert verdict.failure.details[-1] == "result_0: the file has -3, the model -5"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "this is not JSON"),
        ("[1]", "a vector is an object"),
        ({"function": "Step", "args": {"x": 1}}, "`args` lacks `control`"),
        (STEP | {"args": STEP["args"] | {"y": 1}}, "`Step` has no `y`"),
        (STEP | {"args": STEP["args"] | {"x": 99}}, "`x` cannot take its value from 99"),
        (STEP | {"args": STEP["args"] | {"control": 3}}, "`control_mode` cannot take"),
    ],
)
def test_a_bad_vector_is_located(tmp_path, line, message):
    with pytest.raises(SpecError, match=rf"v\.jsonl:2: {message}"):
        with_vectors(tmp_path, STEP, line)


def test_a_named_module_needs_a_vector(tmp_path):
    with pytest.raises(UsageError, match="no line for `Sum`"):
        with_vectors(tmp_path, STEP, flags=("Step", "Sum"))


def test_a_missing_simulator_says_how_to_install_one(tmp_path):
    write(tmp_path, {"unit.asl": SPEC})
    bare = os.environ | {"PATH": str(Path(sys.executable).parent / "nothing")}
    run = specparse("verify", "unit.asl", "--verilog", "Sum", cwd=tmp_path, env=bare)
    assert run.returncode == 2 and "apt install iverilog" in run.stderr


def test_verifying_nothing_is_an_error(tmp_path):
    run = specparse("verify", cwd=write(tmp_path, {"unit.asl": SPEC}))
    assert run.returncode == 2 and "--verilog" in run.stderr
