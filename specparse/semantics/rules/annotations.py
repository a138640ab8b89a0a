"""Types as written. An error in one is reported on the line of `anchor`, which holds the type."""

from specparse.semantics import errors, types
from specparse.semantics.rules import bitfields
from specparse.semantics.rules.requirements import (
    check_size,
    require_constrained,
    require_distinct,
    require_inferable,
    sized_bits,
    within_type_limits,
)
from specparse.semantics.scope import NOT_PURE, Scope
from specparse.semantics.symbolic import terms
from specparse.semantics.types import Type
from specparse.source.limits import MAX_ARRAY_LENGTH
from specparse.syntax import ast

_SIMPLE = {"boolean": types.BOOLEAN, "real": types.REAL, "string": types.STRING}


def resolve_type(scope: Scope, node: ast.Type, anchor: ast.Node) -> Type:
    match node:
        case ast.NamedType():
            return named_type(scope, node.name, node, anchor)
        case ast.IntegerType():
            return _integer(scope, node, anchor)
        case ast.BitsType():
            return _bits(scope, node, anchor)
        case ast.SimpleType():
            return _SIMPLE[node.name]
        case ast.TupleType():
            items = tuple([resolve_type(scope, item, anchor) for item in node.items])
            return within_type_limits(scope, types.Tuple(items), node)
        case ast.ArrayType():
            return within_type_limits(scope, _array(scope, node, anchor), node)
        case ast.EnumerationType():
            labels = tuple(label.name for label in node.labels)
            require_distinct(scope, labels, "label", anchor)
            return types.Enumeration(scope.entity.name, labels)
        case ast.RecordType():
            return within_type_limits(scope, _record(scope, node, anchor), node)


def resolve_with_value(scope: Scope, node: ast.Type, given: Type, anchor: ast.Node) -> Type:
    """The type of a declaration with a value, from which `integer{}` takes its constraints."""
    shape = given.shape
    if isinstance(node, ast.IntegerType) and node.constraints == []:
        if not isinstance(shape, types.Integer) or not shape.constraints or shape.is_parameter:
            message = f"`integer{{}}` needs a value with known constraints, not `{given}`"
            scope.fail(errors.UNCONSTRAINED_INTEGER, anchor, message)
        require_inferable(scope, shape, anchor)
        return shape
    items = shape.items if isinstance(shape, types.Tuple) else ()
    if isinstance(node, ast.TupleType) and len(node.items) == len(items):
        pairs = zip(node.items, items, strict=True)
        return types.Tuple(tuple([resolve_with_value(scope, *pair, anchor) for pair in pairs]))
    return resolve_type(scope, node, anchor)


def named_type(scope: Scope, name: str, node: ast.Node, anchor: ast.Node) -> Type:
    entity = scope.resolver.index.value(name)
    if entity is None or entity.kind != "type":
        if scope.near(anchor, node) is node:
            scope.undefined("type", name, ast.Node(node.start, node.start + len(name)))
        scope.undefined("type", name, anchor)
    scope.uses.append(entity)
    definition = scope.resolver.type_definition(entity)
    scope.effects |= definition.effects
    return definition.type


def _integer(scope: Scope, node: ast.IntegerType, anchor: ast.Node) -> Type:
    if node.constraints is None:
        return types.INTEGER
    if not node.constraints:
        message = "`integer{}` is allowed only in a `let`, `var` or `constant` that has a value"
        scope.fail(errors.UNCONSTRAINED_INTEGER, scope.near(anchor, node), message)
    role = "a constraint"
    constraints = [
        (check_size(scope, each.low, role, anchor), check_size(scope, each.high, role, anchor))
        if isinstance(each, ast.Range)
        else check_size(scope, each, role, anchor)
        for each in node.constraints
    ]
    return types.integer(tuple(constraints), declared=True)


def _bits(scope: Scope, node: ast.BitsType, anchor: ast.Node) -> Type:
    if type(node.width) is ast.IntLiteral and not node.fields:
        return sized_bits(scope, node.width.value, node)
    width, effects = scope.observe(scope.check_fixed, node.width, "a width")
    require_constrained(scope, width.type, "a width", node.width)
    plain = sized_bits(scope, scope.term(width, node.width), node)
    if not node.fields:
        return plain
    if effects & NOT_PURE:
        message = "the width of a type with bitfields must be a constant"
        scope.fail(errors.SIDE_EFFECT, node.width, message)
    known = bitfields.constant(scope, width.expr, node.width)
    fields = bitfields.resolve_fields(scope, node.fields, known, anchor, resolve_type)
    bitfields.check_alignment(scope, fields, known, node)
    return types.Bits(plain.width, fields)


def _array(scope: Scope, node: ast.ArrayType, anchor: ast.Node) -> Type:
    element = resolve_type(scope, node.element, anchor)
    array = types.Array(check_size(scope, node.length, "an array's length", anchor), element)
    if isinstance(array.ir.length, int) and array.ir.length > MAX_ARRAY_LENGTH:
        message = f"{terms.show(array.length)} elements exceed the limit of {MAX_ARRAY_LENGTH}"
        scope.fail(errors.TOO_LARGE, node.length, message)
    return array


def _record(scope: Scope, node: ast.RecordType, anchor: ast.Node) -> Type:
    require_distinct(scope, (field.name for field in node.fields), "field", anchor)
    fields = scope.each(node.fields, lambda field: resolve_type(scope, field.type, anchor))
    by_name = {field.name: type for field, type in zip(node.fields, fields, strict=True)}
    if node.kind != "collection":
        return types.Record(scope.entity.name, node.kind, by_name)
    for name, type in by_name.items():
        if type.family != "bits":
            message = f"field `{name}` of a collection must be a bitvector, not `{type}`"
            scope.fail(errors.MISPLACED_COLLECTION, anchor, message)
    return types.Record(scope.entity.collection_name, node.kind, by_name)
