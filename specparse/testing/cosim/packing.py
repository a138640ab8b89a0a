"""Moves ASL values into and out of the bits of ports."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from specparse.ir.nodes import Value
from specparse.ir.types import (
    ArrayType,
    BitsType,
    BoolType,
    EnumType,
    IntType,
    RealType,
    RecordType,
    TupleType,
    Type,
)
from specparse.verilog.netlist.module import Port
from specparse.verilog.netlist.nodes import mask, width_of, wrap


class OutsideType(Exception):
    """Bits that are no value of their port's type, or a value that the port cannot hold."""


def parts_of(type: Type) -> Sequence[Type] | None:
    """The types of the fields, items or elements; `None` for a scalar."""
    match type:
        case RecordType():
            return [field for _, field in type.fields]
        case TupleType():
            return type.items
        case ArrayType():
            return [type.element] * (type.length if isinstance(type.length, int) else 0)
    return None


def ranges_of(type: Type) -> Sequence[tuple[Any, Any]]:
    """The numbers that a scalar in a port may be."""
    match type:
        case BoolType():
            return [(0, 1)]
        case EnumType():
            return [(0, len(type.labels) - 1)]
        case BitsType(int(width)):
            return [(0, mask(width))]
        case IntType(ranges) if ranges:
            return ranges
    raise TypeError(f"{type} has no ranges")


def scalars(port: Port) -> list[tuple[Type, int, bool]]:
    """The type, width and sign of each scalar in a port, lowest first."""
    if parts_of(port.type) is None:
        return [(port.type, port.width, port.signed)]
    return list(_scalars(port.type))


def _scalars(type: Type) -> Iterator[tuple[Type, int, bool]]:
    if (parts := parts_of(type)) is not None:
        for part in parts:
            yield from _scalars(part)
    else:
        lo, hi = min(lo for lo, _ in ranges_of(type)), max(hi for _, hi in ranges_of(type))
        yield type, 0 if type == BitsType(0) else width_of(lo, hi), lo < 0


class Codec:
    """Converts between the bits of one port and the value that they carry."""

    def __init__(self, port: Port) -> None:
        self.port = port
        self._scalars = [
            (type, width, signed, None if isinstance(type, RealType) else ranges_of(type))
            for type, width, signed in scalars(port)
        ]

    def decode(self, bits: int) -> Value:
        bits &= mask(self.port.width)
        values: list[Value] = []
        for type, width, signed, ranges in self._scalars:
            number = wrap(bits, width, signed)
            bits >>= width
            if isinstance(type, BitsType):
                values.append(number)
            elif ranges is None:
                values.append(number * Fraction(2) ** self.port.scale)
            elif any(lo <= number <= hi for lo, hi in ranges):
                values.append(bool(number) if isinstance(type, BoolType) else number)
            else:
                raise OutsideType
        return _shaped(self.port.type, iter(values))

    def encode(self, value: Value) -> int:
        bits = position = 0
        for number, (_, width, signed, ranges) in zip(_flat(value), self._scalars, strict=True):
            if ranges is None:
                number = number / Fraction(2) ** self.port.scale
            if wrap(int(number), width, signed) != number:
                raise OutsideType
            bits |= (int(number) & mask(width)) << position
            position += width
        return bits


def _shaped(type: Type, values: Iterator[Value]) -> Value:
    if isinstance(type, ArrayType) and isinstance(type.element, BitsType):
        return tuple(islice(values, len(parts_of(type) or ())))
    parts = parts_of(type)
    return next(values) if parts is None else tuple([_shaped(part, values) for part in parts])


def _flat(value: Value) -> list[Any]:
    if not isinstance(value, tuple):
        return [value]
    leaves: list[Any] = []
    for part in value:
        leaves += _flat(part) if isinstance(part, tuple) else (part,)
    return leaves


def part_at(value: Any, path: Sequence[int]) -> Value:
    for position in path:
        value = value[position]
    found: Value = value
    return found


def with_part(value: Any, path: Sequence[int], part: Value) -> Value:
    """`value` with the part at `path` replaced."""
    if not path:
        return part
    position = path[0]
    inner = with_part(value[position] if position < len(value) else (), path[1:], part)
    return (*value[:position], inner, *value[position + 1 :])


def blank(type: Type) -> Value:
    """A value of the right shape, for the parts that have no bits and so no port."""
    if (parts := parts_of(type)) is not None:
        return tuple(blank(part) for part in parts)
    if isinstance(type, IntType) and type.ranges and isinstance(type.ranges[0][0], int):
        return type.ranges[0][0]
    return 0
