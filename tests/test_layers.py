"""A package imports only from those above it in docs/architecture.md."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
TABLE_ROW = re.compile(r"^\| `(\w+)/` \|", re.MULTILINE)
LAYERS = TABLE_ROW.findall((ROOT / "docs/architecture.md").read_text())


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                top, _, rest = (prefix + alias.name).partition(".")
                if top == "specparse" and (package := rest.partition(".")[0]) in LAYERS:
                    yield package


def test_the_table_lists_every_package():
    assert sorted(LAYERS) == sorted(p.parent.name for p in ROOT.glob("specparse/*/__init__.py"))


def test_imports_run_one_way():
    upward = [
        f"{path.relative_to(ROOT)} imports {package}"
        for position, layer in enumerate(LAYERS)
        for path in (ROOT / "specparse" / layer).rglob("*.py")
        for package in imported_packages(path)
        if LAYERS.index(package) > position
    ]
    assert upward == []
