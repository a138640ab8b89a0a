"""Recognises a loop that acts only on the set bits of a vector, up to its top bit.

    for i = 0 to 63 do
        if b[i] == '1' then sum = sum + LSL(a, i); end;    =>   sum = sum + a * b;
    end;

Any other such loop can stop at the highest bit that is set.
"""

from typing import NamedTuple

from specparse.ir import nodes as n
from specparse.ir.ops import Op


class BitScan(NamedTuple):
    vector: n.Local
    """Immutable."""
    action: n.Block


def bit_scan(loop: n.For, low: int, high: int) -> BitScan | None:
    """`low` and `high` are the ends of the counter's range."""
    match loop.body:
        case (n.If((n.Arm(n.Prim(Op.EQ, (n.Prim(Op.SLICE, args), n.Const(1))), action),), ()),):
            match args:
                case (n.Const(width), n.Local(mutable=False) as vector, at, n.Const(1)):
                    if at is loop.counter and low >= 0 and high + 1 == width:
                        return BitScan(vector, action)
    return None


def as_product(loop: n.For, scan: BitScan, low: int) -> n.Assign | None:
    """The one assignment that a shift-and-add loop amounts to."""
    match scan.action:
        case (n.Assign(n.Local() as total, n.Prim(Op.BITS_ADD, (width, same, term)), span),):
            factor = _shifted(term, loop.counter)
            if factor and same is total and low == 0 and factor.type == total.type:
                product = n.Prim(Op.BITS_MUL, (width, factor, scan.vector), total.type, span)
                value = n.Prim(Op.BITS_ADD, (width, total, product), total.type, span)
                return n.Assign(total, value, span)
    return None


def _shifted(term: n.Expr, counter: n.Local) -> n.Local | None:
    match term:
        case n.Prim(Op.LSL, (n.Const(), n.Local(mutable=False) as factor, count)):
            return factor if count is counter else None
    return None
