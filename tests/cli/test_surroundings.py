"""The command in odd places, with odd streams and odd file names."""

import os
import resource
import shlex
import subprocess
import sys

import pytest

from tests.projects import COMMAND, COUNTER, asl_test, specparse, unit, write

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


def test_loose_files_leave_what_the_project_recorded(project):
    spare = unit("SPARE", "constant IDLE = 1; // Naïve.\n")
    write(project, {"spare.asl": spare, "a.asl": asl_test("A", ""), "b.asl": asl_test("B", "")})
    for paths in ([], ["spare.asl", "a.asl"]):
        specparse("check", "--update-baseline", *paths, cwd=project)
        specparse("test", "--coverage", *paths, cwd=project)
        assert specparse("accept", *paths, cwd=project).returncode == (2 if paths else 0)
        assert specparse("check", "--strict", cwd=project).returncode == 0
        assert (project / "specparse-baseline.json").read_text().count("U+00EF") == 1
        assert "DEMO-COUNTER-001" in (project / "specparse.lock").read_text()
        assert "DEMO-TEST-B" in (project / "build/specparse-evidence.json").read_text()


def test_a_report_cut_short_is_an_error_when_output_is_unbuffered(project):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

    with open(project / "out.json", "w") as out:
        command = [*COMMAND, "check", "--no-cache", "--format", "json"]
        environment = {**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"}
        options = {"cwd": project, "env": environment, "preexec_fn": limit_file_size}
        result = subprocess.run(command, stdout=out, stderr=subprocess.PIPE, text=True, **options)
    assert (result.returncode, result.stderr) == (2, "error: File too large\n")


def test_a_link_to_nothing_is_not_passed_over(project):
    (project / "moved.asl").symlink_to("elsewhere.asl")
    result = specparse("check", cwd=project)
    assert (result.returncode, "cannot read moved.asl" in result.stderr) == (2, True)
