"""Skips the rows of a long table of `if`s that a constant rules out.

A generated decoder may call a table of thousands of rows from each of thousands of places.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from specparse.ir import nodes as n
from specparse.ir.ops import COMPARISONS, Op
from specparse.verilog.elaborate.values import Int, Value

Row = TypeVar("Row", bound=n.Stmt | n.Arm)

LONG = 16
"""Rows from which a table is worth indexing."""

_HARMLESS = COMPARISONS | {Op.NOT, Op.BITS_AND, Op.UINT}


def is_harmless(expr: n.Expr) -> bool:
    """Whether running it where it is not reached changes nothing: it has no effect or check."""
    if isinstance(expr, n.Prim):
        return expr.op in _HARMLESS and all(map(is_harmless, expr.args))
    return isinstance(expr, n.Const | n.Local)


def _guard_of(row: n.Stmt | n.Arm) -> n.Expr | None:
    """The condition without which a row does nothing."""
    if isinstance(row, n.If) and len(row.arms) == 1 and not row.otherwise:
        return row.arms[0].condition
    return row.condition if isinstance(row, n.Arm) else None


def _demands(guard: n.Expr | None) -> Iterator[tuple[n.Local, n.Value]]:
    for test in guard.operands if isinstance(guard, n.And) else [guard] if guard else []:
        if not is_harmless(test):
            return
        match test:
            case n.Prim(Op.EQ, (n.Local(mutable=False) as local, n.Const(value))):
                yield local, value


class Table(Generic[Row]):
    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self._demanded: dict[n.Local, dict[n.Value, list[int]]] = {}
        for position, row in enumerate(rows):
            for local, value in dict(_demands(_guard_of(row))).items():
                self._demanded.setdefault(local, defaultdict(list))[value].append(position)
        self._indifferent = {
            local: list(set(range(len(rows))).difference(*by_value.values()))
            for local, by_value in self._demanded.items()
        }

    def candidates(self, value_of: Callable[[n.Local], Value | None]) -> Sequence[Row]:
        """The rows that can do something, in order. `value_of` gives `None` if it cannot say."""
        choices = [
            by_value[value.lo] + self._indifferent[local]
            for local, by_value in self._demanded.items()
            if isinstance(value := value_of(local), Int) and not value.terms
        ]
        if not choices:
            return self._rows
        fewest = min(choices, key=len)
        return [self._rows[at] for at in sorted(fewest)]
