"""The types of IR values. Aliases and bitfields are gone; records and enumerations keep names."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from specparse.ir.nodes import Expr

Size: TypeAlias = "int | Expr"
"""A width, length or bound: a number, or a pure expression over immutable variables."""


@dataclass(frozen=True, slots=True)
class BoolType:
    pass


@dataclass(frozen=True, slots=True)
class RealType:
    pass


@dataclass(frozen=True, slots=True)
class StringType:
    pass


@dataclass(frozen=True, slots=True)
class IntType:
    """An integer within one of the inclusive `ranges`; any integer if there are none.

    Back ends may rely on the ranges. Those of a parameter, result, field, global or `Narrow` are
    the declared ones; elsewhere they may be looser than what the checker knew.
    """

    ranges: tuple[tuple[Size, Size], ...] | None = None


@dataclass(frozen=True, slots=True)
class BitsType:
    width: Size


@dataclass(frozen=True, slots=True)
class EnumType:
    name: str
    labels: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TupleType:
    items: tuple[Type, ...]


@dataclass(frozen=True, slots=True)
class ArrayType:
    length: Size
    element: Type


@dataclass(frozen=True, slots=True)
class RecordType:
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
