"""How ASL values lie in ports. Types here have numbers for all their sizes."""

from collections.abc import Callable, Iterator, Sequence
from typing import cast

from msgspec.structs import replace

from specparse.ir.types import (
    ArrayType,
    BitsType,
    BoolType,
    EnumType,
    IntType,
    RecordType,
    Size,
    TupleType,
    Type,
)
from specparse.verilog.elaborate import linear
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.intervals import Runs, union
from specparse.verilog.elaborate.merging import check_length
from specparse.verilog.elaborate.values import Bool, Int, Stored, Value, items_of
from specparse.verilog.netlist.nodes import Node, mask, width_of

Path = tuple[int, ...]


def members(type: Type) -> Sequence[tuple[str, Type]] | None:
    """The named parts of a record or tuple, each of which has ports of its own."""
    if isinstance(type, TupleType):
        return [(str(position), item) for position, item in enumerate(type.items)]
    return type.fields if isinstance(type, RecordType) else None


def with_members(type: Type, types: Sequence[Type]) -> Type:
    if isinstance(type, RecordType):
        names = (name for name, _ in type.fields)
        return replace(type, fields=tuple(zip(names, types, strict=True)))
    return TupleType(tuple(types))


def leaves(type: Type, name: str, path: Path = ()) -> Iterator[tuple[Type, str, Path]]:
    """The type, name and position of each port."""
    parts = members(type)
    if parts is None:
        yield type, name, path
    for position, (field, part) in enumerate(parts or ()):
        yield from leaves(part, f"{name}_{field}", (*path, position))


def part_at(value: Value, path: Path) -> Value:
    for position in path:
        value = items_of(value)[position]
    return value


def concrete(type: Type, number: Callable[[Size], int]) -> Type:
    match type:
        case BitsType():
            return BitsType(number(type.width))
        case IntType(ranges) if ranges:
            return IntType(union((number(lo), number(hi)) for lo, hi in ranges))
        case ArrayType():
            return ArrayType(number(type.length), concrete(type.element, number))
        case RecordType() | TupleType():
            return with_members(type, [concrete(part, number) for _, part in members(type) or ()])
    return type


def _number(size: Size) -> int:
    assert isinstance(size, int)
    return max(size, 0)


def values_of(type: Type) -> Runs:
    """The numbers that stand for the values of a scalar type."""
    match type:
        case IntType(ranges):
            return cast(Runs, ranges or ())
        case EnumType():
            return ((0, len(type.labels) - 1),)
        case BitsType():
            return ((0, mask(_number(type.width))),)
    return ((0, 1),)


def is_signed(type: Type) -> bool:
    return isinstance(type, IntType) and any(lo < 0 for lo, _ in values_of(type))


def width(type: Type) -> int:
    if isinstance(type, ArrayType):
        return _number(type.length) * width(type.element)
    if isinstance(type, BitsType):
        return _number(type.width)
    if (parts := members(type)) is not None:
        return sum(width(part) for _, part in parts)
    runs = values_of(type) or ((0, 0),)
    return width_of(runs[0][0], runs[-1][1])


def _packed_parts(type: Type) -> list[Type] | None:
    if isinstance(type, ArrayType):
        check_length(_number(type.length))
        return [type.element] * _number(type.length)
    parts = members(type)
    return None if parts is None else [part for _, part in parts]


def pack(c: Circuit, type: Type, value: Value) -> Node:
    value = value.open() if isinstance(value, Stored) else value
    if isinstance(value, Bool | Int):
        return value.node if isinstance(value, Bool) else c.tight_node(value)
    parts = zip(_packed_parts(type) or (), items_of(value), strict=True)
    return c.builder.join([(pack(c, part, item), width(part)) for part, item in parts])


def unpack(c: Circuit, type: Type, node: Node, admit: Callable[[Int, Type], Int]) -> Value:
    """The value in a port. `admit` sees every number that has a range."""
    parts = _packed_parts(type)
    if parts is None:
        return c.boolean(node) if isinstance(type, BoolType) else admit(c.integer(node), type)
    c.charge(len(parts))
    items, low = [], 0
    for part in parts:
        field = c.builder.slice(node, low, width(part), is_signed(part))
        items.append(unpack(c, part, field, admit))
        low += width(part)
    return tuple(items)


def trusted(x: Int, type: Type) -> Int:
    runs = values_of(type)
    return linear.within(x, runs[0][0], runs[-1][1]) if runs else x


def assembled(type: Type, leaves: Iterator[Value]) -> Value:
    """The value whose ports hold the `leaves`."""
    parts = members(type)
    return next(leaves) if parts is None else tuple([assembled(part, leaves) for _, part in parts])
