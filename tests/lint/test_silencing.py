"""Severities, suppression comments and baselines."""

import pytest

from specparse.source.diagnostics import UsageError
from tests.lint.linting import checked, places
from tests.projects import edit, write

CORE = "asl/arch/state/core.asl"


@pytest.fixture
def spare(tree):
    """The project with two unused constants, on lines 7 and 8."""
    edit(tree / CORE, "constant STEP", "constant ONE = 1;\nconstant TWO = 2;\nconstant STEP")
    return tree


def test_warnings_fail_only_when_strict(spare):
    assert places(spare, "unused-constant") == [(CORE, 7), (CORE, 8)]
    assert checked(spare).passed
    assert not checked(spare, strict=True).passed
    write(spare, {"specparse.toml": "[lint]\nstrict = true\n"})
    assert not checked(spare).passed


@pytest.mark.parametrize("name", ["unused-constant", "SP106"])
@pytest.mark.parametrize(("level", "passes"), [("error", False), ("note", True), ("off", True)])
def test_severity(spare, name, level, passes):
    write(spare, {"specparse.toml": f'[lint.severity]\n{name} = "{level}"\n'})
    result = checked(spare, strict=True)
    assert result.passed == passes
    assert {found.severity for found in result.diagnostics} == {level} - {"off"}


def test_the_severity_of_a_loading_rule_can_be_set(tree):
    edit(tree / CORE, '"depends_on":[]', '"depends_on":["PTO-GONE"]')
    write(tree, {"specparse.toml": '[lint.severity]\nunknown-dependency = "warning"\n'})
    result = checked(tree)
    assert result.passed
    assert [found.rule for found in result.diagnostics] == ["unknown-dependency"]


def test_a_severity_for_no_rule_is_an_error(tree):
    write(tree, {"specparse.toml": '\n[lint.severity]\nunused-constants = "off"\n'})
    [found] = checked(tree).diagnostics
    assert (found.file, found.line, found.severity) == ("specparse.toml", 3, "error")
    assert "`unused-constant`" in found.help


@pytest.mark.parametrize(
    ("new", "lines"),
    [
        ("// specparse: ignore[unused-constant] why\n// More.\nconstant ONE = 1;", [10]),
        ("constant ONE = 1; // specparse: ignore[vacuous-test, SP106]", [8]),
        ("constant ONE = 1; // specparse: ignore[vacuous-test]", [7, 8]),
        ("constant ONE = 1; // specparse: ignore-file[unused-constant]", []),
    ],
)
def test_suppression(spare, new, lines):
    edit(spare / CORE, "constant ONE = 1;", new)
    assert places(spare, "unused-constant") == [(CORE, line) for line in lines]


def test_a_suppression_above_a_clause_covers_only_that_clause(tree):
    clause = (
        "// NDF-BEGIN: PTO-{0}\n// ndf: kind=intent level=L0 layer=state status=open\n"
        "// Text.\n// NDF-END: PTO-{0}\n"
    )
    added = "// specparse: ignore[untested-contract]\n" + clause.format("A") + clause.format("B")
    edit(tree / CORE, "constant STEP", added + "constant STEP")
    assert places(tree, "untested-contract") == [(CORE, 12)]


def test_a_type_error_cannot_be_suppressed(tree):
    edit(tree / CORE, "+ STEP;", "+ STPE; // specparse: ignore[undefined-name]")
    assert not checked(tree).passed


def test_a_baseline_survives_moved_lines_and_admits_nothing_new(spare, tmp_path):
    baseline = tmp_path / "accepted.json"
    assert checked(spare, strict=True, baseline=baseline, update_baseline=True) == ((), True, 2)
    edit(spare / CORE, "constant ONE", "\n\nconstant THREE = 3;\nconstant ONE")
    result = checked(spare, strict=True, baseline=baseline)
    assert [found.message for found in result.diagnostics] == ["`THREE` is never used"]
    assert (result.passed, result.accepted) == (False, 2)


def test_the_default_baseline_is_read_without_being_named(spare):
    checked(spare, update_baseline=True)
    assert (spare / "specparse-baseline.json").is_file()
    assert checked(spare, strict=True).passed


def test_errors_keep_a_baseline_from_being_rewritten(spare):
    checked(spare, update_baseline=True)
    before = (spare / "specparse-baseline.json").read_text()
    edit(spare / CORE, "+ STEP", "+ STPE")
    assert not checked(spare, update_baseline=True).passed
    assert (spare / "specparse-baseline.json").read_text() == before


@pytest.mark.parametrize("text", ["notes", "[]", '{"format": 2}', '{"format": 1, "findings": [1]}'])
@pytest.mark.parametrize("update", [False, True])
def test_another_file_is_neither_read_nor_replaced_as_a_baseline(spare, text, update):
    write(spare, {"other.json": text})
    with pytest.raises(UsageError, match="baseline"):
        checked(spare, baseline=spare / "other.json", update_baseline=update)
    assert (spare / "other.json").read_text() == text


def test_a_named_baseline_must_exist(spare):
    with pytest.raises(UsageError, match="--update-baseline"):
        checked(spare, baseline=spare / "absent.json")
