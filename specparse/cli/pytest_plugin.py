"""Lets pytest collect `PTO-TEST` programs, and pytest-xdist spread them.

Every pytest run on the machine loads this file, so it imports the rest only on meeting ASL.
"""

import re
from pathlib import Path

import pytest

from specparse.testing.time_limit import seconds

# Generous, so that a record that is nearly right is reported and not passed over.
_TEST_RECORD = re.compile(rb'PTO.{0,3}TEST|TEST.{1,4}\{ *"id"', re.IGNORECASE)


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("specparse", "ASL tests")
    group.addoption(
        "--specparse-project",
        metavar="PATH",
        help="the project's folder (default: the nearest with a specparse.toml or ndf.yaml)",
    )
    for flag, metavar in [
        ("test-support", "FILE"),
        ("patch", "FILE"),
        ("generated", "NAME=FILE"),
        ("set", "NAME=VALUE"),
    ]:
        text = f"as `specparse test --{flag}`"
        group.addoption(f"--specparse-{flag}", metavar=metavar, action="append", help=text)
    group.addoption("--specparse-timeout", metavar="SECONDS", type=seconds, help="limit for a test")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix != ".asl" or not _TEST_RECORD.search(file_path.read_bytes()):
        return None
    from specparse.cli.pytest_items import AslFile

    return AslFile.from_parent(parent, path=file_path)
