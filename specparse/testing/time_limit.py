"""The time limit of a test, as a command line gives it."""

_LONGEST = 1_000_000


def seconds(text: str) -> float:
    """Raises `ValueError` for what a timer cannot be set to."""
    limit = float(text)
    if not 0 <= limit <= _LONGEST:
        raise ValueError(f"it takes from 0 to {_LONGEST:,} seconds")
    return limit
