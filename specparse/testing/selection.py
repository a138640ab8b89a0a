"""Chooses which tests to run."""

from collections.abc import Sequence
from typing import NamedTuple

from specparse.project.model import TestCase


class Shard(NamedTuple):
    """Part `number` of `total`, counting from 1."""

    number: int = 1
    total: int = 1


def matching(tests: Sequence[TestCase], text: str) -> list[TestCase]:
    """The tests whose ID or file holds `text`, in any case."""
    wanted = text.casefold()
    return [test for test in tests if wanted in f"{test.id}\n{test.file}".casefold()]


def in_shard(tests: Sequence[TestCase], shard: Shard) -> Sequence[TestCase]:
    """Tests are dealt out in turn, since neighbours take about as long as each other."""
    return tests[shard.number - 1 :: shard.total]
