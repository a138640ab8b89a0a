"""Why a function cannot become hardware, and the sizes past which it is refused."""

from specparse.source.diagnostics import Code

UNBOUNDED_PORT = Code("SP501", "unbounded-port")
UNSUPPORTED_PORT = Code("SP502", "unsupported-port")
PORT_TOO_WIDE = Code("SP503", "port-too-wide")
STATE_TOO_LARGE = Code("SP504", "state-too-large")
UNBOUNDED_LOOP = Code("SP505", "unbounded-loop")
UNBOUNDED_RECURSION = Code("SP506", "unbounded-recursion")
VALUE_TOO_WIDE = Code("SP507", "value-too-wide")
ARRAY_TOO_LONG = Code("SP508", "array-too-long")
TOO_LARGE = Code("SP509", "design-too-large")
STRING_LOGIC = Code("SP510", "string-in-logic")
WIDTH_PARAMETERS = Code("SP511", "width-parameters")
FAILING_CONSTANT = Code("SP512", "failing-constant")

MAX_PORT_BITS = 16_384
"""Bits in one port."""
MAX_ELEMENTS = 4_096
"""Elements in an array that is not a constant."""
MAX_PASSES = 1_024
"""Passes of a loop whose end depends on the inputs."""
MAX_RECURSION = 256
"""Calls of one function that are under way at once."""
MAX_NODES = 250_000
"""Word-level operations in one module, before optimisation."""
MAX_STEPS = 1_000_000
"""Statements, operations and array elements gone through for one module."""


class Refusal(Exception):
    """The code being run cannot be built. Whoever catches this knows the place."""

    def __init__(self, code: Code, reason: str, remedy: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason
        self.remedy = remedy


def too_wide() -> Refusal:
    return Refusal(
        VALUE_TOO_WIDE,
        "a value here cannot be shown to fit in 65,536 bits",
        "bound the shift count or exponent with `assert` or a constrained type",
    )


def too_deep() -> Refusal:
    return Refusal(
        UNBOUNDED_RECURSION,
        f"the calls here cannot be shown to nest at most {MAX_RECURSION} deep",
        "give the function a `recurselimit`, or write it as a bounded loop",
    )
