"""The `check` command, and the forms in which it writes findings."""

import json
from pathlib import Path

import yaml

from specparse.report.diagnostics.github import render_github
from specparse.report.diagnostics.text import render_text
from specparse.source.diagnostics import Diagnostic
from tests.lint.linting import as_json, invoke
from tests.projects import edit, specparse, write

CORE = "asl/arch/state/core.asl"


def finding(message="wrong", file="a.asl", line=1, column=1, length=1, **rest):
    return Diagnostic("SP301", "some-rule", "error", message, file, line, column, length, **rest)


def test_text_marks_the_span(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"a.asl": "\n/* 步 */ x = carri;\n"}))
    found = finding(line=2, column=13, length=5, help="try `carry`", notes=("x is 1",))
    assert render_text([found], tmp_path) == (
        "a.asl:2:13: error[SP301 some-rule]: wrong\n"
        "    2 | /* 步 */ x = carri;\n"
        "      |              ^^^^^\n"
        "      = note: x is 1\n"
        "      = help: try `carry`\n"
    )


def test_text_shows_only_the_quoted_part_of_a_long_line(tmp_path):
    write(tmp_path, {"a.asl": f"{'a ' * 5000}PTO-X{' b' * 5000}\n"})
    _, excerpt, carets = render_text([finding("no `PTO-X`")], tmp_path).splitlines()
    assert len(excerpt) < 130
    assert excerpt[carets.index("^") :].startswith("PTO-X b")
    assert carets.count("^") == 5


def test_text_cannot_drive_a_terminal_or_start_a_line(tmp_path):
    write(tmp_path, {"a.asl": "// \x1b[2J\n"})
    text = render_text([finding("a\n::error::b\x1b")], tmp_path)
    assert "\x1b" not in text
    assert "\n::error" not in text


def test_text_for_a_place_that_is_no_file(tmp_path):
    assert render_text([finding(file="--set")], tmp_path).startswith("--set:1:1: error")


def test_github_annotations_are_escaped(tmp_path):
    found = finding("100%\n::error::x", file="a,b:c.asl", help="h")
    assert render_github([found], tmp_path) == (
        "::error file=a%2Cb%3Ac.asl,line=1,col=1,title=SP301 some-rule"
        "::100%25%0A::error::x%0Ahelp: h\n"
    )


def test_many_warnings_are_summarised_in_text_only(tree):
    spare = "".join(f"constant SPARE{n} = {n};\n" for n in range(7))
    edit(tree / CORE, "constant STEP", spare + "constant STEP")
    result = invoke("check", tree)
    assert (result.exit_code, result.stdout) == (0, "")
    assert "7  SP106 unused-constant" in result.stderr
    assert "SPARE3" not in result.stderr
    assert result.stderr.endswith("check passed: 7 warnings in 4 files\n")
    assert "SPARE3" in invoke("check", tree, "--verbose").stderr
    assert "SPARE3" in invoke("check", tree, "--rule", "unused-constant").stderr
    assert "SPARE3" not in invoke("check", tree, "--rule", "vacuous-test").stderr
    assert "SP106" in invoke("check", tree, "--format", "text").stdout
    assert len(as_json(tree)) == 7
    assert invoke("check", tree, "--strict").exit_code == 1


def test_tests_that_lack_their_support_get_one_error_and_a_hint(tree):
    for file in tree.glob("tests/**/*.asl"):
        edit(file, "return 0;", "Validate(); return 0;")
    text = invoke("check", tree, "--tests").stderr
    assert (text.count("error["), text.count("--test-support")) == (1, 1)
    assert len(as_json(tree, "--tests")) == 2


def test_no_cache_leaves_the_cache_folder_alone(tree, tmp_path, monkeypatch):
    monkeypatch.setenv("SPECPARSE_CACHE_DIR", str(tmp_path / "cache"))
    assert specparse("check", tree, "--no-cache").returncode == 0
    assert not (tmp_path / "cache").exists()


def test_json(tree):
    assert as_json(tree) == []
    edit(tree / CORE, "+ STEP", "+ STPE")
    [found] = as_json(tree)
    assert found["message"]
    expected = {"code": "SP301", "rule": "undefined-name", "severity": "error", "file": CORE}
    assert found.items() >= {**expected, "line": 11, "column": 23}.items()


def test_a_bad_configuration_is_reported_in_the_requested_format(tree):
    write(tree, {"specparse.toml": "\nnam = 1\n"})
    assert [(found["file"], found["line"]) for found in as_json(tree)] == [("specparse.toml", 2)]


def test_ci_formats_name_files_from_the_working_folder(tree, monkeypatch):
    monkeypatch.chdir(tree.parent)
    edit(tree / CORE, "level=L1", "level=L2")
    assert invoke("check", tree, "--format", "github").stdout.startswith(
        f"::error file=my spec/{CORE},line=4,"
    )
    outcome = invoke("check", tree, "--format", "sarif")
    log = json.loads(outcome.stdout)
    assert (outcome.exit_code, log["version"]) == (1, "2.1.0")
    [run] = log["runs"]
    [result] = run["results"]
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert (result["level"], result["ruleId"]) == ("error", rule["id"])
    assert rule["shortDescription"]["text"] == "A clause's kind disagrees with its level."
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": f"my%20spec/{CORE}"},
        "region": {"startLine": 4, "startColumn": 1},
    }


def test_wrong_usage_exits_with_2(tree, tmp_path):
    (tmp_path / "empty").mkdir()
    assert invoke("check", tmp_path / "empty").exit_code == 2
    assert invoke("check", tree, "--rule", "unusd-constant").exit_code == 2


def test_the_pre_commit_hook_runs(tree, monkeypatch):
    [hook] = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    monkeypatch.chdir(tree)
    assert invoke(*hook["entry"].split()[1:]).exit_code == 0
