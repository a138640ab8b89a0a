"""A small project with one of each kind of link and gap."""

from specparse.driver.workspace import Workspace
from specparse.project.settings import Overrides
from tests.projects import asl_test, specparse, unit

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
    requirements = [f"DEMO-{contract}-001" for contract in cites]
    return asl_test(name, statements, source="asl/clamp.asl", requirements=requirements)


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


def record(root, *flags):
    result = specparse("test", "--coverage", "-j", "1", *flags, cwd=root)
    assert "Coverage:" in result.stdout, result.stderr
    return result
