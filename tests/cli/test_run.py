import os
import pty
import resource
import subprocess
import sys

import pytest

from tests.projects import COMMAND, specparse, write


def main(body, declarations=""):
    return f"{declarations}\nfunc main() => integer\nbegin\n{body}\nend;\n"


def run(tmp_path, text, *flags, **options):
    write(tmp_path, {"p.asl": text})
    return specparse("run", "p.asl", *flags, cwd=tmp_path, **options)


def test_output_and_status_are_the_programs(tmp_path):
    result = run(tmp_path, main('println "x=", 1.5; return 259;'))
    assert (result.stdout, result.stderr, result.returncode) == ("x=3/2\n", "", 3)


def test_a_dynamic_error_shows_operands_and_stack(tmp_path):
    helper = "func Positive(n: integer) begin assert n + 1 > 0; end;"
    result = run(tmp_path, main('println "before"; Positive(-5); return 0;', helper))
    assert (result.stdout, result.returncode) == ("before\n", 1)
    for expected in ["p.asl:1", "n + 1 > 0", "= -4", "in main at p.asl:4"]:
        assert expected in result.stderr


def test_patch_and_set(tmp_path):
    declarations = "config N: integer = 1; func F() => integer begin return 10; end;"
    text = main("return F() + N;", declarations)
    write(tmp_path, {"patch.asl": "func F() => integer begin return 20; end;"})
    assert run(tmp_path, text).returncode == 11
    assert run(tmp_path, text, "--set", "N=5").returncode == 15
    assert run(tmp_path, text, "--patch", "patch.asl").returncode == 21


@pytest.mark.parametrize("args", [["run", "missing.asl"], ["run", "--set", "N"], ["frobnicate"]])
def test_wrong_usage_is_status_2(tmp_path, args):
    result = specparse(*args, cwd=tmp_path)
    assert result.returncode == 2
    assert "Traceback" not in result.stderr


ENDLESS = "pure func F(n: integer) => integer begin while TRUE do pass; end; return n; end;"
PAST_A_LIMIT = {
    "power": main("return 2 ^ (2 ^ 60);"),
    "power at run time": main("var n: integer = 2 ^ 60; return 2 ^ n;"),
    "shift": main("var n: integer = 2 ^ 60; return 1 << n;"),
    "squaring": main("var n: integer = 3; while TRUE do n = n * n; end; return n;"),
    "squaring a real": main("var x = 1.1; while TRUE do x = x * x; end; return 0;"),
    "width": main("let x = Ones{2 ^ 40}; return BitCount(x);"),
    "array": main("var a: array [[2 ^ 50]] of integer; return a[[0]];"),
    "parentheses": main(f"return {'(' * 200_000}1{')' * 200_000};"),
    "recursion": main("return F(0);", "func F(n: integer) => integer begin return F(n + 1); end;"),
    "constant": main("return C;", f"{ENDLESS} constant C = F(0);"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_input_past_a_limit_gets_a_located_error(tmp_path, name):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (4 * 2**30, 4 * 2**30))

    result = run(tmp_path, PAST_A_LIMIT[name], preexec_fn=cap_memory)
    assert result.returncode == 1
    assert "p.asl:" in result.stderr
    assert "Traceback" not in result.stderr
    assert len(result.stderr) < 5000


def test_a_closed_pipe_is_quiet(tmp_path):
    write(tmp_path, {"p.asl": main("for i = 1 to 1000000 do println i; end; return 0;")})
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "run", "p.asl"], cwd=tmp_path, **pipes) as process:
        assert process.stdout.readline() == b"1\n"
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


def test_progress_is_drawn_on_a_terminal(tmp_path):
    write(tmp_path, {"p.asl": main("return 0;")})
    script = "from specparse.cli import main, progress; progress._DELAY_SECONDS = 0; main.main()"
    screen, terminal = pty.openpty()
    command = [sys.executable, "-c", script, "build", "p.asl"]
    environment = {**os.environ, "TERM": "xterm"}
    subprocess.run(command, cwd=tmp_path, stderr=terminal, env=environment, check=True)
    assert b"Compiling" in os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)


def test_a_file_with_no_main_is_named(tmp_path):
    result = run(tmp_path, "// Nothing yet.\n")
    assert result.returncode == 1
    assert result.stderr.startswith("p.asl:1")
