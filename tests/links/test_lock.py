import pytest

from specparse.driver.accept import accept
from specparse.driver.check import check
from specparse.source.diagnostics import UsageError
from tests.projects import edit, line_of, specparse, unit, write
from tests.report.demo import FILES, opened


@pytest.fixture
def root(tmp_path):
    accept(opened(write(tmp_path, FILES)))
    return tmp_path


def findings(root):
    found = (
        d for d in check(opened(root)).diagnostics if d.rule in ("suspect-link", "outdated-lock")
    )
    return [(d.rule, d.message.split("`")[1], d.message.partition(": ")[2]) for d in found]


def test_comments_and_layout_are_no_change(root):
    edit(root / "asl/clamp.asl", "    return x;", "    // Within the limit.\n    return\n x ;")
    edit(root / "asl/clamp.asl", "MUST do as", "MUST\n// do   as")
    assert findings(root) == []


@pytest.mark.parametrize(
    ("file", "old", "new", "contract", "side"),
    [
        ("clamp", "x > LIMIT", "x >= LIMIT", "CLAMP", "code"),
        ("clamp", "LIMIT = 100", "LIMIT = 99", "CLAMP", "code"),
        ("helpers", "DIVRM 2", "DIVRM 4", "SCALE", "code"),
        ("clamp", "MUST do", "MUST NOT do", "CLAMP", "text"),
    ],
)
def test_one_side_changing_is_suspect_until_accepted(root, file, old, new, contract, side):
    edit(root / f"asl/{file}.asl", old, new)
    [(rule, id, what)] = findings(root)
    assert (rule, id) == ("suspect-link", f"DEMO-{contract}-001")
    assert what.startswith(f"its {side} changed")
    assert accept(opened(root)) == {id: side}
    assert findings(root) == []


def test_other_differences_only_ask_for_a_new_lock(root):
    edit(root / "asl/clamp.asl", "MUST do", "MUST NOT do")
    edit(root / "asl/clamp.asl", "x > LIMIT", "x >= LIMIT")
    (root / "asl/prose.asl").unlink()
    write(root, {"asl/fresh.asl": unit("FRESH", "")})
    assert sorted(findings(root)) == [
        ("outdated-lock", "DEMO-CLAMP-001", "its text and its code changed"),
        ("outdated-lock", "DEMO-FRESH-001", "it is new"),
        ("outdated-lock", "DEMO-PROSE-001", "it was removed"),
    ]
    accept(opened(root))
    assert findings(root) == []


def test_the_command_accepts_one_contract(root):
    edit(root / "asl/clamp.asl", "x > LIMIT", "x >= LIMIT")
    edit(root / "asl/count.asl", "count + 1", "count + 2")
    assert specparse("accept", "-c", "DEMO-COUNT-001", cwd=root).returncode == 0
    [left] = [d for d in check(opened(root)).diagnostics if d.rule == "suspect-link"]
    assert (left.file, left.line) == ("asl/clamp.asl", line_of(root / "asl/clamp.asl", "NDF-BEGIN"))
    misspelt = specparse("accept", "-c", "DEMO-CLAMP-01", cwd=root)
    assert misspelt.returncode == 2
    assert "did you mean `DEMO-CLAMP-001`" in misspelt.stderr


def test_without_a_lock_nothing_is_suspect(root):
    (root / "specparse.lock").unlink()
    edit(root / "asl/clamp.asl", "x > LIMIT", "x >= LIMIT")
    assert findings(root) == []


@pytest.mark.parametrize(
    "text", ["<<<<<<< HEAD\n", "[]", '{"format": 2}', '{"format": 1, "contracts": [3]}']
)
def test_a_file_that_is_not_a_lock_is_named_and_kept(root, text):
    write(root, {"specparse.lock": text})
    for command in (check, accept):
        with pytest.raises(UsageError, match=r"specparse\.lock"):
            command(opened(root))
    assert (root / "specparse.lock").read_text() == text
