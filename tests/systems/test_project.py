"""spec/ as a project: clean, traced, and passing its own tests here and under ASLRef."""

import json
import shutil
from xml.etree import ElementTree

import pytest

from tests.systems.backends import ROOT, execute, specparse

PROGRAMS = sorted((ROOT / "spec" / "tests").rglob("*.asl"))
UNITS = sorted(set((ROOT / "spec").rglob("*.asl")) - set(PROGRAMS))


@pytest.mark.parametrize("path", [".", "spec"])
def test_has_no_warning(path):
    report = specparse("check", path, "--strict", "--tests", "--format", "json", cwd=ROOT)
    assert json.loads(report) == {"diagnostics": []}


def test_passes_its_own_tests(tmp_path):
    specparse("test", "spec", "--junit", tmp_path / "junit.xml", cwd=ROOT)
    assert len(list(ElementTree.parse(tmp_path / "junit.xml").iter("testcase"))) == len(PROGRAMS)


def test_every_artifact_has_a_contract(generated):
    artifacts = json.loads((generated / "manifest.json").read_text())["artifacts"]
    assert all(artifact["contracts"] for artifact in artifacts)
    owners = {
        artifact["kind"]
        for artifact in artifacts
        if artifact["symbol"] == "TileProfileMatrixPostProcessWithFlags"
        and {"id": "PTO-MATRIX-POSTPROCESS-BITEXACT-001", "link": "owns"} in artifact["contracts"]
    }
    assert owners == {"python", "verilog"}


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_aslref_passes_the_test(aslref, program):
    execute(aslref, *UNITS, program)


PLANTED_FAULTS = {
    "NUM-ROUNDING-MODES": ("numeric/rounding", "(tie && odd)", "(tie && !odd)"),
    "NUM-ROUND-TO-FORMAT": ("numeric/rounding", "&& code < 2 ^ F", "&& lower < 2 ^ F"),
    "PE-MATH-FAST": ("precision/math-fast", "KindOf{32}(a, Binary32())", "cut.kind"),
    "LANE-SUMS": ("lane/sums", "256 * s + UInt(s_lo)", "256 * s"),
    "MATRIX-FLOAT-OVERFLOW": ("matrix/float-output", "> 448.0", ">= 464.0"),
    "MATRIX-COMMIT": ("matrix/commit", " OR group_flags", ""),
}


@pytest.mark.parametrize("contract", PLANTED_FAULTS)
def test_a_contracts_own_test_catches_its_violation(tmp_path, contract):
    unit, right, wrong = PLANTED_FAULTS[contract]
    path = shutil.copytree(ROOT / "spec", tmp_path / "spec") / f"{unit}.asl"
    assert right in path.read_text()
    path.write_text(path.read_text().replace(right, wrong))
    specparse("test", tmp_path, "-k", f"{contract}-TEST", "--junit", tmp_path / "out.xml", status=1)
    (case,) = ElementTree.parse(tmp_path / "out.xml").iter("testcase")
    assert case.find("failure") is not None
