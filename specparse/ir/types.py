"""The types of IR values. Aliases and bitfields are gone; records and enumerations keep names."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct

if TYPE_CHECKING:
    from specparse.ir.nodes import Expr

Size: TypeAlias = "int | Expr"
"""A width, length or bound: a number, or a pure expression over immutable variables."""


class BoolType(Struct, frozen=True):
    pass


class RealType(Struct, frozen=True):
    pass


class StringType(Struct, frozen=True):
    pass


class IntType(Struct, frozen=True):
    """An integer within one of the inclusive `ranges`; any integer if there are none.

    Back ends may rely on the ranges. Those of a parameter, result, field, global or `Narrow` are
    the declared ones; elsewhere they may be looser than what the checker knew.
    """

    ranges: tuple[tuple[Size, Size], ...] | None = None


class BitsType(Struct, frozen=True):
    width: Size


class EnumType(Struct, frozen=True):
    name: str
    labels: tuple[str, ...]


class TupleType(Struct, frozen=True):
    items: tuple[Type, ...]


class ArrayType(Struct, frozen=True):
    length: Size
    element: Type


class RecordType(Struct, frozen=True):
    """A record, exception or collection. `name` is a symbol that `Program.named_type` knows."""

    name: str
    fields: tuple[tuple[str, Type], ...]
    is_exception: bool = False


Type: TypeAlias = (
    BoolType
    | RealType
    | StringType
    | IntType
    | BitsType
    | EnumType
    | TupleType
    | ArrayType
    | RecordType
)

BOOL = BoolType()
INT = IntType()
REAL = RealType()
STRING = StringType()
