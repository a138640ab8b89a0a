"""The error that running ASL can raise."""

MAX_BITS = 2**26
"""Width of a bitvector, and bits in an integer or in a real's numerator or denominator."""


class AslError(Exception):
    """A failed assertion or other dynamic error."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message
