"""The benchmark's inputs are sound. Nothing here is timed."""

import os
import subprocess
import sys
from pathlib import Path

from tests.projects import specparse
from tools.benchmark.inputs import edit_function
from tools.benchmark.scale import write_specification


def test_the_generated_specification_passes_its_tests_after_an_edit(tmp_path):
    write_specification(tmp_path, 6)
    before = (tmp_path / "unit5.asl").read_text()
    edit_function(tmp_path, "Mix5_0")
    assert (tmp_path / "unit5.asl").read_text() != before
    assert specparse("test", cwd=tmp_path).stdout.startswith("24 passed, 0 failed")


def test_a_section_without_its_input_is_skipped_with_the_reason():
    done = subprocess.run(
        [sys.executable, "-m", "tools.benchmark", "headline"],
        cwd=Path(__file__).parents[1],
        env={**os.environ, "SPECPARSE_SHARED": ""},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "SPECPARSE_SHARED is not set" in done.stderr
