"""Coverage and impact on a real specification."""

import json
import shutil
from xml.etree import ElementTree

from specparse.driver.evidence import load_matrix
from tests.projects import commit, edit, line_of, specparse
from tests.report.demo import opened

UNIT = "asl/arch/profile/matrix-quantization.asl"


def test_a_gap_shows_and_a_change_selects_the_tests_that_it_breaks(pto_spec, tmp_path):
    for part in ("asl", "build", "tests/asl/arch/profile"):
        shutil.copytree(pto_spec / part, tmp_path / part)
    for file in ("ndf.yaml", ".gitignore"):
        shutil.copy(pto_spec / file, tmp_path)
    commit(tmp_path)
    assert specparse("test", "--coverage", cwd=tmp_path).returncode == 0
    [gap] = load_matrix(opened(tmp_path)).coverage("MatrixShiftS32ToS16").missed
    assert gap.line == line_of(tmp_path / UNIT, "shifted < -32768")

    edit(tmp_path / UNIT, "SInt(ASR(value, shift))", "SInt(ASR(value, shift - 1))")
    found = json.loads(
        specparse("impact", "--since", "HEAD", "--format", "json", cwd=tmp_path).stdout
    )
    specparse("test", "--junit", "all.xml", cwd=tmp_path)
    cases = ElementTree.parse(tmp_path / "all.xml").iter("testcase")
    failing = {case.get("name") for case in cases if case.find("failure") is not None}
    assert found["contracts"] == ["PTO-MATRIX-QUANT-BITEXACT-001"]
    assert failing and failing <= set(found["tests"])
    assert len(found["tests"]) < 10
