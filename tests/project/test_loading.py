"""Finding a project's files, and ordering its units."""

import json

import pytest

from specparse.project.settings import Overrides
from specparse.source.diagnostics import UsageError
from tests.lint.linting import invoke
from tests.projects import asl_test, load_project, unit, write

TEST = asl_test("A", "")


def load(root, files, **flags):
    return load_project([write(root, files)], Overrides(**flags))


def needing(node):
    return unit("A", "", ["X"]).replace("DEMO-X", node)


def test_ndf_roots_give_sources_and_tests(tmp_path):
    files = {"asl/x/a.asl": unit("A", ""), "tests/asl/t.asl": TEST, "tests/canary/bad.asl": "?"}
    project = load(tmp_path, {"ndf.yaml": "project: demo\nroots:\n  - asl/**/*.asl\n", **files})
    assert (project.name, project.files) == ("demo", ("asl/x/a.asl",))
    assert [(test.id, test.file) for test in project.tests] == [("DEMO-TEST-A", "tests/asl/t.asl")]
    assert load_project([tmp_path], tests=False).tests == ()


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("spec", ["spec/a.asl", "spec/x[1]/b.asl"]),
        ("./spec/", ["spec/a.asl", "spec/x[1]/b.asl"]),
        ("spec/*.asl", ["spec/a.asl"]),
        ("spec/x[1]", ["spec/x[1]/b.asl"]),
        ("**/?.asl", ["c.asl", "spec/a.asl", "spec/x[1]/b.asl"]),
        ("c.asl", ["c.asl"]),
    ],
)
def test_source_patterns(tmp_path, pattern, expected):
    names = ["spec/a.asl", "spec/x[1]/b.asl", "spec/.#a.asl", "spec/a.md", "c.asl"]
    files = {"specparse.toml": f'sources = ["{pattern}"]', **dict.fromkeys(names, "")}
    assert list(load(tmp_path, files).files) == expected


def test_sources_that_match_nothing_are_an_error(tmp_path):
    project = load(tmp_path, {"specparse.toml": 'sources = ["spce"]', "spec/a.asl": ""})
    assert [found.message for found in project.diagnostics] == ["no .asl file matches `spce`"]
    assert not project.complete


def test_a_bare_folder_skips_hidden_ignored_and_output_folders(tmp_path):
    skipped = [".x/a", "generated/a", "build/a", "env/a", "sub/old", "sub/draft"]
    files = {f"{name}.asl": "" for name in ["a", "old", "sub/kept-draft", *skipped]}
    files |= {".gitignore": "/build/\n*draft.asl\n!\n", "sub/.gitignore": "old.asl\n!kept-*\n"}
    project = load(tmp_path, {**files, "env/pyvenv.cfg": "", "sub/t.asl": TEST})
    assert project.files == ("a.asl", "old.asl", "sub/kept-draft.asl")
    assert project.test_files == ("sub/t.asl",)


def test_ignore_rules_from_above_apply_unless_they_hide_the_whole_project(tmp_path):
    files = {".git/HEAD": "", ".gitignore": "scratch/\n"}
    write(tmp_path, files | dict.fromkeys(["p/a.asl", "p/scratch/b.asl"], ""))
    assert load_project([tmp_path / "p"]).files == ("a.asl",)
    assert load_project([tmp_path / "p/scratch"]).files == ("b.asl",)


def test_linked_folders_are_followed_once(tmp_path):
    write(tmp_path, {"p/a.asl": "", "library/b.asl": ""})
    (tmp_path / "p/library").symlink_to(tmp_path / "library")
    (tmp_path / "p/loop").symlink_to(tmp_path / "p")
    assert load_project([tmp_path / "p"]).files == ("a.asl", "library/b.asl")


def test_a_source_folder_stands_for_its_project(tmp_path):
    files = {"specparse.toml": 'sources = ["spec"]', "spec/x/a.asl": "", "examples/b.asl": ""}
    write(tmp_path, files)
    for path in ("spec", "spec/x", "specparse.toml"):
        assert load_project([tmp_path / path]).root == tmp_path
    assert load_project([tmp_path / "examples"]).files == ("b.asl",)


def test_loose_files_keep_their_order_and_need_no_records(tmp_path):
    write(tmp_path, {"b.asl": needing("GONE"), "a.asl": "", "t.asl": TEST})
    paths = [tmp_path / name for name in ("b.asl", "a.asl", "t.asl")]
    project = load_project(paths)
    assert (project.name, project.files, project.diagnostics) == ("b", ("b.asl", "a.asl"), ())
    assert project.test_files == ("t.asl",)
    assert load_project(paths, tests=False).files == ("b.asl", "a.asl", "t.asl")


def test_wrong_paths(tmp_path):
    write(tmp_path, {"a.asl": ""})
    for paths in ([tmp_path / "absent"], [tmp_path, tmp_path / "a.asl"]):
        with pytest.raises(UsageError):
            load_project(paths)


def test_patches_and_support_in_the_tree_are_not_sources(tmp_path):
    flags = {"patch": (tmp_path / "p.asl",), "test_support": (tmp_path / "s.asl",)}
    project = load(tmp_path, dict.fromkeys(["a.asl", "p.asl", "s.asl"], ""), **flags)
    assert (project.files, project.patches) == (("a.asl",), ("p.asl",))
    assert project.test_support == ("s.asl",)


def test_order_is_by_dependency_and_then_by_path(tmp_path):
    needs = {"A": ["D"], "B": ["A", "C"], "C": [], "D": [], "E": ["C"]}
    project = load(tmp_path, {f"{name}.asl": unit(name, "", needs[name]) for name in needs})
    assert "".join(file[0] for file in project.files) == "CDAEB"


def test_a_cycle_is_explained_at_each_of_its_units(tmp_path):
    needs = {"A": ["B"], "B": ["C"], "C": ["A", "D"], "D": [], "E": ["A"]}
    project = load(tmp_path, {f"{name}.asl": unit(name, "", needs[name]) for name in needs})
    assert [found.file for found in project.diagnostics] == ["A.asl", "B.asl", "C.asl"]
    assert project.diagnostics[1].message.endswith("DEMO-B -> DEMO-C -> DEMO-A -> DEMO-B")
    assert "".join(file[0] for file in project.files) == "DABCE"


def test_an_unknown_dependency_gets_a_suggestion(tmp_path):
    files = {"a.asl": unit("A", "", ["TYPSE"]), "t.asl": unit("TYPES", "")}
    [found] = load(tmp_path, files).diagnostics
    assert (found.file, found.help) == ("a.asl", "did you mean `DEMO-TYPES`?")


def test_generated_nodes(tmp_path):
    project = load(tmp_path, {"a.asl": needing("generated:dec"), "Makefile": "build/dec.asl:\n"})
    [found] = project.diagnostics
    assert "make build/dec.asl" in found.help
    assert "--generated dec=FILE" in found.help
    assert (project.complete, project.files) == (False, ("a.asl",))
    project = load(tmp_path, {"mine.asl": ""}, generated={"dec": tmp_path / "mine.asl"})
    assert (project.files, project.diagnostics) == (("mine.asl", "a.asl"), ())
    (tmp_path / "mine.asl").unlink()
    assert load(tmp_path, {"build/dec.asl": ""}).files == ("build/dec.asl", "a.asl")


def test_a_generated_name_cannot_be_a_path(tmp_path):
    project = load(tmp_path, {"a.asl": needing("generated:../x"), "x.asl": ""})
    assert [found.rule for found in project.diagnostics] == ["unknown-dependency"]


def test_an_unreadable_unit_is_the_only_error(tmp_path):
    (tmp_path / "b.asl").write_bytes(unit("B", "// caf\xe9").encode("latin-1"))
    project = load(tmp_path, {"a.asl": unit("A", "", ["B"])})
    assert [found.rule for found in project.diagnostics] == ["unreadable-source"]
    assert not project.complete


def test_graph_formats(tmp_path):
    write(tmp_path, {"a.asl": needing("generated:dec"), "b.asl": unit("B", "", ["A"])})

    def graph(output_format):
        return invoke("graph", tmp_path, "--format", output_format).stdout

    assert graph("order") == "generated:dec\nDEMO-A\nDEMO-B\n"
    assert '  "DEMO-B" -> "DEMO-A";\n' in graph("dot")
    assert graph("mermaid").endswith('  n2["DEMO-B"]\n  n1 --> n0\n  n2 --> n1\n')
    last = json.loads(graph("json"))["nodes"][-1]
    assert last == {"id": "DEMO-B", "file": "b.asl", "depends_on": ["DEMO-A"]}


def test_graph_draws_a_cycle_but_does_not_order_it(tmp_path):
    write(tmp_path, {"a.asl": unit("A", "", ["A"])})
    ordered, drawn = invoke("graph", tmp_path), invoke("graph", tmp_path, "--format", "dot")
    assert (ordered.exit_code, ordered.stdout) == (1, "")
    assert (drawn.exit_code, drawn.stdout[:7]) == (1, "digraph")


def test_pto_spec(pto_spec):
    project = load_project([pto_spec])
    assert (project.diagnostics, project.remarks) == ((), ())
    kinds = (project.units, project.contracts, project.instructions, project.states, project.tests)
    assert list(map(len, kinds)) == [840, 369 + 634, 634, 14, 3352]


def test_only_work_on_tests_needs_their_support(tmp_path):
    write(tmp_path, {"specparse.toml": 'test-support = ["build/support.asl"]', "a.asl": ""})
    assert load_project([tmp_path], tests=False).files == ("a.asl",)
    with pytest.raises(UsageError, match="support"):
        load_project([tmp_path])
