"""Writes and changes small projects, and runs the installed command on them."""

import json
import subprocess
import sys
from textwrap import dedent

from specparse.project.load import start_loading
from specparse.project.settings import Overrides
from specparse.project.store import Uncached

COMMAND = [sys.executable, "-m", "specparse"]


def specparse(*args, cwd=None, **options):
    return subprocess.run(
        [*COMMAND, *map(str, args)], cwd=cwd, capture_output=True, text=True, timeout=300, **options
    )


def load_project(paths, overrides=None, tests=True):
    return start_loading(paths, overrides or Overrides(), Uncached(), tests).finish()


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


def edit(path, old, new):
    """Replaces the first `old`, which must be there."""
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def line_of(path, text):
    lines = path.read_text(encoding="utf-8").split("\n")
    return next(number for number, line in enumerate(lines, 1) if text in line)


def git(root, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    command = ["git", *identity, "-c", "commit.gpgsign=false", *arguments]
    subprocess.run(command, cwd=root, check=True, capture_output=True)


def commit(root):
    git(root, "init", "-q")
    git(root, "add", "-A")
    git(root, "commit", "-q", "--allow-empty", "-m", "State")


def unit(name, body, depends_on=(), contract=True):
    """The unit DEMO-<name>, with the contract DEMO-<name>-001."""
    record = {
        "id": f"DEMO-{name}",
        "surface": "demo",
        "classification": [name.lower()],
        "depends_on": [f"DEMO-{other}" for other in depends_on],
    }
    clause = (
        f"// NDF-BEGIN: DEMO-{name}-001\n"
        "// ndf: kind=contract level=L1 layer=demo status=accepted\n"
        "// The unit MUST do as its code says.\n"
        f"// NDF-END: DEMO-{name}-001\n"
    )
    return f"// PTO-UNIT: {json.dumps(record)}\n{clause if contract else ''}{dedent(body)}"


def asl_test(name, statements, declarations="", **fields):
    """The test DEMO-TEST-<name>. Unless `fields` differ, it cites the counter's contract."""
    record = {
        "id": f"DEMO-TEST-{name}",
        "source": "counter.asl",
        "requirements": ["DEMO-COUNTER-001"],
        "kind": "execution",
        "summary": f"Case {name} of the counter holds.",
        "pass_condition": "Every assertion holds.",
        "related_sources": [],
        **fields,
    }
    main = f"func main() => integer\nbegin\n{statements}\nreturn 0;\nend;\n"
    return f"// PTO-TEST: {json.dumps(record)}\n{declarations}{main}"


COUNTER = unit(
    "COUNTER",
    """
    var count: integer = 0;
    pure func Twice(x: bits(8)) => bits(8) begin return x + x; end;
    func Bump(by: integer) => integer
    begin
        assert by > 0;
        count = count + by;
        return count;
    end;
    """,
)
