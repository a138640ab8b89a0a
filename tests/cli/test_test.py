import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.projects import COMMAND, COUNTER, asl_test, specparse, write

FRESH = {
    f"tests/fresh{n}.asl": asl_test(f"FRESH-{n}", "let n = Bump(2); assert n == 2;")
    for n in range(4)
}
FAILING = {"tests/bad.asl": asl_test("BAD", 'println "<trying>"; let n = Bump(3 - 7);')}
HANGING = {"tests/hang.asl": asl_test("HANG", "while TRUE do pass; end;")}
SUPPORTED = {f"tests/s{n}.asl": asl_test(f"SUPPORTED-{n}", "Validate();") for n in range(3)}
SUPPORT = f"""{COUNTER}
func Validate() begin let n = Bump(1); assert n == 1; end;
func NeverReached() begin this is not parsed end;
"""


def project(tmp_path, *tests):
    return write(tmp_path, {"counter.asl": COUNTER} | {k: v for t in tests for k, v in t.items()})


def junit(root, *flags):
    specparse("test", "--junit", "out.xml", *flags, cwd=root)
    cases = ElementTree.parse(root / "out.xml").iter("testcase")
    return {case.get("name"): [child.tag for child in case] for case in cases}


def run_pytest(root, *flags):
    command = [sys.executable, "-m", "pytest", *flags]
    return subprocess.run(command, cwd=root, capture_output=True, text=True)


def test_each_test_has_fresh_state(tmp_path):
    root = project(tmp_path, FRESH)
    for _ in ("cold", "warm"):
        result = specparse("test", "-j", "1", cwd=root)
        assert result.returncode == 0
        assert result.stdout.startswith("4 passed, 0 failed")


def test_a_failure_explains_itself(tmp_path):
    result = specparse("test", cwd=project(tmp_path, FRESH, FAILING))
    assert result.returncode == 1
    shown = ["DEMO-TEST-BAD", "by > 0", "by = -4", "in Bump at counter.asl:11", "DEMO-COUNTER-001"]
    for expected in [*shown, "in main at tests/bad.asl:4", "<trying>"]:
        assert expected in result.stderr


def test_a_fault_planted_in_the_model_fails_cached_tests(tmp_path):
    root = project(tmp_path, FRESH)
    specparse("test", cwd=root)
    write(root, {"counter.asl": COUNTER.replace("count + by", "count - by")})
    assert specparse("test", cwd=root).stdout.startswith("0 passed, 4 failed")


def test_junit_tells_failures_from_errors(tmp_path):
    nonzero = {"tests/nonzero.asl": asl_test("NONZERO", "return 3;")}
    cases = junit(project(tmp_path, FRESH, FAILING, HANGING, nonzero), "--timeout", "2")
    assert cases == {
        "DEMO-TEST-BAD": ["failure", "system-out"],
        "DEMO-TEST-HANG": ["error"],
        "DEMO-TEST-NONZERO": ["failure"],
        **{f"DEMO-TEST-FRESH-{n}": [] for n in range(4)},
    }


def test_keyword_and_shards(tmp_path):
    root = project(tmp_path, FRESH, FAILING)
    assert list(junit(root, "-k", "fresh-2")) == ["DEMO-TEST-FRESH-2"]
    shards = [name for n in (1, 2, 3) for name in junit(root, "--shard", f"{n}/3")]
    assert sorted(shards) == sorted(junit(root))
    assert specparse("test", "--shard", "0/3", cwd=root).returncode == 2
    assert specparse("test", "-k", "nothing", cwd=root).returncode == 2


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        (["tests/fresh1.asl"], ["FRESH-1"]),
        (["tests/deep"], ["DEEP"]),
        (["tests/deep", "tests/fresh1.asl"], ["DEEP", "FRESH-1"]),
        (["counter.asl", "tests/fresh2.asl"], ["FRESH-2"]),
        (["."], ["DEEP", "FRESH-0", "FRESH-1", "FRESH-2", "FRESH-3"]),
    ],
)
def test_paths_choose_among_a_projects_tests(tmp_path, paths, expected):
    deep = {"tests/deep/a.asl": asl_test("DEEP", "let n = Bump(1);"), "specparse.toml": ""}
    cases = junit(project(tmp_path, FRESH, deep), *paths)
    assert cases == {f"DEMO-TEST-{name}": [] for name in expected}


@pytest.mark.parametrize("limit", ["nan", "-1", "inf"])
def test_a_time_limit_that_no_timer_takes_is_wrong_usage(tmp_path, limit):
    root = project(tmp_path, FRESH)
    assert specparse("test", f"--timeout={limit}", cwd=root).returncode == 2


def test_missing_support_gets_one_hint(tmp_path):
    root = project(tmp_path, SUPPORTED, {".support.asl": SUPPORT})
    result = specparse("test", cwd=root)
    assert result.returncode == 1
    assert result.stderr.count("--test-support") == result.stderr.count("ERROR") == 1
    assert specparse("test", "--test-support", ".support.asl", cwd=root).returncode == 0
    checked = specparse("check", "--tests", "--test-support", ".support.asl", cwd=root)
    assert checked.returncode == 0
    assert specparse("check", "--tests", cwd=root).returncode == 1


def test_tests_may_declare_the_same_names(tmp_path):
    def declaring(n):
        declarations = f"var own: integer = {n}; func Own() => integer begin return own + {n}; end;"
        return asl_test(f"OWN-{n}", f"let n = Own(); assert n == {2 * n}; own = 0;", declarations)

    root = project(tmp_path, {f"tests/own{n}.asl": declaring(n) for n in (1, 2, 3)})
    assert specparse("test", "-j", "1", cwd=root).returncode == 0


def test_coverage_writes_evidence(tmp_path):
    root = project(tmp_path, FRESH, FAILING)
    assert specparse("test", "--coverage", "--evidence", "e.json", cwd=root).returncode == 1
    text = json.dumps(json.loads((root / "e.json").read_text()))
    assert text.count('{"clause": "DEMO-COUNTER-001", "type": "evidenced-by"}') == 5


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_leaves_no_worker(tmp_path, number):
    root = project(tmp_path, HANGING)
    # A job in the background, or under nohup, would pass on that it ignores the signal.
    options = {
        "stderr": subprocess.PIPE,
        "preexec_fn": lambda: signal.signal(number, signal.SIG_DFL),
    }
    with subprocess.Popen([*COMMAND, "test"], cwd=root, **options) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        while not (workers := children.read_text().split()):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(number)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == 130
    with pytest.raises(ProcessLookupError):
        os.kill(int(workers[0]), 0)


@pytest.mark.parametrize("flags", [[], ["-n", "2"]])
def test_pytest_collects_and_runs_them(tmp_path, flags):
    root = project(tmp_path, FRESH, FAILING, SUPPORTED, {".support.asl": SUPPORT})
    result = run_pytest(root, "--specparse-test-support=.support.asl", *flags)
    assert "1 failed, 7 passed" in result.stdout
    assert "tests/bad.asl::DEMO-TEST-BAD" in result.stdout
    assert "by = -4" in result.stdout


def test_pytest_reports_a_bad_configuration_once(tmp_path):
    result = run_pytest(project(tmp_path, FRESH, {"specparse.toml": "sorces = []"}))
    assert "did you mean `sources`" in result.stdout
    assert "1 error during collection" in result.stdout


def test_pytest_does_not_pass_over_a_record_that_is_nearly_right(tmp_path):
    test = asl_test("A", "").replace("PTO-TEST", "pto-test")
    result = run_pytest(project(tmp_path, {"a.asl": test}))
    assert result.returncode == 1
    assert "should be spelt `PTO-TEST`" in result.stdout


def test_each_test_starts_from_what_the_initialisers_made(tmp_path):
    table = """
    func Made() => array [[3]] of integer
    begin println "making"; var made: array [[3]] of integer; made[[1]] = 7; return made; end;
    var table = Made();
    """
    body = "assert table[[1]] == 7; table[[1]] = 8; return 1;"
    tests = {f"tests/t{n}.asl": asl_test(f"T-{n}", body) for n in range(3)}
    result = specparse("test", "-j", "1", cwd=project(tmp_path, tests, {"t.asl": table}))
    assert result.stderr.count("printed: making") == result.stderr.count("returned 1") == 3


def test_pytest_warns_of_a_test_that_the_project_does_not_list(tmp_path):
    files = {"specparse.toml": 'sources = ["counter.asl"]', "stray.asl": asl_test("STRAY", "")}
    assert "not among the tests of the project" in run_pytest(project(tmp_path, files)).stdout


def test_damaged_evidence_is_named_before_any_test_runs(tmp_path):
    root = project(tmp_path, FAILING, {"build/specparse-evidence.json": "{}"})
    result = specparse("test", "--coverage", cwd=root)
    assert (result.returncode, "DEMO-TEST-BAD" in result.stderr) == (2, False)


def test_a_record_or_file_name_cannot_start_a_line_of_a_ci_log(tmp_path):
    forged = "x\n::error::forged"
    test = asl_test("A", "return 1;", requirements=[forged], summary=forged)
    root = project(tmp_path, {f"{forged}.asl": test})
    shown = specparse("test", cwd=root).stderr + specparse("why", "DEMO-TEST-A", cwd=root).stdout
    assert "forged" in shown
    assert "\n::" not in shown
