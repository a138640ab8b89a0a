"""How types relate: equality, satisfaction, clashing and common ancestors."""

from collections.abc import Callable, Sequence

from specparse.semantics.symbolic import domains, terms
from specparse.semantics.symbolic.constraints import same_constraint
from specparse.semantics.symbolic.terms import Term
from specparse.semantics.types import (
    INTEGER,
    Array,
    BitField,
    Bits,
    Integer,
    Named,
    Record,
    Tuple,
    Type,
    bits,
    integer,
)

_Relation = Callable[[Type, Type], bool]


def same_type(first: Type, second: Type) -> bool:
    return first is second or _same_outside(first, second, same_type)


def same_structure(first: Type, second: Type) -> bool:
    """Equality once every name is replaced by what it stands for."""
    return first.shape is second.shape or _same_outside(first.shape, second.shape, same_structure)


def _same_outside(first: Type, second: Type, same_part: _Relation) -> bool:
    match first, second:
        case Integer(constraints=tuple() as these), Integer(constraints=tuple() as those):
            return len(these) == len(those) and all(map(same_constraint, these, those))
        case Bits(), Bits():
            return (
                terms.equal(first.width, second.width)
                and list(first.fields) == list(second.fields)
                and all(map(_same_field, first.fields.values(), second.fields.values()))
            )
        case Array(), Array():
            return terms.equal(first.length, second.length) and same_part(
                first.element, second.element
            )
        case Tuple(), Tuple():
            return _pairwise(same_part, first, second)
        case Record(), Record():
            return len(first.fields) == len(second.fields) and _has_fields(first, second, same_part)
    return False


def _pairwise(relation: _Relation, first: Tuple, second: Tuple) -> bool:
    return len(first.items) == len(second.items) and all(map(relation, first.items, second.items))


def _has_fields(given: Record, wanted: Record, relation: _Relation) -> bool:
    return given.family == wanted.family and all(
        name in given.fields and relation(given.fields[name], type)
        for name, type in wanted.fields.items()
    )


def _same_field(first: BitField, second: BitField) -> bool:
    same_place = (first.kind, first.slices) == (second.kind, second.slices)
    return same_place and same_type(first.type, second.type)


def satisfies(given: Type, wanted: Type) -> bool:
    """Whether a value of one type may be used where the other is wanted."""
    if given is wanted:
        return True
    if type(given) is Named and type(wanted) is Named:
        return False
    if type(given) is Bits and not given.fields and type(wanted.shape) is Bits:
        return terms.equal(given.width, wanted.shape.width) or fits(given, wanted)
    return fits(given, wanted)


def fits(given: Type, wanted: Type) -> bool:
    """Satisfaction that ignores the names of the two types themselves."""
    given, wanted = given.shape, wanted.shape
    if given is wanted:
        return True
    if type(given) is Integer and type(wanted) is Integer:
        if wanted.constraints is None:
            return True
        return given.constraints is not None and domains.contains(wanted.domain, given.domain)
    match given, wanted:
        case Bits(), Bits():
            return width_fits(given.width, wanted.width) and _has_bitfields(given, wanted)
        case Array(), Array():
            return same_type(given, wanted)
        case Tuple(), Tuple():
            return _pairwise(satisfies, given, wanted)
        case Record(), Record():
            return _has_fields(given, wanted, same_type)
    return False


def width_fits(given: Term, wanted: Term) -> bool:
    return domains.contains(domains.Domain(None, (wanted,)), domains.Domain(None, (given,)))


def _has_bitfields(given: Bits, wanted: Bits) -> bool:
    for name, field in wanted.fields.items():
        other = given.fields.get(name)
        if other is None or (other.kind, other.slices) != (field.kind, field.slices):
            return False
        if field.kind == "typed" and not fits(field.type, other.type):
            return False
        if field.kind == "nested" and not fits(other.type, field.type):
            return False
    return True


def clashes(first: Type, second: Type) -> bool:
    """Whether overloading cannot tell the two types apart."""
    if first is second:
        return True
    match first.shape, second.shape:
        case (Integer(), Integer()) | (Bits(), Bits()):
            return True
        case Array(element=this), Array(element=that):
            return clashes(this, that)
        case Tuple() as these, Tuple() as those:
            return _pairwise(clashes, these, those)
        case Record(), _:
            return False
    return first.shape is second.shape


def all_clash(these: Sequence[Type], those: Sequence[Type]) -> bool:
    return len(these) == len(those) and all(map(clashes, these, those))


def common_ancestor(first: Type, second: Type) -> Type | None:
    """The type of a choice between two values, if they have one."""
    if same_type(first, second):
        return first
    named = [type for type in (first, second) if isinstance(type, Named)]
    if len(named) == 1 and same_type(first.shape, second.shape):
        return named[0]
    if named:
        return common_ancestor(first.shape, second.shape)
    match first, second:
        case Integer(), Integer():
            return any_of_integers([first, second])
        case Bits(), Bits() if terms.equal(first.width, second.width):
            return bits(first.width)
        case Array(), Array() if terms.equal(first.length, second.length):
            element = common_ancestor(first.element, second.element)
            return element and Array(first.length, element)
        case Tuple(), Tuple() if len(first.items) == len(second.items):
            items = tuple(filter(None, map(common_ancestor, first.items, second.items)))
            return Tuple(items) if len(items) == len(first.items) else None
    return None


def any_of_integers(types: Sequence[Integer]) -> Integer:
    if any(type.constraints is None for type in types):
        return INTEGER
    constraints = tuple(each for type in types for each in type.constraints or ())
    return integer(constraints, imprecise=any(type.imprecise for type in types))
