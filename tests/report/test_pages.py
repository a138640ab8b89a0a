"""The examples and tables of docs/traceability.md and docs/impact.md are true."""

import re
from pathlib import Path

import pytest

from specparse.driver.init import init
from specparse.report.matrix import MEANINGS
from tests.projects import commit, git
from tests.test_docs import blocks, shell


@pytest.mark.parametrize("page", ["docs/traceability.md", "docs/impact.md"])
def test_console_examples(page, tmp_path):
    project = tmp_path / "demo"
    init(project, "demo")
    commit(project)
    git(project, "branch", "-M", "main")
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M)
    assert steps
    for command, output in steps:
        assert output in shell(command, project)


def test_the_verdicts_are_listed_in_order():
    table = "".join(f"| `{verdict}` | {meaning} |\n" for verdict, meaning in MEANINGS.items())
    assert table in (Path(__file__).parents[2] / "docs/traceability.md").read_text()
