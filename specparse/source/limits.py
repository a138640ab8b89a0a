"""Sizes past which specparse refuses input, each far above real use."""

from specparse.values.errors import MAX_ARRAY_LENGTH as MAX_ARRAY_LENGTH
from specparse.values.errors import MAX_BITS as MAX_BITS
from specparse.values.errors import MAX_CALL_DEPTH as MAX_CALL_DEPTH

MAX_FILE_BYTES = 256 * 2**20
MAX_NESTING = 1_000
"""Depth of brackets, statements and types in source text."""
MAX_CONSTANT_STEPS = 1_000_000
"""Statements that one compile-time evaluation may run."""
MAX_PARTS = 100_000
"""Parts of one type, or of one end of a slice, when written out. Each step can double them."""
