"""After any sequence of edits, a cached result equals an uncached one."""

import os
import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from specparse.driver import analysis
from specparse.driver.build import render
from specparse.driver.check import check
from specparse.driver.test import Suite
from specparse.driver.workspace import Workspace
from specparse.project.settings import Overrides
from specparse.source.diagnostics import SpecError
from tests.projects import COMMAND, COUNTER, asl_test, specparse, write

LONG = "// " + "padding " * 200 + "\n"

# The versions of each file. Most combinations are sound, so that stale code would be noticed.
VERSIONS = {
    "width": [
        "constant W = Base() + 4;",
        "constant W = 8;",
        "// moved\n\nconstant W = Base() * 2;",
        "constant W = 16;",
    ],
    "base": [
        "pure func Base() => integer{4,8} begin return Half() as integer{4,8}; end;",
        "pure func Base() => integer{4,8} begin return 8; end;",
    ],
    "half": [
        "pure func Half() => integer begin return 4; end;",
        "pure func Half() => integer begin return 8; end;",
        "pure func Half() => integer begin return TRUE; end;",
    ],
    "types": [
        "type Word of bits(W); type Mode of enumeration { Up, Down };",
        "type Word of bits(W); type Mode of enumeration { Down, Up };",
        "type Word of bits(W * 2); type Mode of enumeration { Off, Up, Down };",
    ],
    "cell": [
        "type Cell of record { word: Word, mode: Mode }; var cell: Cell; config gain: integer = 1;",
        "type Cell of record { mode: Mode, word: Word }; var cell: Cell; config gain: integer = 3;",
    ],
    "step": [
        "impdef func Step(x: integer) => integer begin return x + Offset(); end;",
        "\nimpdef func Step(x: integer) => integer begin assert x > 9; return x; end;",
        f"impdef func Step(x: integer) => integer begin\n{LONG}return x * gain; end;",
    ],
    "offset": [
        "pure func Offset() => integer begin return 1; end;",
        "pure func Offset() => integer begin return W; end;",
        "func Offset() => integer begin cell.mode = Down; return 2; end;",
        "pure func Offset() => integer{0..3} begin return 3; end;",
        f"pure func Offset() => integer begin\n{LONG}return 1; end;",
    ],
    "override": [
        "",
        "implementation func Step(x: integer) => integer begin return x + 100; end;",
        "func Step(x: boolean) => integer begin return 7; end;",
        "func Min(x: boolean) => boolean begin return x; end;",
        "constant total = 5;",
        "func Run() => integer begin return 0; end;",
        "func broken(",
    ],
    "top": [
        """func Run() => integer
        begin
            cell.word = cell.word - 1;
            let total = Min(Step(UInt(cell.word)), 99999) + (if cell.mode == Up then 0 else gain);
            return total;
        end;""",
        "func Run() => integer begin return Step(Len(cell.word)); end;",
    ],
    "counter": [COUNTER],
    "tests/run": [
        asl_test("RUN", "println Run(), Probe();"),
        asl_test("RUN", "println Step(Offset()), K;", "constant K = Half();"),
    ],
    ".support": [
        "func Probe() => integer begin return Step(1); end;",
        "func Probe() => integer begin return W + Offset(); end;",
    ],
}

MODEL_FILES = [name for name in VERSIONS if name not in (".support", "tests/run", "counter")]
EDIT = st.one_of(
    st.tuples(st.sampled_from(list(VERSIONS)), st.integers(0, 6)),
    st.tuples(st.sampled_from(list(VERSIONS)), st.integers(0, 6)),
    st.tuples(st.sampled_from(MODEL_FILES), st.sampled_from(["rename", "delete"])),
)


def apply(root, name, edit):
    place, renamed = root / f"{name}.asl", root / f"z-{name}.asl"
    current, other = (renamed, place) if renamed.exists() else (place, renamed)
    if edit == "delete":
        current.unlink(missing_ok=True)
    elif edit == "rename":
        if current.exists():
            current.rename(other)
    else:
        current.parent.mkdir(exist_ok=True)
        current.write_text(VERSIONS[name][edit % len(VERSIONS[name])] + "\n")


def observe(root, use_cache):
    def workspace():
        return Workspace.open([root], Overrides(test_support=(root / ".support.asl",)), use_cache)

    first = workspace()
    checked = check(first), first.analysis().summaries
    try:
        files = render(workspace()).files
        suite = Suite(workspace())
    except SpecError as error:
        return checked, error.diagnostics
    tests = suite.workspace.project.tests
    outcomes = [suite.conclude(test, suite.attempt(test))._replace(seconds=0) for test in tests]
    suite.save()
    return checked, files, outcomes


def start(root):
    for name in VERSIONS:
        apply(root, name, 0)


def test_the_first_versions_are_sound(tmp_path):
    start(tmp_path)
    _, _, (outcome,) = observe(tmp_path, use_cache=True)
    assert (outcome.result, outcome.output) == ("pass", "2562\n")


@settings(max_examples=40, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.lists(EDIT, min_size=2, max_size=7))
@example([("half", 2), ("half", 1), ("offset", 1), ("half", 0), ("base", 1)])
@example([("offset", 4), ("offset", 0), ("override", 1), ("override", "delete"), ("step", 1)])
@example([("override", 2), ("override", 3), ("override", 4), ("override", 5), ("override", 0)])
@example([("width", 1), ("tests/run", 1), ("half", 1), ("types", 1), ("cell", 1), (".support", 1)])
def test_cached_equals_uncached(edits):
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        start(root)
        observe(root, use_cache=True)
        for edit in edits:
            apply(root, *edit)
            assert observe(root, use_cache=True) == observe(root, use_cache=False)


def test_an_edit_to_a_body_rechecks_its_file_alone(tmp_path, monkeypatch):
    start(tmp_path)
    Workspace.open([tmp_path]).analysis()
    apply(tmp_path, "offset", 1)
    checked, real = [], analysis.check_declaration
    monkeypatch.setattr(analysis, "check_declaration", lambda w, p: checked.append(p) or real(w, p))
    Workspace.open([tmp_path]).analysis()
    assert checked == [("offset.asl", 0)]


@pytest.fixture
def program(tmp_path, monkeypatch):
    monkeypatch.setenv("SPECPARSE_CACHE_DIR", str(tmp_path / "cache"))
    return write(tmp_path, {"p.asl": "func main() => integer begin return 41; end;"}) / "p.asl"


def test_an_edit_that_keeps_size_and_time_is_seen(program, monkeypatch):
    monkeypatch.setattr("specparse.driver.files._SETTLING_NS", 0)
    before = Workspace.open([program]).analysis().summaries
    status = program.stat()
    program.write_text(program.read_text().replace("41", "42"))
    os.utime(program, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert Workspace.open([program]).analysis().summaries != before


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"\x29", b"\x2a")],
)
def test_a_damaged_cache_is_harmless(program, damage):
    assert specparse("run", program).returncode == 41
    for entry in (program.parent / "cache").rglob("*"):
        if entry.is_file():
            entry.write_bytes(damage(entry.read_bytes()))
    assert specparse("run", program).returncode == 41


def test_an_unusable_cache_is_harmless(program):
    (program.parent / "cache").write_text("a file where the folder should be")
    result = specparse("run", program)
    assert (result.returncode, result.stderr) == (41, "")


def test_runs_at_once_share_a_cache_and_an_output_folder(program):
    runs = [subprocess.Popen([*COMMAND, "build", program], cwd=program.parent) for _ in range(3)]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert specparse("build", "--check", "--no-cache", program, cwd=program.parent).returncode == 0
