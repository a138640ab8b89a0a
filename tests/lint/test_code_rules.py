"""The edges of the rules that look at code."""

import pytest

from tests.lint.linting import checked, places
from tests.projects import COUNTER, asl_test, edit, unit, write


def messages(root, rule):
    return [found.message for found in checked(root).diagnostics if found.rule == rule]


@pytest.mark.parametrize(
    ("statements", "declarations", "vacuous"),
    [
        ("assert TRUE; // Bump(1)", "", True),
        ("let x = 1; assert x + 1 == 2 && '1x' == '1x';", "", True),
        ('Helper(); println "Bump";', "func Helper() begin assert TRUE; end;\n", True),
        ("assert Bump(1) == 1;", "", False),
        ("Helper();", "func Helper() begin assert count == 0; end;\n", False),
        ("SuppliedElsewhere();", "", False),
    ],
)
def test_vacuous_tests(tmp_path, statements, declarations, vacuous):
    write(tmp_path, {"counter.asl": COUNTER, "t.asl": asl_test("A", statements, declarations)})
    assert bool(places(tmp_path, "vacuous-test")) == vacuous
    expected = ["only vacuous tests cite `DEMO-COUNTER-001`"] * vacuous
    assert messages(tmp_path, "untested-contract") == expected


def test_a_function_that_only_calls_itself_is_unused(tmp_path):
    body = "func Down(n: integer) recurselimit 9 begin if n > 0 then Down(n - 1); end; end;\n"
    write(tmp_path, {"a.asl": unit("A", body)})
    assert messages(tmp_path, "unused-function") == ["`Down` is never called"]


@pytest.mark.parametrize(
    "files",
    [
        {"t.asl": asl_test("A", "- = Twice('00000001');")},
        {"specparse.toml": 'hooks = ["Twice"]'},
        {"specparse.toml": '[[verilog]]\nfunction = "Twice"'},
        {"specparse.toml": 'lint.entry-points = ["Tw*"]'},
        {"specparse.toml": 'test-support = "s.asl"', "s.asl": "let x = Twice('00000001');"},
    ],
)
def test_uses_from_outside_the_model(tmp_path, files):
    write(tmp_path, {"counter.asl": COUNTER, **files})
    assert messages(tmp_path, "unused-function") == ["`Bump` is never called"]


def test_an_accessor_that_is_only_read_is_used(tmp_path):
    body = """
    var stored: integer;
    accessor Cell() <=> value: integer
    begin
        getter return stored; end;
        setter stored = value; end;
    end;
    func main() => integer begin return Cell(); end;
    """
    write(tmp_path, {"a.asl": unit("A", body)})
    assert [found.rule for found in checked(tmp_path).diagnostics] == ["untested-contract"]


def test_dependencies_are_transitive_and_stop_at_the_impdef(tmp_path):
    hook = "func Lanes() => integer begin return 1; end;\n"
    files = {
        "a.asl": unit("A", "impdef " + hook),
        "b.asl": unit("B", "", ["A"]),
        "c.asl": unit("C", "func Use() => integer begin return Lanes(); end;\n", ["B"]),
        "d.asl": unit("D", "implementation " + hook, ["A"]),
    }
    write(tmp_path, files)
    assert places(tmp_path, "undeclared-dependency") == []
    edit(tmp_path / "b.asl", '"DEMO-A"', "")
    assert places(tmp_path, "undeclared-dependency") == [("c.asl", 1)]


def test_loose_files_get_no_project_lint(tmp_path):
    write(tmp_path, {"a.asl": "// pto-unit {}\n// é\nconstant UNUSED = 1;\n" + COUNTER})
    assert [d.rule for d in checked(tmp_path / "a.asl").diagnostics] == ["aslref-portability"]


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("tile-exec-inc-wraps-002.asl", ""),
        ("tile-exec-wraps-001.asl", "tile-exec-inc-NAME-NNN.asl"),
        ("tile-exec-inc-000.asl", "form"),
        ("tile-exec-inc-test-001.asl", "`test`"),
        (f"tile-exec-inc-{'x' * 60}-001.asl", "longer than 68"),
    ],
)
def test_house_names_of_tests(tree, name, fault):
    write(tree, {"specparse.toml": "lint.house-style = true"})
    folder = tree / "tests/asl/tile/alu/INC"
    (folder / "tile-exec-inc-001.asl").rename(folder / name)
    assert [fault in text for text in messages(tree, "misnamed-test")] == [True] * bool(fault)


def test_stray_files_and_missing_surfaces(tree):
    settings = '[lint]\nhouse-style = true\nsurfaces = ["arch", "tile", "block"]\n'
    write(tree, {"specparse.toml": settings, "asl/notes.txt": "", "asl/tile/legacy/a.md": ""})
    found = [file for file, _ in places(tree, "stray-file")]
    assert found == ["asl/notes.txt", "asl/tile/legacy/a.md", "specparse.toml"]
