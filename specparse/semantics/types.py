"""Types as the checker sees them, with their names, constraints and bitfields.

Types made of numbers alone are shared, so that most comparisons are one identity test. Each knows
its `shape` (itself, or what its name stands for) and the simpler type that the IR uses for it.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Literal, NamedTuple

from specparse.ir import types as lowered
from specparse.semantics.symbolic import domains, terms
from specparse.semantics.symbolic.constraints import Result, from_intervals
from specparse.semantics.symbolic.terms import Constraint, Term, Variable, bounds

_MAX_INFERRED_RANGES = 8
_MAX_SHOWN_CONSTRAINTS = 8
_MAX_FORMULA = 1000
"""Operations in an inferred bound, which can double with each `let`."""


class Type:
    family: str
    """What kind of shape this is, such as `integer` or `record`."""
    shape: Type
    ir: lowered.Type
    parts = 1
    """How many types it holds when written out, itself included."""
    depth = 0
    """How many arrays and tuples lie one directly within another."""

    def __init__(self, ir: lowered.Type) -> None:
        self.shape = self
        self.ir = ir

    def substitute(self, values: Mapping[Variable, Term]) -> Type:
        """The type with the parameters of a function replaced by what a call gives them."""
        return self


class Simple(Type):
    def __init__(self, name: str, ir: lowered.Type) -> None:
        super().__init__(ir)
        self.family = name

    def __str__(self) -> str:
        return self.family


class Integer(Type):
    """`constraints` is `None` for any integer, and just the parameter if `is_parameter`."""

    family = "integer"
    ir: lowered.IntType

    def __init__(
        self,
        constraints: tuple[Constraint, ...] | None,
        *,
        declared: bool = False,
        imprecise: bool = False,
        is_parameter: bool = False,
        domain: domains.Domain | None = None,
    ) -> None:
        self.constraints = constraints
        self.imprecise = imprecise
        self.is_parameter = is_parameter
        self.domain = domain or domains.domain(constraints or ())
        super().__init__(self._declared_ranges() if declared else self._inferred_ranges())

    def _declared_ranges(self) -> lowered.IntType:
        ends = map(bounds, self.constraints or ())
        return lowered.IntType(tuple((terms.size(low), terms.size(high)) for low, high in ends))

    def _inferred_ranges(self) -> lowered.IntType:
        """Only numbers: an inferred bound may name a variable that has since changed."""
        ranges, symbolic = self.domain
        if symbolic:
            folded = []
            for low, high in map(bounds, symbolic):
                first, last = terms.size(low), terms.size(high)
                if not (isinstance(first, int) and isinstance(last, int)):
                    return lowered.INT
                folded.append((first, last))
            ranges = domains.domain([*(ranges or ()), *folded]).known
        if ranges and len(ranges) > _MAX_INFERRED_RANGES:
            ranges = ((ranges[0][0], ranges[-1][1]),)
        return lowered.IntType(ranges) if ranges else lowered.INT

    def substitute(self, values: Mapping[Variable, Term]) -> Type:
        if self.constraints is None or not self.domain.symbolic:
            return self
        return integer(
            tuple(
                (_given(each[0], values), _given(each[1], values))
                if isinstance(each, tuple)
                else _given(each, values)
                for each in self.constraints
            )
        )

    def __str__(self) -> str:
        if self.constraints is None:
            return "integer"
        shown = [_show_constraint(each) for each in self.constraints[:_MAX_SHOWN_CONSTRAINTS]]
        if len(self.constraints) > _MAX_SHOWN_CONSTRAINTS:
            shown[-2:] = ["...", _show_constraint(self.constraints[-1])]
        return f"integer{{{', '.join(shown)}}}"


class BitField(NamedTuple):
    """`slices` holds the low position and length of each piece, most significant first."""

    name: str
    slices: tuple[tuple[int, int], ...]
    type: Type
    kind: Literal["plain", "nested", "typed"]


class Bits(Type):
    family = "bits"
    ir: lowered.BitsType

    def __init__(self, width: Term, fields: tuple[BitField, ...] = ()) -> None:
        super().__init__(lowered.BitsType(terms.size(width)))
        self.width = width
        self.fields = {field.name: field for field in fields}
        self.lowered_width = terms.lower(terms.unchecked(width))

    def substitute(self, values: Mapping[Variable, Term]) -> Type:
        if isinstance(self.width, int) or self.fields:
            return self
        return bits(_given(self.width, values))

    def __str__(self) -> str:
        fields = f" {{{', '.join(self.fields)}}}" if self.fields else ""
        return f"bits({terms.show(self.width)}){fields}"


class Enumeration(Type):
    family = "enumeration"
    ir: lowered.EnumType

    def __init__(self, name: str, labels: tuple[str, ...]) -> None:
        super().__init__(lowered.EnumType(name, labels))

    def __str__(self) -> str:
        return self.ir.name


class Tuple(Type):
    family = "tuple"
    ir: lowered.TupleType

    def __init__(self, items: tuple[Type, ...]) -> None:
        super().__init__(lowered.TupleType(tuple(item.ir for item in items)))
        self.items = items
        self.parts = 1 + sum([item.parts for item in items])
        self.depth = 1 + max([item.depth for item in items], default=0)

    def substitute(self, values: Mapping[Variable, Term]) -> Type:
        return Tuple(tuple(item.substitute(values) for item in self.items))

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.items))})"


class Array(Type):
    family = "array"
    ir: lowered.ArrayType

    def __init__(self, length: Term, element: Type) -> None:
        super().__init__(lowered.ArrayType(terms.size(length), element.ir))
        self.length = length
        self.element = element
        self.parts = 1 + element.parts
        self.depth = 1 + element.depth

    def substitute(self, values: Mapping[Variable, Term]) -> Type:
        return Array(_given(self.length, values), self.element.substitute(values))

    def __str__(self) -> str:
        return f"array [[{terms.show(self.length)}]] of {self.element}"


class Record(Type):
    """`family` is `record`, `exception` or `collection`."""

    ir: lowered.RecordType

    def __init__(self, name: str, family: str, fields: dict[str, Type]) -> None:
        layout = tuple((field, type.ir) for field, type in fields.items())
        super().__init__(lowered.RecordType(name, layout, family == "exception"))
        self.family = family
        self.fields = fields
        self.parts = 1 + sum([field.parts for field in fields.values()])

    @cached_property
    def positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.fields)}

    def __str__(self) -> str:
        return f"{self.family} {{{', '.join(self.fields)}}}"


class Named(Type):
    def __init__(self, name: str, definition: Type) -> None:
        self.name = name
        self.family = definition.family
        self.shape = definition.shape
        self.ir = definition.ir
        self.parts = definition.parts
        self.depth = definition.depth

    def __str__(self) -> str:
        return self.name


BOOLEAN = Simple("boolean", lowered.BOOL)
REAL = Simple("real", lowered.REAL)
STRING = Simple("string", lowered.STRING)
INTEGER = Integer(None)


def integer(
    constraints: tuple[Constraint, ...], declared: bool = False, imprecise: bool = False
) -> Integer:
    if all(isinstance(end, int) for each in constraints for end in bounds(each)):
        return _shared_integer(constraints, declared, imprecise)
    return Integer(constraints, declared=declared, imprecise=imprecise)


@cache
def _shared_integer(
    constraints: tuple[Constraint, ...], declared: bool, imprecise: bool
) -> Integer:
    return Integer(constraints, declared=declared, imprecise=imprecise)


def integer_within(result: Result, imprecise: bool) -> Integer:
    if any(terms.weight(end) > _MAX_FORMULA for each in result.others for end in bounds(each)):
        return INTEGER
    constraints = (*from_intervals(result.known), *result.others)
    if result.others or len(constraints) <= _MAX_INFERRED_RANGES:
        return integer(constraints, imprecise=imprecise)
    return Integer(constraints, imprecise=imprecise, domain=domains.Domain(result.known, ()))


def bits(width: Term) -> Bits:
    known = terms.number(width)
    return Bits(width) if known is None else _shared_bits(known)


@cache
def _shared_bits(width: int) -> Bits:
    return Bits(width)


def is_singular(type: Type) -> bool:
    """Whether values of the type are single things, which can be printed."""
    return not isinstance(type.shape, Tuple | Array | Record)


def is_collection(type: Type) -> bool:
    shape = type.shape
    if isinstance(shape, Tuple):
        return any(map(is_collection, shape.items))
    return shape.family == "collection"


def describe(type: Type) -> str:
    """The type for a message, with what its name stands for where that helps."""
    if isinstance(type, Named) and isinstance(type.shape, Integer | Bits | Simple):
        return f"`{type}` (`{type.shape}`)"
    return f"`{type}`"


def _given(term: Term, values: Mapping[Variable, Term]) -> Term:
    return terms.normalise(terms.substitute(term, values))


def _show_constraint(constraint: Constraint) -> str:
    ends = constraint if isinstance(constraint, tuple) else (constraint,)
    return "..".join(terms.show(end, bracketed=len(ends) > 1) for end in ends)
