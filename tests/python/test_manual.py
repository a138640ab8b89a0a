"""Runs the examples of docs/python-model.md."""

import re
from pathlib import Path

from tests.python.support import package

PAGE = Path(__file__).parents[2] / "docs" / "python-model.md"


def test_the_examples_run(tmp_path):
    text = PAGE.read_text(encoding="utf-8")
    (specification,) = re.findall(r"```asl\n(.*?)```", text, re.DOTALL)
    examples = "".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL))
    name = package(tmp_path, specification, hooks=["Fetch"]).__name__
    scope = {}
    exec(examples.replace("from counter ", f"from {name} "), scope)
    assert scope["model"].state._Count == 16
