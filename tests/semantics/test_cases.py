"""Runs the programs in cases/. Each starts at `// == title`, and has comments beside its lines:

`// prints: text` is a line of output, and `// fails` a dynamic error.
`// error: rule` is a static error that ASLRef reports there too, without the other such lines.
`// also: rule` is a static error that ASLRef places elsewhere, or does not reach.
"""

import re
import subprocess
from pathlib import Path

import pytest

from specparse.semantics.specification import Specification
from tests.semantics.support import check_all, compile_and_run, evaluate, outlined

CASES = {
    f"{path.stem}: {text.splitlines()[0]}": f"//{text}"
    for path in sorted(Path(__file__).with_name("cases").glob("*.asl"))
    for text in path.read_text().split("// == ")[1:]
}
each_case = pytest.mark.parametrize("text", CASES.values(), ids=CASES)


def marked(text, marker):
    """The number of each line with the marker, and the text after it."""
    pattern = re.compile(rf" // (?:{marker})(?:: (.*))?$")
    found = [(number, pattern.search(line)) for number, line in enumerate(text.split("\n"), 1)]
    return [(number, match[1]) for number, match in found if match]


def printed(text):
    return "".join(f"{line}\n" for _, line in marked(text, "prints"))


@each_case
def test_case(text, tmp_path):
    if expected := marked(text, "error|also"):
        file = outlined(text)
        diagnostics, _ = check_all(Specification([file]), file)
        assert [(each.line, each.rule) for each in diagnostics] == expected
        return
    (tmp_path / "case.asl").write_text(text)
    failures = tuple(number for number, _ in marked(text, "fails"))
    for result in (evaluate(text), compile_and_run(tmp_path / "case.asl")):
        assert result.verdict == ("dynamic-error" if failures else "ok"), result.message
        assert (result.stdout, result.lines) == (printed(text), failures)


@each_case
def test_aslref_agrees(text, aslref, tmp_path):
    def run(text, *flags):
        (tmp_path / "case.asl").write_text(text)
        command = [aslref, *flags, "case.asl"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)

    errors = [number for number, _ in marked(text, "error")]
    for kept in errors:
        lines = enumerate(text.split("\n"), 1)
        alone = [line if number == kept or number not in errors else "" for number, line in lines]
        result = run("\n".join(alone), "--no-exec")
        assert result.returncode != 0, kept
        places = re.findall(r"^File case.asl, line (\d+)", result.stderr, re.MULTILINE)
        assert places[-1:] == [str(kept)], result.stderr
    if marked(text, "error|also"):
        assert run(text, "--no-exec").returncode != 0
    else:
        result = run(text)
        assert result.stdout == printed(text)
        assert (result.returncode != 0) == bool(marked(text, "fails")), result.stderr
