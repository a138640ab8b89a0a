"""Run one program through each engine, and say where they disagree."""

import os
import re
import subprocess
import sys
import traceback
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from specparse.driver.build import build
from specparse.driver.workspace import Workspace
from specparse.ir.evaluator import EvaluationError, Evaluator, OutOfBudget
from specparse.ir.verifier import verify
from specparse.project.settings import Overrides
from specparse.python.code import Options
from specparse.python.compiler import compile_symbol
from specparse.python.machine import Machine
from specparse.semantics.specification import Specification
from specparse.source.diagnostics import Diagnostic, SpecError
from specparse.source.files import SourceFile
from specparse.source.stack import allow_deep_recursion
from specparse.syntax.outline import outline
from specparse.values.errors import AslError

_MAX_STEPS = 100_000
_PACKAGE = "fuzzed_model"
_ASLREF_SECONDS = 10
_PYTHON_VARIANTS = {
    "python": Options(),
    "python, unoptimised": Options(optimise=False),
    "python, as a test": Options(run_once=True, coverage=True),
}


class Outcome(NamedTuple):
    """`verdict` is `ok`, `static-error`, `dynamic-error`, or `unknown` if the engine gave up."""

    verdict: str
    stdout: str = ""
    status: int = 0
    detail: str = ""
    lines: frozenset[int] = frozenset()
    """Those of the static errors. ASLRef stops at one, and specparse must report it too."""


class Mismatch(NamedTuple):
    """`kind` stays the same as a program is shrunk; `detail` is for the reader."""

    kind: str
    detail: str


def crash(error: Exception) -> Mismatch:
    place = traceback.extract_tb(error.__traceback__)[-1]
    kind = f"crash: {type(error).__name__} in {place.name}"
    return Mismatch(kind, "".join(traceback.format_exception(error, limit=-6)))


def compare(text: str) -> Mismatch | None:
    """The first way in which an engine differs from the evaluator, if any does."""
    try:
        specification, errors = check(text)
        execute = not errors and _has_main(specification)
        if errors:
            lines = frozenset(error.line for error in errors)
            ours = Outcome("static-error", detail=str(SpecError(*errors)), lines=lines)
        else:
            ours = evaluate(specification) if execute else Outcome("ok")
        others: dict[str, Callable[[], Outcome]] = {}
        if aslref := os.environ.get("ASLREF"):
            others["ASLRef"] = partial(run_aslref, aslref, text, execute)
        if execute:
            for name, options in _PYTHON_VARIANTS.items():
                others[name] = partial(run_python, specification, options)
            others["package"] = partial(run_package, text, specification.entry_point())
        for name, run in others.items() if ours.verdict != "unknown" else ():
            if mismatch := _difference(ours, name, run()):
                return mismatch
    except Exception as error:
        return crash(error)
    return None


def check(text: str) -> tuple[Specification, list[Diagnostic]]:
    allow_deep_recursion()
    source = SourceFile("program.asl", text)
    declarations = outline(source)
    specification = Specification([(source, declarations)])
    results = [specification.check(source, declaration) for declaration in declarations]
    found = [*specification.check_settings(), *(d for r in results for d in r.diagnostics)]
    errors = [diagnostic for diagnostic in found if diagnostic.severity == "error"]
    for summary in () if errors else (s for result in results for s in result.summaries):
        if summary.kind == "function" and not summary.replaced:
            verify(specification.function(summary.symbol))
    return specification, errors


def _has_main(specification: Specification) -> bool:
    try:
        return bool(specification.entry_point())
    except SpecError:
        return False


def evaluate(specification: Specification) -> Outcome:
    output: list[str] = []
    evaluator = Evaluator(specification, _MAX_STEPS, output.append)
    try:
        evaluator.initialise()
        status = evaluator.call(specification.entry_point(), [])
    except OutOfBudget:
        return Outcome("unknown")
    except EvaluationError as error:
        return Outcome("dynamic-error", "".join(output), detail=error.message)
    return Outcome("ok", "".join(output), status % 256)


def run_python(specification: Specification, options: Options) -> Outcome:
    output: list[str] = []
    load = partial(compile_symbol, specification, options=options)
    machine = Machine(load, specification.storage(), output.append)
    try:
        status = machine.call(specification.entry_point())
    except AslError as error:
        return Outcome("dynamic-error", "".join(output), detail=str(error))
    return Outcome("ok", "".join(output), status % 256)


def run_package(text: str, entry: str) -> Outcome:
    """Build the program as a user would, and import it."""
    output: list[str] = []
    with TemporaryDirectory() as folder:
        program = Path(folder, "program.asl")
        program.write_text(text, encoding="utf-8")
        flags = Overrides(name=_PACKAGE, output=Path(folder, "out"))
        build(Workspace.open([program], flags, use_cache=False))
        sys.path.insert(0, f"{folder}/out/python")
        try:
            package = import_module(_PACKAGE)
            try:
                status = getattr(package.Model(write=output.append), entry)()
            except package.AslError as error:
                return Outcome("dynamic-error", "".join(output), detail=str(error))
        finally:
            del sys.path[0]
            for name in [name for name in sys.modules if name.partition(".")[0] == _PACKAGE]:
                del sys.modules[name]
    return Outcome("ok", "".join(output), status % 256)


def run_aslref(aslref: str, text: str, execute: bool) -> Outcome:
    with TemporaryDirectory() as folder:
        Path(folder, "program.asl").write_text(text, encoding="utf-8")
        checked = _aslref(folder, aslref, "--no-exec")
        if checked.verdict == "dynamic-error":
            lines = re.findall(r"program\.asl, lines? (\d+)", checked.detail)[-1:]
            if "Unknown symbol." in checked.detail:
                lines = []  # It places an unclosed string or comment at the end of the file.
            return checked._replace(verdict="static-error", lines=frozenset(map(int, lines)))
        return _aslref(folder, aslref) if execute and checked.verdict == "ok" else checked


def _aslref(folder: str, *command: str) -> Outcome:
    try:
        done = subprocess.run(
            [*command, "program.asl"],
            cwd=folder,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_ASLREF_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return Outcome("unknown")
    if done.returncode < 0 or "Fatal error" in done.stderr:
        return Outcome("unknown")
    if done.returncode == 1 and re.search(r"ASL \w+ [Ee]rror|ASL Error|Uncaught", done.stderr):
        return Outcome("dynamic-error", done.stdout, detail=done.stderr)
    return Outcome("ok", done.stdout, done.returncode)


def _difference(ours: Outcome, name: str, theirs: Outcome) -> Mismatch | None:
    if theirs.verdict == "unknown" or (ours[:3] == theirs[:3] and theirs.lines <= ours.lines):
        return None
    kind = f"evaluator: {ours.verdict}; {name}: {theirs.verdict}"
    lines = zip(
        f"{ours.stdout}<end>".split("\n"), f"{theirs.stdout}<end>".split("\n"), strict=False
    )
    differing = next((f"{a}\n{b}" for a, b in lines if a != b), "")
    return Mismatch(kind, "\n".join(filter(None, (ours.detail, theirs.detail[-600:], differing))))
