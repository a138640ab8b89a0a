"""Recognises loops that store constants in consecutive elements of arrays.

for i = 0 to 7 do let at = base + i; table[[at]] = 0; end;
for i = 0 to 7 do slots[[i]].valid = FALSE; slots[[i]].age = 0; tags[[i]] = 0; end;
"""

from typing import NamedTuple

from specparse.ir import nodes as n
from specparse.ir.ops import Op
from specparse.ir.types import ArrayType, RecordType
from specparse.ir.walk import walk


class ArrayFill(NamedTuple):
    array: n.Expr
    """The same array in each pass."""
    length: int
    position: n.Expr
    """The counter plus a fixed offset. If it cannot fail at either end, it cannot in between."""
    value: n.Const


def fill_of(loop: n.For) -> ArrayFill | None:
    match loop.body:
        case (n.Assign(n.Index(array, index), n.Const() as value),):
            varying = {loop.counter}
        case (n.Declare(local, index), n.Assign(n.Index(array, used), n.Const() as value)) if (
            used is local
        ):
            varying = {loop.counter, local}
        case _:
            return None
    assert isinstance(array.type, ArrayType)
    length = array.type.length
    if isinstance(length, int) and _is_fixed(array, varying) and _follows(index, loop.counter):
        return ArrayFill(array, length, index, value)
    return None


def _is_fixed(array: n.Expr, varying: set[n.Local]) -> bool:
    match array:
        case n.Field(base):
            return _is_fixed(base, varying)
        case n.Index(outer, n.Local() | n.Const() as index):
            return index not in varying and _is_fixed(outer, varying)
    return isinstance(array, n.Local | n.GlobalRef)


def _follows(index: n.Expr, counter: n.Local) -> bool:
    match index:
        case n.Narrow(value, type):
            ends = [end for pair in type.ranges or () for end in pair]
            return (
                len(ends) == 2
                and all(isinstance(e, int) for e in ends)
                and _follows(value, counter)
            )
        case n.Prim(Op.ADD, (a, b)):
            sides = ((a, b), (b, a))
            return any(_follows(x, counter) and _is_offset(y, counter) for x, y in sides)
    return index is counter


def _is_offset(offset: n.Expr, counter: n.Local) -> bool:
    """Whether it is arithmetic on other locals, which the stores cannot change."""
    return all(
        type(each) in (n.Prim, n.Const, n.Local) and each is not counter for each in walk(offset)
    )


class ElementStores(NamedTuple):
    """Assignments to parts of `array[[counter]]`, or to all of it."""

    array: n.Expr
    length: int
    stores: list[n.Assign]


def element_stores(loop: n.For) -> list[ElementStores] | None:
    """The body by array, if all that it does is store in the counter's element of each.

    No two of the arrays overlap, and none can fail to exist.
    """
    groups: dict[tuple[object, ...], ElementStores] = {}
    for statement in loop.body:
        if type(statement) is not n.Assign:
            return None
        element, _ = _without_fields(statement.target)
        if type(element) is not n.Index or element.index is not loop.counter:
            return None
        root, fields = _without_fields(element.array)
        assert isinstance(element.array.type, ArrayType)
        length = element.array.type.length
        if not isinstance(root, n.Local | n.GlobalRef) or not isinstance(length, int):
            return None
        key = (root.name if isinstance(root, n.GlobalRef) else root, *fields)
        groups.setdefault(key, ElementStores(element.array, length, [])).stores.append(statement)
    return list(groups.values())


def _without_fields(place: n.Expr) -> tuple[n.Expr, list[int]]:
    positions = []
    while type(place) is n.Field and type(place.base.type) is RecordType:
        positions.append(place.position)
        place = place.base
    return place, positions
