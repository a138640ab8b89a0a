import json
import shutil

import pytest

from specparse.driver.impact import impact
from specparse.source.diagnostics import UsageError
from tests.projects import commit, edit, git, specparse, unit, write
from tests.report.demo import ALL_TESTS, FILES, opened, program, record

SUPPORT = {
    "build/support.asl": (
        "func ViaClamp() begin Inner(); end;\n"
        "func Inner() begin assert Clamp(1) == 1; end;\n"
        "func ViaNothing() begin assert UInt('1') == 1; end;\n"
    ),
    "tests/via.asl": program("VIA", [], "ViaClamp();"),
    "tests/apart.asl": program("APART", [], "ViaNothing();"),
}
GENERATED = {
    "build/table.asl": "pure func Table() => integer begin return 1; end;\n",
    "table.txt": "1\n",
    "tests/table.asl": program("TABLE", [], "assert Table() == 1;"),
    "specparse.toml": FILES["specparse.toml"] + '[generated.table]\ninputs = ["*.txt"]\n',
}


def assess(root, **flags):
    return impact(opened(root, **flags), "HEAD")


def selected(root, **flags):
    return {id.removeprefix("DEMO-TEST-") for id in assess(root, **flags).selection.tests}


def notes(root, **flags):
    return " ".join(assess(root, **flags).selection.notes)


def break_clamp(root):
    edit(root / "asl/clamp.asl", "return LIMIT;", "return 0;")


def forget_evidence(root):
    (root / "build/specparse-evidence.json").unlink()


def test_comments_layout_line_endings_and_moves_are_no_change(root):
    edit(root / "asl/clamp.asl", "    return x;", "    // Inside.\n    return   x ;")
    edit(root / "tests/high.asl", "assert Clamp", "assert /* Large. */ Clamp")
    (root / "asl/scale.asl").write_bytes(
        b"\xef\xbb\xbf" + FILES["asl/scale.asl"].replace("\n", "\r\n").encode()
    )
    (root / "asl/count.asl").rename(root / "asl/moved here.asl")
    found = assess(root)
    assert (found.declarations, found.contracts, found.selection.tests) == ([], {}, [])


def test_json_names_functions_contracts_artifacts_and_the_tests_that_ran_them(root):
    break_clamp(root)
    found = json.loads(specparse("impact", "--since", "HEAD", "--format", "json", cwd=root).stdout)
    assert found["functions"] == ["Clamp"]
    assert found["contracts"] == ["DEMO-CLAMP-001"]
    assert found["dependent_contracts"] == ["DEMO-SCALE-001"]
    assert found["tests"] == ["DEMO-TEST-HIGH", "DEMO-TEST-LIMITED"]
    assert found["selection"] == "coverage"
    python, verilog = found["artifacts"]
    assert "def Clamp" in (root / "generated" / python).read_text()
    assert verilog == "verilog/Scale.v"


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_views_for_people(root, format):
    break_clamp(root)
    shown = specparse("impact", "--since", "HEAD", "--format", format, cwd=root).stdout
    for expected in ("2 of 4 tests", "asl/clamp.asl:", "DEMO-CLAMP-001", "Scale.v", "coverage"):
        assert expected in shown


def test_test_since_runs_the_selection(root):
    break_clamp(root)
    assert "1 passed, 1 failed" in specparse("test", "--since", "HEAD", cwd=root).stdout


def test_evidence_recorded_after_the_change_serves_too(root):
    break_clamp(root)
    record(root)
    assert selected(root) == {"HIGH", "LIMITED"}


def test_without_evidence_the_static_graph_decides_and_says_so(root):
    forget_evidence(root)
    break_clamp(root)
    assert selected(root) == {"HIGH", "LIMITED", "FREE"}
    assert "static graph" in notes(root)


def test_evidence_older_than_the_revision_rules_nothing_out(root):
    edit(root / "asl/scale.asl", "if limited then", "if !limited then")
    commit(root)
    break_clamp(root)
    assert "FREE" in selected(root)


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        ("clamp", "LIMIT = 100", "LIMIT = 99", {"HIGH", "LIMITED", "FREE"}),
        (
            "clamp",
            "Clamp(x: integer {-512..511})",
            "Clamp(x: integer {-512..510})",
            {"HIGH", "LIMITED", "FREE"},
        ),
        ("count", "integer = 0", "integer = 1", {"IDLE"}),
    ],
)
def test_what_coverage_cannot_see_is_selected_statically(root, file, old, new, expected):
    edit(root / f"asl/{file}.asl", old, new)
    record(root)
    assert selected(root) == expected
    assert assess(root).selection.method == "static"


def test_a_function_that_runs_at_compile_time_is_selected_statically(root):
    edit(root / "asl/clamp.asl", "LIMIT = 100", "LIMIT = (93 + Orphan()) as integer {0..200}")
    commit(root)
    record(root)
    edit(root / "asl/helpers.asl", "return 7", "return 8")
    assert selected(root) == {"HIGH", "LIMITED", "FREE"}


@pytest.mark.parametrize("overload", ["", "pure func Halve(x: real) => real begin return x; end;"])
def test_a_function_that_a_test_runs_at_compile_time_selects_it(root, overload):
    edit(root / "asl/helpers.asl", "pure func Orphan", f"{overload}\npure func Orphan")
    text = program("EARLY", [], "assert N == 4;") + "constant N = Scale(8, FALSE);\n"
    commit(write(root, {"tests/early.asl": text}))
    record(root)
    edit(root / "asl/helpers.asl", "DIVRM 2", "DIVRM 4")
    assert "EARLY" in selected(root)


def test_an_initialiser_that_runs_before_every_test_selects_all(root):
    start = "func Start() => integer begin return 0; end;\nvar other: integer = Start();\n"
    edit(root / "asl/count.asl", "var count", f"{start}var count")
    commit(root)
    edit(root / "asl/count.asl", "return 0;", "assert FALSE; return 0;")
    assert selected(root) == ALL_TESTS


def test_a_changed_enumeration_selects_tests_that_only_name_a_label(root):
    files = {
        "asl/mode.asl": unit("MODE", "type Mode of enumeration {Fast, Slow};\n"),
        "tests/mode.asl": program("MODE", [], "assert Slow == Slow;"),
    }
    commit(write(root, files))
    record(root)
    edit(root / "asl/mode.asl", "Fast, Slow", "Fast")
    assert selected(root) == {"MODE"}


def test_a_deleted_unit_removes_its_functions_and_contract(root):
    (root / "asl/count.asl").unlink()
    found = assess(root)
    assert [(c.name, c.how) for c in found.declarations] == [
        ("Bump", "removed"),
        ("count", "removed"),
    ]
    assert found.contracts == {"DEMO-COUNT-001": "removed"}
    assert found.selection.tests == ["DEMO-TEST-IDLE"]


def test_each_name_of_a_shared_declaration_counts(root):
    edit(root / "asl/count.asl", "var count", "var p, q: integer;\nvar count")
    commit(root)
    edit(root / "asl/count.asl", "var p, q", "var q, r")
    changes = [(change.name, change.how) for change in assess(root).declarations]
    assert changes == [("p", "removed"), ("q", "changed"), ("r", "added")]


def test_new_and_changed_tests_are_selected(root):
    write(root, {"tests/new.asl": program("NEW", [], "assert TRUE;")})
    edit(root / "tests/free.asl", "400", "402")
    assert selected(root) == {"NEW", "FREE"}


def test_changed_text_names_the_contract_and_needs_no_test(root):
    edit(root / "asl/clamp.asl", "MUST do", "MUST NOT do")
    found = assess(root)
    assert found.contracts == {"DEMO-CLAMP-001": "its text changed"}
    assert found.selection.tests == []


def test_settings_select_all_only_if_they_change_what_runs(root):
    edit(root / "specparse.toml", 'name = "demo"', 'name = "other"')
    assert selected(root) == set()
    edit(root / "specparse.toml", '["asl"]', '["asl/*.asl"]')
    assert selected(root) == ALL_TESTS


def test_the_static_graph_runs_through_test_support(root):
    commit(write(root, SUPPORT))
    forget_evidence(root)
    break_clamp(root)
    support = (root / "build/support.asl",)
    assert selected(root, test_support=support) == {"HIGH", "LIMITED", "FREE", "VIA"}
    assert "build/support.asl; it is assumed unchanged" in notes(root, test_support=support)
    assert selected(root) == {"HIGH", "LIMITED", "FREE", "VIA", "APART"}
    assert "--test-support" in notes(root)


def test_an_ignored_file_is_judged_by_its_inputs_and_by_the_evidence(root):
    commit(write(root, GENERATED))
    record(root)
    assert selected(root) == set()
    assert "build/table.asl; it is assumed unchanged" in notes(root)
    edit(root / "build/table.asl", "return 1", "return 2")
    assert selected(root) == {"TABLE"}
    forget_evidence(root)
    edit(root / "table.txt", "1", "2")
    assert selected(root) == {"TABLE"}
    assert "all of it is assumed changed" in notes(root)


def test_a_project_below_the_top_of_its_repository(root):
    shutil.rmtree(root / ".git")
    commit(root.parent)
    break_clamp(root)
    assert selected(root) == {"HIGH", "LIMITED"}
    write(root.parent, {".gitignore": f"/{root.name}/\n"})
    git(root.parent, "rm", "-rq", "--cached", "--force", root.name)
    commit(root.parent)
    with pytest.raises(UsageError, match="ignores every source"):
        assess(root)


def test_no_command_in_the_git_configuration_runs(root):
    git(root, "config", "core.fsmonitor", "touch ran")
    git(root, "config", "filter.spy.clean", "touch ran")
    write(root, {".gitattributes": "* filter=spy\n", "asl/new.asl": unit("NEW", "")})
    break_clamp(root)
    assert selected(root) == {"HIGH", "LIMITED"}
    assert not (root / "ran").exists()


@pytest.mark.parametrize("revision", ["nowhere", "--output=x", ""])
def test_an_unknown_revision_is_wrong_usage(recorded, revision):
    with pytest.raises(UsageError, match="no revision"):
        impact(opened(recorded), revision)


def test_outside_a_repository_is_wrong_usage(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    result = specparse("impact", "--since", "HEAD", cwd=write(tmp_path, FILES))
    assert result.returncode == 2
    assert "git cannot read the history" in result.stderr


@pytest.mark.parametrize("before", ["", "var Ready = 1;"])
def test_an_initialiser_in_test_support_bears_on_every_test(root, before):
    flags = ("--test-support", "support.asl")
    checked = "func Checked() => integer begin assert Spare() == 2; return 1; end;\n"
    commit(write(root, {"support.asl": checked + before}))
    record(root, *flags)
    write(root, {"support.asl": checked + "var Ready = Checked();"})
    result = specparse("test", "--since", "HEAD", *flags, cwd=root)
    assert result.stdout.startswith("0 passed, 4 failed")


@pytest.mark.parametrize("file", ["support.asl", "asl/ready.asl"])
@pytest.mark.parametrize("after", ["", "var Ready = 1;"])
def test_an_initialiser_that_no_longer_runs_selects_all(root, file, after):
    commit(write(root, {"support.asl": "", file: "var Ready = Spare();"}))
    record(root, "--test-support", "support.asl")
    write(root, {file: after})
    assert selected(root, test_support=(root / "support.asl",)) == ALL_TESTS
