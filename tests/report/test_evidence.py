import json
import subprocess
from datetime import datetime

import pytest

from specparse.driver.evidence import load_matrix
from specparse.source.diagnostics import UsageError
from tests.projects import COMMAND, edit, line_of, specparse, write
from tests.report.demo import ALL_TESTS, opened, program, record

EVIDENCE = "build/specparse-evidence.json"


def states(root, **flags):
    matrix = load_matrix(opened(root, **flags))
    tests = matrix.project.tests
    return {t.id.removeprefix("DEMO-TEST-"): matrix.results.outcome(t.id).state for t in tests}


def stale(root, **flags):
    return {name for name, state in states(root, **flags).items() if state == "stale"}


def verdicts(root):
    return {row.contract.id.split("-")[1]: row.verdict for row in load_matrix(opened(root)).rows}


def missed(root, symbol):
    return [(site.line, site.label) for site in load_matrix(opened(root)).coverage(symbol).missed]


def test_each_test_has_an_ndf_evidence_record(recorded):
    records = json.loads((recorded / EVIDENCE).read_text())["records"]
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=recorded, text=True).strip()
    [high] = [entry for entry in records if entry["id"] == "DEMO-TEST-HIGH"]
    assert len(records) == len(ALL_TESTS)
    assert high["links"] == [{"clause": "DEMO-CLAMP-001", "type": "evidenced-by"}]
    assert (high["result"], high["source_revision"]) == ("pass", head)
    assert high["command"].startswith("specparse test")
    assert high["tool_version"] in specparse("--version").stdout
    assert high["format_version"]
    assert datetime.fromisoformat(high["timestamp"]).tzinfo


def test_functions_are_recorded_for_each_test(recorded):
    matrix = load_matrix(opened(recorded))
    assert matrix.results.functions_run_by("DEMO-TEST-FREE") == ["Halve", "Scale"]
    assert matrix.exercising("DEMO-CLAMP-001") == ["DEMO-TEST-HIGH", "DEMO-TEST-LIMITED"]


def test_coverage_rolls_up_by_contract(root):
    shown = " ".join(record(root).stdout.split())
    gap = line_of(root / "asl/clamp.asl", "x < -LIMIT")
    assert f"DEMO-CLAMP-001 passing 1/1 2/3 not reached: Clamp:{gap} " in shown
    assert "DEMO-SCALE-001 passing 2/2 2/2 Coverage: 3/6 functions, 4/5 branches." in shown


def test_verdicts(root):
    assert verdicts(root) == {
        "CLAMP": "passing",
        "SCALE": "passing",
        "COUNT": "unexercised",
        "SPARE": "untested",
        "PROSE": "unimplemented",
    }
    write(root, {"tests/low.asl": program("LOW", ["CLAMP"], "assert Clamp(-300) == 0;")})
    edit(root / "asl/helpers.asl", "x DIVRM 2", "(x DIVRM 2) + 0")
    assert (verdicts(root)["CLAMP"], verdicts(root)["SCALE"]) == ("not run", "stale")
    record(root)
    assert (verdicts(root)["CLAMP"], verdicts(root)["SCALE"]) == ("failing", "passing")


@pytest.mark.parametrize(("claim", "verdict"), [("TRUE", "unexercised"), ("WIDTH == 8", "passing")])
def test_a_contract_of_data_needs_a_test_that_names_something(root, claim, verdict):
    edit(
        root / "asl/prose.asl", "END: DEMO-PROSE-001\n", "END: DEMO-PROSE-001\nconstant WIDTH = 8;"
    )
    record(write(root, {"tests/width.asl": program("WIDTH", ["PROSE"], f"assert {claim};")}))
    assert verdicts(root)["PROSE"] == verdict


def test_a_gap_follows_its_line_when_comments_move_it(root):
    edit(root / "asl/clamp.asl", "begin\n", "begin\n    // One.\n    // Two.\n")
    edit(root / "tests/high.asl", "assert Clamp", "assert /* Large. */ Clamp")
    assert stale(root) == set()
    assert missed(root, "Clamp") == [(line_of(root / "asl/clamp.asl", "x < -LIMIT"), "then")]


def test_a_branch_that_can_only_fail_is_no_gap(root):
    edit(root / "asl/count.asl", "count = count + 1;", "case count of when 0 => count = 1; end;")
    edit(root / "tests/idle.asl", "assert count == 0;", "Bump();")
    record(root)
    assert missed(root, "Bump") == []


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        ("asl/clamp.asl", "x > LIMIT", "x >= LIMIT", {"HIGH", "LIMITED"}),
        ("asl/helpers.asl", "return 7", "return 8", set()),
        ("tests/free.asl", "400", "402", {"FREE"}),
        ("asl/clamp.asl", "LIMIT = 100", "LIMIT = 99", ALL_TESTS),
    ],
)
def test_a_change_makes_records_stale(root, file, old, new, expected):
    edit(root / file, old, new)
    assert stale(root) == expected


def test_stale_records_give_no_coverage(root):
    edit(root / "asl/clamp.asl", "x > LIMIT", "x >= LIMIT")
    assert load_matrix(opened(root)).coverage("Clamp").tests == 0


def test_evidence_holds_only_for_the_config_that_it_ran_with(root):
    edit(root / "asl/count.asl", "var count", "config STEP: integer = 1;\nvar count")
    record(root, "--set", "STEP=2")
    assert stale(root, set={"STEP": "2"}) == set()
    assert stale(root) == ALL_TESTS


def test_shards_merge(root):
    files = (root / "one.json", root / "two.json")
    for number, file in enumerate(files, 1):
        record(root, "--shard", f"{number}/2", "--evidence", file)
    assert "not run" in states(root, evidence=files[:1]).values()
    assert states(root, evidence=files) == dict.fromkeys(ALL_TESTS, "pass")
    assert load_matrix(opened(root, evidence=files)).coverage("Scale") == (2, 2, ())


def test_runs_at_once_into_one_file_lose_nothing(root):
    (root / EVIDENCE).unlink()
    commands = ([*COMMAND, "test", "--coverage", "--shard", f"{n}/2"] for n in (1, 2))
    runs = [subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL) for command in commands]
    assert [run.wait() for run in runs] == [0, 0]
    assert states(root) == dict.fromkeys(ALL_TESTS, "pass")


def test_a_partial_run_keeps_other_records_and_drops_those_of_deleted_tests(root):
    (root / "tests/idle.asl").unlink()
    edit(root / "asl/clamp.asl", "return LIMIT", "return 0")
    record(root, "-k", "HIGH")
    assert states(root) == {"HIGH": "fail", "LIMITED": "stale", "FREE": "pass"}
    assert "IDLE" not in (root / EVIDENCE).read_text()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 9', "has format 9"),
        ('"records"', '"recs"', "damaged"),
        ('"functions": "', '"functions": "AAAA', "damaged"),
        ('"result": "pass"', '"result": "<b>"', "damaged"),
        ("{", "", "damaged"),
    ],
)
def test_a_bad_file_is_named(root, old, new, message):
    edit(root / EVIDENCE, old, new)
    with pytest.raises(UsageError, match=message):
        states(root)


def test_a_file_that_is_not_evidence_is_not_overwritten(root):
    write(root, {"notes.json": '{"mine": 1}'})
    assert specparse("test", "--coverage", "--evidence", "notes.json", cwd=root).returncode == 2
    assert (root / "notes.json").read_text() == '{"mine": 1}'


@pytest.mark.parametrize(
    ("added", "expected"),
    [
        ("var Ready = Spare();", ALL_TESTS),
        ("func main() => integer begin return 1; end;", ALL_TESTS),
        ("func Unrelated() begin pass; end;", set()),
    ],
)
def test_a_new_declaration_is_a_change(root, added, expected):
    edit(root / "asl/count.asl", "func Bump", f"{added}\nfunc Bump")
    assert stale(root) == expected


def test_a_global_that_is_gone_is_a_change(root):
    record(write(root, {"asl/ready.asl": "var Ready = Spare();"}))
    (root / "asl/ready.asl").unlink()
    assert stale(root) == ALL_TESTS
