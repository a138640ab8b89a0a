"""The whole job on pto-spec: its test suite, and its post-processing as Python and as Verilog."""

import json
import shutil
import subprocess

import pytest

from tests.projects import edit, specparse


@pytest.fixture
def checkout(pto_spec, tmp_path):
    for part in ("asl", "build", "tests/asl"):
        shutil.copytree(pto_spec / part, tmp_path / part)
    shutil.copy(pto_spec / "ndf.yaml", tmp_path)
    return tmp_path


def test_the_suite_passes_until_a_fault_is_planted(pto_spec, checkout):
    with open(checkout / "build/support.asl", "w") as support:
        generate = [pto_spec / "scripts/generate-asl-decoders", "--kind", "monolithic"]
        subprocess.run(generate, stdout=support, check=True)
    command = ("test", "--test-support", "build/support.asl")
    assert specparse(*command, cwd=checkout).stdout.startswith("3352 passed, 0 failed")
    unit = checkout / "asl/arch/profile/matrix-quantization.asl"
    edit(unit, "SInt(ASR(value, shift))", "SInt(ASR(value, shift - 1))")
    result = specparse(*command, cwd=checkout)
    assert result.returncode == 1
    assert "FAILED" in result.stderr


def test_post_processing_matches_its_vectors_and_is_traced(checkout, shared):
    units = shared / "systems/postprocess"
    for name, folder in [("postprocess", "arch/profile"), ("scale", "tile/model/execution")]:
        shutil.copyfile(units / f"matrix-{name}.asl", checkout / f"asl/{folder}/matrix-{name}.asl")
    assert specparse("build", "--verilog", "MatrixShiftS32ToS16", cwd=checkout).returncode == 0
    artifacts = json.loads((checkout / "generated/manifest.json").read_text())["artifacts"]
    (base,) = (each for each in artifacts if each["symbol"] == "MatrixPostQuantBaseWithFlags")
    assert {"id": "PTO-MATRIX-POSTPROCESS-BITEXACT-001", "link": "owns"} in base["contracts"]
    assert specparse("verify", "--verilog", "MatrixShiftS32ToS16", cwd=checkout).returncode == 0
    result = specparse("verify", "--vectors", units / "vectors.jsonl", cwd=checkout)
    assert "3 passed, 0 failed" in result.stdout
    assert "2500 without fault" in result.stdout.replace(",", "")
