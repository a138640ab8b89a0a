"""Declarations of types and of global storage."""

from contextlib import suppress

from specparse.ir import nodes as n
from specparse.semantics import errors, types
from specparse.semantics.index import Entity
from specparse.semantics.interfaces import Storage, TypeDefinition
from specparse.semantics.rules.annotations import resolve_type, resolve_with_value
from specparse.semantics.rules.base_values import initial_value
from specparse.semantics.rules.requirements import coerce, mismatch, require_inferable
from specparse.semantics.scope import NOT_PURE, READS_GLOBAL, VARIES, Binding, Scope, Typed, bind
from specparse.semantics.types import Type
from specparse.source.diagnostics import SpecError
from specparse.source.files import SourceFile
from specparse.syntax import ast, parser

_SHOWN_IN_CYCLE = 8


def check_type(scope: Scope) -> TypeDefinition:
    entity, node = scope.entity, scope.entity.parse()
    assert isinstance(node, ast.TypeDeclaration)
    _require_acyclic(scope)
    definition = resolve_type(scope, node.type, node.type)
    shape, labels = definition.shape, {}
    if isinstance(shape, types.Record) and shape.family == "exception":
        # A catcher tells exceptions apart by name, so a second name makes a type of its own.
        definition = types.Record(entity.name, shape.family, shape.fields)
    type = types.Named(entity.name, definition)
    if isinstance(definition, types.Enumeration):
        for position, label in enumerate(definition.ir.labels):
            labels[label] = Binding(n.Const(position, type.ir), type, None, 0)
    return TypeDefinition(type, READS_GLOBAL if scope.effects & NOT_PURE else 0, labels)


def check_unique(scope: Scope) -> None:
    """Every holder of a name is told of another. None is at fault more than the rest."""
    index, own = scope.resolver.index, scope.entity
    for entity in index.declared[own.source, own.declaration.start]:
        if entity.owner is own:
            others = [each for each in index.namesakes.get(entity.name, ()) if each is not entity]
            if others and not (entity.kind == others[0].kind == "label" and others[0].owner is own):
                message = f"`{entity.name}` is also declared at {others[0].place}"
                scope.errors.append(errors.DUPLICATE_NAME.at(own.span, message))


def _require_acyclic(scope: Scope) -> None:
    """A cycle is one error, at its first type or global in the order of the whole program."""
    resolver = scope.resolver
    if not resolver.dependencies.cycle(scope.entity):
        return
    cycle = resolver.whole_program().cycle(scope.entity)
    values = [resolver.index.values[name] for is_value, name in cycle if is_value]
    first = next(each for each in values if each.kind != "label")
    others = [f"`{name}`" for _, name in cycle if name != first.name][:_SHOWN_IN_CYCLE]
    through = f", through {', '.join(others)}" if others else ""
    message = f"`{first.name}` is defined in terms of itself{through}"
    error = errors.CYCLIC_DECLARATION.at(first.span, message)
    raise SpecError(error) if first is scope.entity else errors.KnockOnError(error)


def check_storage(scope: Scope) -> Storage:
    entity = scope.entity
    node = _as_global(entity, entity.parse())
    _require_acyclic(scope)
    type, value, effects = _type_and_value(scope, node)
    if node.keyword in ("constant", "config"):
        _require_constant(scope, node, value)
    initial = value.expr
    if node.keyword == "constant":
        known = scope.resolver.evaluate(initial, scope.span(node.value or node))
        initial = n.Const(known, type.ir)
        term = known if type.family == "integer" and isinstance(known, int) else None
        binding = Binding(initial, type, term, 0)
    else:
        storage: n.Expr = n.GlobalRef(entity.name, type.ir, node.keyword == "var")
        if node.keyword == "config":
            initial = _configured(scope, node, type, initial)
            storage = initial if isinstance(initial, n.Const) else storage
        definition = value.term if node.keyword == "let" and not effects & VARIES else None
        reading = READS_GLOBAL | VARIES if node.keyword == "var" else READS_GLOBAL
        binding = bind(entity.name, storage, type, reading, scope.span(node), definition)
    lowered = n.Global(entity.name, node.keyword, type.ir, initial, entity.span)
    return Storage(binding, lowered, effects)


def _configured(scope: Scope, node: ast.Global, type: Type, default: n.Expr) -> n.Expr:
    """The value of a `config`. A default that fails does so only when the program starts."""
    text = scope.resolver.settings.get(node.name.name)
    if text is None:
        with suppress(SpecError):
            return n.Const(scope.resolver.evaluate(default, scope.span(node)), type.ir)
        return default
    outside = Scope(scope.resolver, scope.entity, scope.rules)
    value = outside.attempt(_check_setting, outside, type, text)
    scope.resolver.setting_errors[node.name.name] = outside.errors
    scope.uses += outside.uses
    if value is None:
        raise errors.KnockOnError(*outside.errors, *outside.knock_ons)
    return value


def _as_global(entity: Entity, node: ast.TopLevel) -> ast.Global:
    if isinstance(node, ast.Variables):
        name = next(each for each in node.names if each.name == entity.name)
        return ast.Global(name.start, name.end, "var", name, node.type, None)
    assert isinstance(node, ast.Global)
    return node


def _type_and_value(scope: Scope, node: ast.Global) -> tuple[Type, Typed, int]:
    if node.value is None:
        assert node.type is not None
        type = resolve_type(scope, node.type, node)
        return type, Typed(initial_value(scope, type, node), type), 0
    value, effects = scope.observe(scope.check, node.value)
    if node.type is None:
        require_inferable(scope, value.type, node)
        return value.type, value, effects
    if node.keyword == "config":
        type = resolve_type(scope, node.type, node)
    else:
        type = resolve_with_value(scope, node.type, value.type, node)
    expr = coerce(scope, value, type, "the initial value", node, node.value)
    return type, Typed(expr, type, value.term), effects


def _require_constant(scope: Scope, node: ast.Global, value: Typed) -> None:
    written = node.value or node
    if scope.effects & NOT_PURE:
        message = f"a `{node.keyword}` may use only constants and `pure` functions"
        scope.fail(errors.SIDE_EFFECT, scope.near(node, written) if node.type else written, message)
    if not types.is_singular(value.type):
        place = written if node.keyword == "constant" else node
        mismatch(scope, value.type, "a single value", f"a `{node.keyword}`", place)


def _check_setting(scope: Scope, type: Type, text: str) -> n.Expr:
    name = scope.entity.name
    scope.source = SourceFile(f"--set {name}", text)
    node = parser.parse_expression(scope.source)
    value = scope.check(node)
    if scope.effects & NOT_PURE:
        raise SpecError(errors.BAD_SETTING.at(scope.span(node), f"`{name}` needs a constant"))
    expr = coerce(scope, value, type, f"`{name}`", node, node)
    return n.Const(scope.resolver.evaluate(expr, scope.span(node)), type.ir)
