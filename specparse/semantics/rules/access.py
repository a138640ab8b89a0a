"""Names, and the parts of values: elements, fields, bitfields and tuple items."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from specparse.ir import nodes as n
from specparse.semantics import errors
from specparse.semantics.index import Entity
from specparse.semantics.rules import slices
from specparse.semantics.rules.requirements import mismatch, require, unknown_field
from specparse.semantics.scope import Binding, Scope, Shared, Typed
from specparse.semantics.types import Array, Bits, Record, Tuple, Type
from specparse.syntax import ast

_T = TypeVar("_T")


def check_name(scope: Scope, node: ast.Name) -> Typed:
    binding = scope.locals.get(node.name)
    if binding is None:
        if node.name in scope.locals:
            raise errors.KnockOnError
        entity, binding = scope.resolver.bindings.get(node.name) or _global(scope, node)
        scope.uses.append(entity)
    scope.effects |= binding.effects
    return binding


def _global(scope: Scope, node: ast.Name) -> tuple[Entity, Binding]:
    resolver = scope.resolver
    entity = resolver.index.value(node.name)
    if entity is None or entity.kind == "type":
        scope.undefined("variable", node.name, node)
    scope.uses.append(entity)
    found = resolver.bindings[node.name] = entity, resolver.binding(entity)
    return found


def check_index(scope: Scope, node: ast.Index) -> Typed:
    return element(scope, scope.check(node.base), node)


def element(scope: Scope, base: Typed, node: ast.Index) -> Typed:
    array = base.type.shape
    if not isinstance(array, Array):
        mismatch(scope, base.type, "an array", "an indexed value", node)
    index = scope.check(node.index)
    if index.type.family != "integer":
        require(scope, index, "integer", "an index", scope.near(node, node.index))
    return Typed(n.Index(base.expr, index.expr, array.element.ir, scope.span(node)), array.element)


def check_field(scope: Scope, node: ast.Field) -> Typed:
    base = scope.check(node.base)
    shape = base.type.shape
    if isinstance(shape, Record):
        return record_field(scope, base, shape, node.name, node)
    if isinstance(shape, Bits):
        field = look_up(scope, base.type, shape.fields, node.name, node)
        return Typed(slices.read(scope, base, slices.field_pieces([field]), node).expr, field.type)
    items = shape.items if isinstance(shape, Tuple) else ()
    item = re.match(r"item(\d[\d_]{0,8})", node.name)
    position = int(item[1].replace("_", "")) if item else len(items)
    if position >= len(items):
        known = [f"item{position}" for position in range(len(items))]
        unknown_field(scope, base.type, node.name, known, node)
    return Typed(n.Field(base.expr, position, items[position].ir), items[position])


def record_field(
    scope: Scope, base: Typed, record: Record, name: str, node: ast.Field | ast.Fields
) -> Typed:
    if record.family == "collection" and not isinstance(node.base, ast.Name):
        message = "the fields of a collection can be reached only through its name"
        scope.fail(errors.MISPLACED_COLLECTION, node, message)
    type = look_up(scope, base.type, record.fields, name, node)
    return Typed(n.Field(base.expr, record.positions[name], type.ir), type)


def look_up(scope: Scope, owner: Type, fields: Mapping[str, _T], name: str, node: ast.Node) -> _T:
    if name not in fields:
        last = ast.Node(node.end - len(name), node.end) if type(node) is ast.Field else node
        unknown_field(scope, owner, name, fields, scope.near(node, last))
    return fields[name]


def check_fields(scope: Scope, node: ast.Fields) -> Typed:
    base = scope.check(node.base)
    if isinstance(base.type.shape, Bits):
        return slices.read(scope, base, named_pieces(scope, base, base.type.shape, node), node)
    shared = Shared(scope)
    parts = bitvector_fields(scope, Typed(shared(base.expr), base.type), node)
    joined, type = slices.join(parts, scope.span(node))
    return Typed(shared.around(joined), type)


def named_pieces(scope: Scope, base: Typed, shape: Bits, node: ast.Fields) -> list[slices.Piece]:
    fields = [look_up(scope, base.type, shape.fields, each.name, node) for each in node.names]
    return slices.field_pieces(fields)


def bitvector_fields(scope: Scope, base: Typed, node: ast.Fields) -> Sequence[tuple[n.Expr, Bits]]:
    """The fields of a record that `.[a, b]` joins."""
    record = base.type.shape
    if not isinstance(record, Record):
        mismatch(scope, base.type, "a record or a bitvector", "the value before `.[`", node)
    parts = []
    for each in node.names:
        field = record_field(scope, base, record, each.name, node)
        if not isinstance(field.type.shape, Bits):
            mismatch(scope, field.type, "a bitvector", f"field `{each.name}`", node)
        parts.append((field.expr, field.type.shape))
    return parts
