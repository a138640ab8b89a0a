"""Base values: what a variable holds before anything is assigned to it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import assert_never

from specparse.ir.nodes import Value
from specparse.ir.types import (
    ArrayType,
    BitsType,
    BoolType,
    EnumType,
    IntType,
    RealType,
    RecordType,
    Size,
    StringType,
    TupleType,
    Type,
)


def base_value(type: Type) -> Value:
    """The base value of a type whose lengths and ranges are all numbers."""
    match type:
        case BoolType():
            return False
        case RealType():
            return Fraction(0)
        case StringType():
            return ""
        case BitsType() | EnumType():
            return 0
        case IntType(ranges):
            return nearest_zero((_number(low), _number(high)) for low, high in ranges or ())
        case TupleType(items):
            return tuple(base_value(item) for item in items)
        case ArrayType(length, element):
            return (base_value(element),) * _number(length)
        case RecordType(_, fields):
            return tuple(base_value(field) for _, field in fields)
        case _:
            assert_never(type)


def nearest_zero(ranges: Iterable[tuple[int, int]]) -> int:
    """The member of the ranges that is nearest to zero; of two, the positive one."""
    candidates = [min(max(0, low), high) for low, high in ranges if low <= high]
    return min(candidates, key=lambda value: (abs(value), -value), default=0)


def _number(size: Size) -> int:
    assert isinstance(size, int), "a symbolic size has no static base value"
    return size
