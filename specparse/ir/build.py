"""Builds primitive operations, folding those whose operands are constants."""

from collections.abc import Callable
from typing import Any

from specparse.ir.nodes import Const, Expr, Prim
from specparse.ir.ops import Op
from specparse.ir.types import Type
from specparse.source.files import Span
from specparse.values import primitives
from specparse.values.errors import AslError

MEANING: dict[Op, Callable[..., Any]] = {op: getattr(primitives, op) for op in Op}

# A larger result would be slow to fold and would swell the output as a literal.
_MAX_FOLDED_BITS = 4096
_GROWING = frozenset({Op.POW, Op.SHL, Op.REAL_POW, Op.REAL_SCALE})


def prim(op: Op, args: tuple[Expr, ...], type: Type, span: Span) -> Expr:
    """An operation that fails stays as it is, so that it fails only if it runs."""
    operands = []
    for arg in args:
        if not isinstance(arg, Const):
            return Prim(op, args, type, span)
        operands.append(arg.value)
    if _would_be_large(op, operands):
        return Prim(op, args, type, span)
    try:
        value = MEANING[op](*operands)
    except AslError:
        return Prim(op, args, type, span)
    if isinstance(value, int) and value.bit_length() > _MAX_FOLDED_BITS:
        return Prim(op, args, type, span)
    return Const(value, type)


def _would_be_large(op: Op, operands: list[Any]) -> bool:
    if op in _GROWING:
        return bool(abs(operands[1]) > _MAX_FOLDED_BITS)
    return op is Op.MUL and sum(each.bit_length() for each in operands) > _MAX_FOLDED_BITS + 1
