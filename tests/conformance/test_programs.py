"""The shared programs, run as `specparse run` runs them, against ASLRef's recorded results."""

import json
import os
from pathlib import Path

import pytest

from tests.semantics.support import compile_and_run


def programs():
    shared = os.environ.get("SPECPARSE_SHARED")
    if not shared:
        yield pytest.param(None, None, marks=pytest.mark.skip("SPECPARSE_SHARED is not set"))
        return
    for folder in (Path(shared, "conformance"), Path(shared, "programs")):
        for line in (folder / "expected.jsonl").read_text().splitlines():
            expected = json.loads(line)
            if expected["portable"]:
                yield pytest.param(folder / expected["file"], expected, id=expected["file"])


@pytest.mark.parametrize(("path", "expected"), list(programs()))
def test_program(path, expected):
    result = compile_and_run(path, execute=expected["mode"] == "run")
    assert result.verdict == expected["verdict"], result.message
    assert result.stdout == expected.get("stdout", "")
    if "exit" in expected:
        assert result.exit % 256 == expected["exit"]
    if "line" in expected:
        assert expected["line"] in result.lines, result.message
