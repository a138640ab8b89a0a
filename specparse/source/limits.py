"""Sizes past which specparse refuses input, each far above real use."""

MAX_FILE_BYTES = 256 * 2**20
MAX_NESTING = 1_000
"""Depth of brackets, statements and types in source text."""
MAX_BITS = 2**26
"""Width of a bitvector, and bits in an integer or in a real's numerator or denominator."""
MAX_ARRAY_LENGTH = 2**32
MAX_CALL_DEPTH = 10_000
MAX_CONSTANT_STEPS = 2_000_000
"""Statements that one compile-time evaluation may run."""
