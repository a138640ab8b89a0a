"""Checks ASL text, and runs it through the IR evaluator or as generated Python."""

from typing import NamedTuple

from specparse.driver.run import run
from specparse.driver.workspace import Workspace
from specparse.ir.evaluator import EvaluationError, Evaluator
from specparse.ir.verifier import verify
from specparse.semantics.specification import Specification
from specparse.source.diagnostics import SpecError
from specparse.source.files import SourceFile
from specparse.source.stack import allow_deep_recursion
from specparse.syntax.outline import outline

allow_deep_recursion()


class Result(NamedTuple):
    verdict: str
    stdout: str = ""
    exit: int | None = None
    lines: tuple[int, ...] = ()
    message: str = ""


def outlined(text, path="test.asl"):
    source = SourceFile(path, text)
    return source, outline(source)


def check_all(specification, *files):
    """The diagnostics, in order of line, and the summaries."""
    diagnostics, summaries = list(specification.check_settings()), []
    for source, declarations in files:
        for declaration in declarations:
            checked = specification.check(source, declaration)
            diagnostics += checked.diagnostics
            summaries += checked.summaries
    return sorted(diagnostics, key=lambda each: each.line), summaries


def run_main(specification):
    output = []
    try:
        evaluator = Evaluator(specification, write=output.append)
        evaluator.initialise()
        status = evaluator.call(specification.entry_point(), [])
    except EvaluationError as error:
        return Result("dynamic-error", "".join(output), None, (error.span.line,), error.message)
    except SpecError as error:
        return Result("dynamic-error", "".join(output), message=str(error))
    return Result("ok", "".join(output), status)


def evaluate(text, execute=True):
    file = outlined(text)
    specification = Specification([file])
    diagnostics, summaries = check_all(specification, file)
    if diagnostics:
        lines = tuple(each.line for each in diagnostics)
        return Result("static-error", lines=lines, message=str(SpecError(*diagnostics)))
    for summary in summaries:
        if summary.kind == "function":
            verify(specification.function(summary.symbol))
    return run_main(specification) if execute else Result("ok")


def compile_and_run(path, execute=True):
    output, verdict = [], "static-error"
    try:
        workspace = Workspace.open([path], use_cache=False)
        workspace.require_sound()
        verdict = "dynamic-error"
        status = run(workspace, output.append) if execute else None
    except SpecError as error:
        lines = tuple(each.line for each in error.diagnostics)
        return Result(verdict, "".join(output), None, lines, str(error))
    return Result("ok", "".join(output), status)
