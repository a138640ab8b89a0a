"""The examples of docs/verify.md and docs/pipelines.md run."""

import re

import pytest

from tests.projects import write
from tests.test_docs import blocks, shell

FILES = {
    "docs/verify.md": {"asl": "average.asl", "json": "vectors.jsonl", "python": "test_average.py"},
    "docs/pipelines.md": {"asl": "dot.asl", "toml": "specparse.toml"},
}


@pytest.mark.parametrize("page", FILES)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTEST_CURRENT_TEST")  # It changes how cocotb's runner names its files.
    write(tmp_path, {name: blocks(page, language)[0] for language, name in FILES[page].items()})
    steps = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", "".join(blocks(page, "console")), re.M)
    assert steps
    for command, output in steps:
        assert output.rstrip("\n") in shell(command, tmp_path)
