"""The command in odd places, with odd streams and odd file names."""

import os
import shlex
import subprocess
import sys

import pytest

from tests.projects import COMMAND, COUNTER, specparse, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and raw names")


@pytest.fixture
def project(tmp_path):
    counter = COUNTER.replace("The unit", "The 计数器")
    return write(tmp_path, {"specparse.toml": "", "counter.asl": counter, "notes/a.md": ""})


@pytest.mark.parametrize(
    ("script", "status", "message"),
    [
        ("{} graph >&-", 0, ""),
        ("{} check 2>&-", 0, ""),
        ("{} graph >/dev/full", 2, "error: No space left on device\n"),
        ("mkdir d; cd d; rmdir ../d; {} check", 2, "error: No such file or directory\n"),
    ],
)
def test_a_failing_system_gives_no_traceback(project, script, status, message):
    command = ["sh", "-c", script.format(shlex.join(COMMAND))]
    result = subprocess.run(command, cwd=project, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (status, message)


def test_reports_are_utf8_in_any_locale(project):
    environment = {**os.environ, "PYTHONIOENCODING": "latin-1"}
    result = specparse("why", "DEMO-COUNTER-001", cwd=project, env=environment, encoding="utf-8")
    assert "The 计数器 MUST" in result.stdout


def test_a_file_name_need_not_be_utf8(project):
    (project / "counter.asl").rename(project / os.fsdecode(b"caf\xe9.asl"))
    assert specparse("trace", cwd=project).returncode == 0


def test_a_working_folder_with_no_asl_stands_for_its_project(project):
    assert specparse("graph", cwd=project / "notes").stdout == "DEMO-COUNTER\n"
    assert specparse("graph", "notes", cwd=project).returncode == 2


def test_a_damaged_manifest_is_named_and_stops_only_the_build(project):
    specparse("build", "--verilog", "Twice", cwd=project)
    write(project, {"generated/manifest.json": "<<<<<<< HEAD", "generated/verilog/Twice.v": "old"})
    result = specparse("build", "--verilog", "Twice", cwd=project)
    assert (result.returncode, result.stderr.count("error[")) == (1, 1)
    assert "merge conflict" in result.stderr
    assert specparse("why", "Twice", cwd=project).returncode == 0


def test_stale_output_is_named_from_the_working_folder(project):
    specparse("build", cwd=project)
    stale = specparse("build", "--check", "--verilog", "Twice", cwd=project).stderr
    assert stale.startswith("generated: error[SP703")
    assert "verilog/Twice.v is out of date" in stale


@pytest.mark.parametrize("flags", [["test", "--junit"], ["trace", "--format", "csv", "-o"]])
@pytest.mark.parametrize("file", ["counter.asl", "specparse.toml"])
def test_a_report_never_replaces_a_source(project, flags, file):
    before = (project / file).read_bytes()
    result = specparse(*flags, file, cwd=project)
    assert (result.returncode, (project / file).read_bytes()) == (2, before)
    assert "refusing to overwrite" in result.stderr


def test_the_name_of_a_report_chooses_its_format(project):
    specparse("trace", "-o", "matrix.csv", cwd=project)
    printed = specparse("trace", "--format", "csv", "-o", "-", cwd=project).stdout
    assert printed.startswith("id,kind,")
    assert (project / "matrix.csv").read_text(encoding="utf-8") == printed
