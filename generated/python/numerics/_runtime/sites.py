"""Maps the places where generated Python can fail back to ASL.

Everything that can fail in generated code is a call, a subscript or a `raise`, and the row and
column at which it ends identify it. So a traceback yields the ASL call stack, inlined functions
included, and code that does not fail pays nothing for that.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from types import CodeType, FrameType, TracebackType
from typing import Any, NamedTuple, TypeAlias

from . import primitives, reals
from .errors import MAX_CALL_DEPTH, AslError, Frame, RecursionLimit, Thrown

Format: TypeAlias = str | int | Sequence[str]
"""How to show a value: its kind, the width of a bitvector, or the labels of an enumeration."""
Operand: TypeAlias = tuple[str, Format]
Assertion: TypeAlias = tuple[str, Sequence[Operand]]
Inlined: TypeAlias = tuple[tuple[str, str, int], ...]
"""The function, file and line of each inlined call that is under way, innermost first."""
Site: TypeAlias = tuple[int, int, int, Inlined, Assertion | None]
"""Row (from 0) and column in Python, then the ASL line, which is 0 in the standard library."""

FAILURES = (AslError, Thrown, RecursionError, MemoryError)
"""What `explain` takes."""


class Located(NamedTuple):
    """A generated function, and the Python line on which its text starts."""

    symbol: str
    file: str
    first: int
    sites: Sequence[Site]


class AssertionFailure(AslError):
    """Carries the operands' values until `explain` shows them."""

    def __init__(self, *values: object) -> None:
        super().__init__("assertion failed")
        self.values = values


def explain(failure: BaseException, locate: Callable[[FrameType, int], Located | None]) -> AslError:
    """The error to raise for a failure of generated code. `locate` takes a frame and its line."""
    stack: list[Frame] = []
    assertion = None
    for function, (_, _, line, inlined, assertion) in _sites(failure.__traceback__, locate):  # noqa: B007
        if line:
            stack.append(Frame(function.symbol, function.file, line))
            stack += map(Frame._make, reversed(inlined))
    if isinstance(failure, RecursionLimit) and len(stack) > 1:
        stack.pop()
    error = _error(failure, assertion)
    # An error from a hook that called the model again has the inner part of its stack already.
    error.stack += tuple(reversed(stack))
    return error.with_traceback(None)


def _error(failure: BaseException, assertion: Assertion | None) -> AslError:
    if isinstance(failure, AssertionFailure) and assertion:
        text, operands = assertion
        error = AslError(f"assertion failed: {_on_one_line(text)}")
        error.assertion = _on_one_line(text)
        pairs = zip(operands, failure.values, strict=True)
        error.operands = tuple(
            (_on_one_line(name), _show(value, format)) for (name, format), value in pairs
        )
        return error
    if isinstance(failure, AslError):
        return failure
    if isinstance(failure, Thrown):
        return AslError(f"the exception {failure.type_name} was not caught")
    if isinstance(failure, RecursionError):
        return AslError(f"calls are nested more than {MAX_CALL_DEPTH} deep, which is the limit")
    return AslError("out of memory")


def _on_one_line(text: str) -> str:
    return " ".join(line.strip() for line in text.split("\n"))


def _show(value: Any, format: Format) -> str:
    """A scalar as ASL writes it."""
    if isinstance(format, int):
        return primitives.show_bits(format, value)
    if isinstance(format, str):
        return _SHOW[format](value)
    label: str = format[value]
    return label


_SHOW: dict[str, Callable[[Any], str]] = {
    "boolean": primitives.show_bool,
    "integer": primitives.show_int,
    "bits": hex,
    "real": reals.show_real,
    "string": lambda text: f'"{text}"',
}


def _sites(
    entry: TracebackType | None, locate: Callable[[FrameType, int], Located | None]
) -> Iterator[tuple[Located, Site]]:
    while entry is not None:
        if function := locate(entry.tb_frame, entry.tb_lineno):
            row = entry.tb_lineno - function.first
            column = _end_column(entry.tb_frame.f_code, entry.tb_lasti)
            # Python keeps no columns under `-X no_debug_ranges`.
            found = (s for s in function.sites if s[0] == row and column in (s[1], None))
            if site := next(found, None):
                yield function, site
        entry = entry.tb_next


def _end_column(code: CodeType, offset: int) -> int | None:
    return next(islice(code.co_positions(), offset // 2, None))[3]
