"""Chooses which tests to run."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from specparse.project.discover import claims, configured_root, is_within, relative
from specparse.project.model import Project, TestCase
from specparse.project.scan import scan_file
from specparse.project.store import Uncached
from specparse.source.reading import read_bytes


class Shard(NamedTuple):
    """Part `number` of `total`, counting from 1."""

    number: int = 1
    total: int = 1


def paths_to_open(paths: Sequence[Path]) -> Sequence[Path]:
    """A project's tests cannot run without its model, so their paths stand for the project."""
    files = [path for path in paths if not path.is_dir()]
    if len(paths) == 1 and not files:
        return paths  # Loading finds the project of one folder.
    root = configured_root(Path(os.path.abspath(paths[0])))
    if root and claims(root, paths, Uncached()) and all(map(has_test_record, files)):
        return [root]
    return paths


def at_paths(project: Project, paths: Sequence[Path]) -> Sequence[TestCase]:
    """The tests in these files and folders, or all if they hold none."""
    names = [relative(path, project.root) for path in paths]
    chosen = [test for test in project.tests if any(is_within(test.file, n) for n in names)]
    return chosen or project.tests


def matching(tests: Sequence[TestCase], text: str) -> list[TestCase]:
    """The tests whose ID or file holds `text`, in any case."""
    wanted = text.casefold()
    return [test for test in tests if wanted in f"{test.id}\n{test.file}".casefold()]


def in_shard(tests: Sequence[TestCase], shard: Shard) -> Sequence[TestCase]:
    """Tests are dealt out in turn, since neighbours take about as long as each other."""
    return tests[shard.number - 1 :: shard.total]


def has_test_record(file: Path) -> bool:
    return scan_file(file.name, read_bytes(file.parent, file.name)).is_test
