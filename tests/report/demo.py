"""A small project with one of each kind of link and gap, and ways to change it."""

import json
import subprocess

from specparse.driver.workspace import Workspace
from specparse.project.settings import Overrides
from tests.projects import specparse, unit

CONFIG = """\
version = 1
name = "demo"
sources = ["asl"]
tests = ["tests"]

[[verilog]]
function = "Scale"
"""

HELPERS = """
pure func Halve(x: integer {-512..511}) => integer {-256..255}
begin
    return (x DIVRM 2) as integer {-256..255};
end;

pure func Orphan() => integer
begin
    return 7;
end;
"""

CLAMP = """
constant LIMIT = 100;

pure func Clamp(x: integer {-512..511}) => integer {-512..511}
begin
    if x < -LIMIT then
        return -LIMIT;
    elsif x > LIMIT then
        return LIMIT;
    end;
    return x;
end;
"""

SCALE = """
pure func Scale(x: integer {-512..511}, limited: boolean) => integer {-512..511}
begin
    let half = Halve(x);
    if limited then
        return Clamp(half);
    end;
    return half;
end;
"""

COUNT = """
var count: integer = 0;

func Bump()
begin
    count = count + 1;
end;
"""


def program(name, cites, statements):
    record = {
        "id": f"DEMO-TEST-{name}",
        "source": "asl/clamp.asl",
        "requirements": [f"DEMO-{contract}-001" for contract in cites],
        "kind": "execution",
        "summary": f"Case {name} holds.",
        "pass_condition": "Every assertion holds.",
        "related_sources": [],
    }
    main = f"func main() => integer\nbegin\n    {statements}\n    return 0;\nend;\n"
    return f"// PTO-TEST: {json.dumps(record)}\n{main}"


FILES = {
    "specparse.toml": CONFIG,
    ".gitignore": "/build/\n/generated/\n",
    "asl/helpers.asl": unit("HELPERS", HELPERS, contract=False),
    "asl/clamp.asl": unit("CLAMP", CLAMP),
    "asl/scale.asl": unit("SCALE", SCALE, ["HELPERS", "CLAMP"]).replace(
        "its code says", "its code and [[DEMO-CLAMP-001]] say"
    ),
    "asl/count.asl": unit("COUNT", COUNT),
    "asl/spare.asl": unit("SPARE", "pure func Spare() => integer begin return 1; end;\n"),
    "asl/prose.asl": unit("PROSE", ""),
    "tests/high.asl": program("HIGH", ["CLAMP"], "assert Clamp(300) == 100;"),
    "tests/limited.asl": program("LIMITED", ["SCALE"], "assert Scale(8, TRUE) == 4;"),
    "tests/free.asl": program("FREE", ["SCALE"], "assert Scale(400, FALSE) == 200;"),
    "tests/idle.asl": program("IDLE", ["COUNT"], "assert count == 0;"),
}
ALL_TESTS = {"HIGH", "LIMITED", "FREE", "IDLE"}


def opened(root, **flags):
    return Workspace.open([root], Overrides(**flags))


def edit(root, file, old, new):
    text = (root / file).read_text(encoding="utf-8")
    assert old in text
    (root / file).write_text(text.replace(old, new), encoding="utf-8")


def line_of(root, file, text):
    lines = (root / file).read_text(encoding="utf-8").split("\n")
    return next(number for number, line in enumerate(lines, 1) if text in line)


def record(root, *flags):
    result = specparse("test", "--coverage", "-j", "1", *flags, cwd=root)
    assert "Coverage:" in result.stdout, result.stderr
    return result


def git(root, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    command = ["git", *identity, "-c", "commit.gpgsign=false", *arguments]
    subprocess.run(command, cwd=root, check=True, capture_output=True)


def commit(root):
    git(root, "init", "-q")
    git(root, "add", "-A")
    git(root, "commit", "-q", "--allow-empty", "-m", "State")
