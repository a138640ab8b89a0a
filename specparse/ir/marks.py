"""Names the points that coverage records: a function by its symbol, a branch as `symbol:number`.

A suite passes millions of them, and strings are the cheapest values to gather and to share.
"""


def branch_mark(symbol: str, number: int) -> str:
    return f"{symbol}:{number}"


def read_mark(mark: str) -> tuple[str, int | None]:
    """The function's symbol, and the number if the mark is of a branch."""
    symbol, _, number = mark.partition(":")
    return symbol, int(number) if number else None
