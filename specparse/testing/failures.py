"""Explains a dynamic error in ASL terms."""

from specparse.source.diagnostics import Code, Diagnostic
from specparse.values.errors import AslError

DYNAMIC_ERROR = Code("SP601", "dynamic-error")

_MAX_FRAMES = 20


def diagnose(error: AslError) -> Diagnostic:
    """The error at its line, with the values of an assertion's operands and the call stack."""
    details = [f"{text} = {value}" for text, value in error.operands]
    frames = [f"in {frame.function} at {frame.file}:{frame.line}" for frame in error.stack]
    if (hidden := len(frames) - _MAX_FRAMES) > 0:
        frames[_MAX_FRAMES // 2 : -_MAX_FRAMES // 2] = [f"... {hidden} more calls"]
    return DYNAMIC_ERROR.on_line(error.file, error.line, error.message)._replace(
        notes=(*details, *frames)
    )
