import os
import subprocess
import sys

PARSE = """
import sys
from specparse.source.files import SourceFile
from specparse.syntax import parser
parser.prepare(use_cache=sys.argv[1] == "cached")
print(parser.parse_expression(SourceFile("x", "a + 1")).op)
"""


def start(folder, mode="cached"):
    return subprocess.Popen(
        [sys.executable, "-c", PARSE, mode],
        env=os.environ | {"SPECPARSE_CACHE_DIR": str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def parses(process):
    return process.communicate()[0] == "+\n"


def test_runs_at_once_leave_a_table_that_the_next_run_uses(tmp_path):
    assert all(map(parses, [start(tmp_path) for _ in range(3)]))
    written = {file: file.stat().st_mtime_ns for file in tmp_path.glob("grammar/*")}
    assert written
    assert parses(start(tmp_path))
    assert {file: file.stat().st_mtime_ns for file in tmp_path.glob("grammar/*")} == written


def test_a_table_that_is_damaged_but_still_loads_is_not_used(tmp_path):
    assert parses(start(tmp_path))
    table, _seal = sorted(tmp_path.glob("grammar/*"))
    table.write_bytes(table.read_bytes().replace(b"OPERATOR", b"OPERATOZ"))
    assert parses(start(tmp_path))


def test_a_cache_that_cannot_be_written_is_harmless(tmp_path):
    (tmp_path / "file").touch()
    assert parses(start(tmp_path / "file"))


def test_the_cache_can_be_left_alone(tmp_path):
    assert parses(start(tmp_path, "uncached"))
    assert not list(tmp_path.iterdir())
