"""Both back ends against the shared reference vectors."""

import json
from collections import defaultdict

import pytest

from tests.systems.backends import assert_results


def decoded(value):
    if isinstance(value, dict):
        return {key: decoded(item) for key, item in value.items()}
    if isinstance(value, list):
        return tuple(map(decoded, value))
    return int(value, 16) if isinstance(value, str) and value.startswith("0x") else value


def result(vector):
    if "sticky_flags" in vector:
        return vector["result"], vector["sticky_flags"] << 32
    return vector["result"]


@pytest.mark.parametrize("system", ["postprocess", "precision", "lane"])
def test_every_vector(shared, backend, system):
    vectors = defaultdict(list)
    for line in (shared / "systems" / system / "vectors.jsonl").read_text().splitlines():
        vector = decoded(json.loads(line))
        vectors[vector.get("module") or vector["function"]].append(vector)
    if system == "lane":
        vectors["logos_round88_p"] = vectors["logos_round88"]
    assert vectors
    for name, group in vectors.items():
        assert_results(backend, name, [v["args"] for v in group], map(result, group))
