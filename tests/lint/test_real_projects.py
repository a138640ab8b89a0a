"""`check` on the project's own specification, on a new project, and on pto-spec."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from tests.lint.linting import EXAMPLE_FILE, checked, invoke
from tests.projects import edit, specparse, write

ROOT = Path(__file__).parents[2]


def test_our_specification_passes_strictly():
    assert checked(ROOT / "spec", strict=True).diagnostics == ()


def test_a_new_project_checks_tests_and_builds(tmp_path):
    root = tmp_path / 'my "first" spec'
    assert specparse("init", root).returncode == 0
    for command in (["check", "--strict", "--tests"], ["test"], ["build"]):
        result = specparse(*command, cwd=root)
        assert result.returncode == 0, result.stderr
    assert (root / "generated/verilog/SaturatingAdd.v").is_file()


@pytest.mark.parametrize("name", ["specparse.toml", "ndf.yaml", "spec/saturating-add.asl"])
def test_init_leaves_an_existing_project_alone(tmp_path, name):
    write(tmp_path, {name: "mine"})
    assert invoke("init", tmp_path).exit_code == 2
    assert [file.read_text() for file in tmp_path.rglob("*") if file.is_file()] == ["mine"]


def test_init_keeps_a_gitignore(tmp_path):
    write(tmp_path, {".gitignore": "mine"})
    assert invoke("init", tmp_path, "--name", "alu").exit_code == 0
    assert (tmp_path / ".gitignore").read_text() == "mine"
    assert 'name = "alu"' in (tmp_path / "specparse.toml").read_text()


def test_pto_spec_has_only_its_known_warnings(pto_spec):
    result = checked(pto_spec)
    counts = Counter(found.rule for found in result.diagnostics)
    assert result.passed
    assert counts["vacuous-test"] == 206
    assert counts["untested-contract"] == 259 + 13
    assert counts["unimplemented-impdef"] == 3
    assert 340 <= counts["undeclared-dependency"] <= 380


def test_a_profile_without_its_hook_gives_two_errors(pto_spec, shared, tmp_path):
    for folder in ("asl", "build"):
        shutil.copytree(pto_spec / folder, tmp_path / folder, copy_function=shutil.copyfile)
    shutil.copyfile(pto_spec / "ndf.yaml", tmp_path / "ndf.yaml")
    unit = "asl/arch/profile/matrix-postprocess.asl"
    shutil.copyfile(shared / "systems/postprocess/matrix-postprocess.asl", tmp_path / unit)
    errors = [found for found in checked(tmp_path).diagnostics if found.severity == "error"]
    assert [(found.file, found.line) for found in errors] == [(unit, 1), (unit, 11)]


def test_the_manual_s_project_is_clean_and_its_sample_error_is_real(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, dict(EXAMPLE_FILE.findall((ROOT / "docs/projects.md").read_text())))
    assert checked(tmp_path, strict=True, tests=True).diagnostics == ()
    edit(tmp_path / "spec/counter.asl", "[[PTO-STATE-COUNT]]", "[[PTO-STATE-CONT]]")
    sample = (ROOT / "docs/lint.md").read_text().split("```\n")[1]
    assert invoke("check").stderr.startswith(sample)
