"""Room for the recursion that deeply nested source text needs."""

import resource
import sys
from contextlib import suppress

_PYTHON_FRAMES = 100_000
_STACK_BYTES = 120 * 2**20


def allow_deep_recursion() -> None:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _PYTHON_FRAMES))
    soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
    if 0 <= soft < _STACK_BYTES:
        # The default stack is enough for all but the deepest input.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_STACK, (_STACK_BYTES, hard))
