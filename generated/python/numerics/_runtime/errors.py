"""The errors that running ASL can raise."""

from typing import NamedTuple

MAX_BITS = 2**24
"""Width of a bitvector, and bits in an integer or in a real's numerator or denominator."""
MAX_RATIO_BITS = 2**20
"""The same for a real whose denominator is not a power of two: reducing it is quadratic."""
MAX_ARRAY_LENGTH = 2**24
MAX_CALL_DEPTH = 10_000

_FRAMES_SHOWN = 20


class Frame(NamedTuple):
    """A place in an ASL function."""

    function: str
    file: str
    line: int


class AslError(Exception):
    """A failed assertion or other dynamic error."""

    stack: tuple[Frame, ...] = ()
    """The ASL call stack, innermost first."""
    contracts: tuple[str, ...] = ()
    """Those of the innermost function on the stack that has any."""
    assertion: str = ""
    """The condition as written, if an assertion failed."""
    operands: tuple[tuple[str, str], ...] = ()
    """The text and the value of each operand of that assertion."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message

    @property
    def file(self) -> str:
        return self.stack[0].file if self.stack else ""

    @property
    def line(self) -> int:
        return self.stack[0].line if self.stack else 0

    def __str__(self) -> str:
        lines = [f"{self.file}:{self.line}: {self.message}" if self.stack else self.message]
        lines += [f"  {text} = {value}" for text, value in self.operands]
        lines += [f"  in {name} ({file}:{line})" for name, file, line in self.stack[:_FRAMES_SHOWN]]
        if len(self.stack) > _FRAMES_SHOWN:
            lines.append(f"  and {len(self.stack) - _FRAMES_SHOWN} more calls")
        if self.contracts:
            lines.append(f"  contracts: {', '.join(self.contracts)}")
        return "\n".join(lines)


class ArgumentError(AslError, TypeError, ValueError):
    """A value from Python is not of the ASL type that it is given for."""


class RecursionLimit(AslError):
    """A call would exceed a `recurselimit`. The fault lies at the call, not in the callee."""


class Thrown(Exception):
    """An ASL exception on its way to a `catch`."""

    def __init__(self, type_name: str, value: object) -> None:
        self.type_name = type_name
        self.value = value
