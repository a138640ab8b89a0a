"""Functions, procedures, getters and setters: their signatures and their bodies."""

from collections.abc import Iterator
from typing import NamedTuple

from specparse.ir import nodes as n
from specparse.semantics import errors, types
from specparse.semantics.dependencies import mentions
from specparse.semantics.index import Entity
from specparse.semantics.interfaces import Parameter, Signature
from specparse.semantics.overloads import Overloads, name_span, start_of
from specparse.semantics.rules import control_flow, primitives
from specparse.semantics.rules.annotations import resolve_type
from specparse.semantics.rules.requirements import require_constrained
from specparse.semantics.rules.statements import Body, check_block, check_limit
from specparse.semantics.scope import CHANGES_STATE, READS_GLOBAL, VARIES, Binding, Scope
from specparse.semantics.subtyping import all_clash
from specparse.semantics.symbolic.terms import Variable
from specparse.source.diagnostics import SpecError
from specparse.syntax import ast


class _Qualifier(NamedTuple):
    purity: n.Purity
    of_call: int
    forbidden: int


_ANY_EFFECT = _Qualifier("impure", READS_GLOBAL | VARIES | CHANGES_STATE, 0)
_QUALIFIERS = {
    "pure": _Qualifier("pure", 0, READS_GLOBAL | CHANGES_STATE),
    "readonly": _Qualifier("readonly", READS_GLOBAL | VARIES, CHANGES_STATE),
    "noreturn": _ANY_EFFECT,
    "": _ANY_EFFECT,
}


def _as_function(entity: Entity, node: ast.TopLevel) -> ast.Function:
    """Each half of an accessor is a function; the setter takes the new value first."""
    if isinstance(node, ast.Function):
        return node
    assert isinstance(node, ast.Accessor)
    is_getter = entity.kind == "getter"
    body = node.getter if is_getter else node.setter
    place = start_of(body)
    return ast.Function(
        place.start,
        place.end,
        "readonly" if is_getter and node.readonly else "",
        node.override,
        node.name,
        node.parameters,
        node.args if is_getter else [node.value, *node.args],
        node.value.type if is_getter else None,
        None,
        body,
    )


def check_signature(scope: Scope) -> Signature:
    entity = scope.entity
    if entity.kind == "setter":
        getter, _ = scope.resolver.index.declared[entity.source, entity.declaration.start]
        scope.resolver.interface(getter).unwrap()
    node = _as_function(entity, entity.parse() if entity.in_stdlib else entity.parse_header())
    limit = check_limit(scope, node.recursion_limit, node)
    parameters = _declare_parameters(scope, node)
    _check_parameter_order(scope, node)
    written = [arg.type for arg in node.args] + ([node.result] if node.result else [])
    resolved = scope.each(written, lambda type: resolve_type(scope, type, node))
    args, result = tuple(resolved[: len(node.args)]), resolved[-1] if node.result else None
    for arg, type in zip(node.args, args, strict=True):
        scope.declare(arg.name, type, _name_of(scope, arg, node))
    qualifier = _QUALIFIERS[node.qualifier]
    if scope.effects & qualifier.forbidden:
        message = f"the types of {node.qualifier} `{entity.name}` depend on a global variable"
        raise SpecError(errors.SIDE_EFFECT.at(name_span(entity), message))
    return Signature(
        entity=entity,
        symbol=scope.resolver.overloads(entity.name).symbols[entity],
        kind=entity.kind if entity.kind != "func" else "function" if result else "procedure",
        qualifier=node.qualifier,
        purity=qualifier.purity,
        effects=qualifier.of_call,
        parameters=parameters,
        args=args,
        result=result,
        locals={name: binding for name, binding in scope.locals.items() if binding},
        roles=tuple([f"argument `{arg.name}` of `{entity.name}`" for arg in node.args]),
        recursion_limit=limit,
        takes_records=any(arg.family in ("record", "exception", "tuple") for arg in args),
        may_omit_width=entity.in_stdlib and _ends_with_first_width(node),
        primitive=_primitive(node) if entity.in_stdlib else None,
        instances={},
    )


def _name_of(scope: Scope, node: ast.TypedName | ast.Parameter, anchor: ast.Node) -> ast.Node:
    return scope.near(anchor, ast.Node(node.start, node.start + len(node.name)))


def _declare_parameters(scope: Scope, node: ast.Function) -> tuple[Parameter, ...]:
    declared = [
        types.INTEGER if each.type is None else resolve_type(scope, each.type, node)
        for each in node.parameters
    ]
    parameters = []
    for written, type in zip(node.parameters, declared, strict=True):
        place = _name_of(scope, written, node)
        if type is not types.INTEGER:
            require_constrained(scope, type, f"parameter `{written.name}`", place)
        scope.declare(written.name, type, place)
        binding = scope.locals[written.name]
        assert isinstance(binding, Binding) and isinstance(binding.term, Variable)
        if type is types.INTEGER:
            binding.type = types.Integer((binding.term,), is_parameter=True)
        parameters.append(Parameter(written.name, binding.term, type))
    return tuple(parameters)


def _check_parameter_order(scope: Scope, node: ast.Function) -> None:
    """The parameters are the free names of the result's type and the arguments', in that order."""
    written = ([node.result] if node.result else []) + [arg.type for arg in node.args]
    index = scope.resolver.index
    names = [name for type in written for size in _sizes(type) for name in _names_in(scope, size)]
    free = {name.name: name for name in names if not index.value(name.name)}
    declared = [parameter.name for parameter in node.parameters]
    if list(free) == declared:
        return
    for name, use in free.items():
        if name not in declared:
            scope.undefined("variable", name, scope.near(node, use))
    wanted = f"the parameters {{{', '.join(free)}}}" if free else "no parameters"
    help = "they are the names in the types of its result and arguments, in that order"
    message = f"`{node.name.name}` must declare {wanted}"
    raise SpecError(errors.BAD_PARAMETERS.at(name_span(scope.entity), message, help))


def _sizes(type: ast.Type) -> Iterator[ast.Expression]:
    if isinstance(type, ast.BitsType):
        yield type.width
    elif isinstance(type, ast.IntegerType):
        for each in type.constraints or ():
            yield from (each.low, each.high) if isinstance(each, ast.Range) else (each,)
    elif isinstance(type, ast.TupleType):
        for item in type.items:
            yield from _sizes(item)


def _names_in(scope: Scope, node: ast.Expression) -> list[ast.Name]:
    match node:
        case ast.IntLiteral() | ast.BoolLiteral() | ast.RealLiteral():
            return []
        case ast.BitsLiteral() | ast.StringLiteral():
            return []
        case ast.Name():
            return [node]
        case ast.Unary():
            parts = [node.operand]
        case ast.Binary():
            parts = node.operands
        case ast.Conditional():
            parts = [*(part for arm in node.arms for part in arm), node.otherwise]
        case _:
            message = "a width or constraint in a signature may use only names, operators and `if`"
            scope.fail(errors.BAD_PARAMETERS, node, message, "declare a `constant` for it")
    return [name for part in parts for name in _names_in(scope, part)]


def _ends_with_first_width(node: ast.Function) -> bool:
    match node.parameters, node.args:
        case [*_, last], [ast.TypedName(type=ast.BitsType(width=ast.Name() as width)), *_]:
            return last.name == width.name
    return False


def _primitive(node: ast.Function) -> tuple[ast.Call, list[str]] | None:
    match node.body:
        case [ast.Return(value=call)] if primitives.is_primitive(call):
            return call, [name for is_value, name in mentions(call) if is_value]
    return None


def check_body(scope: Body, signature: Signature, written: ast.TopLevel) -> n.Function:
    entity = scope.entity
    node = _as_function(entity, written)
    _check_clashes(scope, signature)
    scope.locals.update(signature.locals)
    scope.result = signature.result
    scope.forbidden = _QUALIFIERS[node.qualifier].forbidden
    scope.stops = set()
    body = check_block(scope, node.body)
    scope.attempt(_check_purity, scope, node)
    if not scope.errors:
        scope.attempt(_check_endings, scope, node)
    params = [each.expr for each in signature.locals.values() if isinstance(each.expr, n.Local)]
    return n.Function(
        signature.symbol,
        entity.name,
        tuple(params),
        len(signature.parameters),
        signature.result.ir if signature.result else n.NO_RESULT,
        body,
        signature.purity,
        signature.recursion_limit,
        entity.span,
        entity.in_stdlib,
    )


def _check_clashes(scope: Scope, signature: Signature) -> None:
    entity = scope.entity
    overloads = scope.resolver.overloads(entity.name)
    if entity in overloads.errors:
        scope.errors.append(overloads.errors[entity])
        return
    if len(overloads.live) == 1 or entity not in overloads.live:
        return
    for other in scope.resolver.signatures(entity.name)[0]:
        if other is signature or {other.kind, signature.kind} == {"getter", "setter"}:
            continue
        if other.entity in overloads.errors or _is_earlier_impdef(entity, other.entity, overloads):
            continue
        if all_clash(signature.args, other.args):
            problem = "with arguments of the same kinds"
        elif other.qualifier != signature.qualifier:
            problem = "with another qualifier"
        else:
            continue
        message = f"`{entity.name}` is also declared at {other.entity.place}, {problem}"
        scope.errors.append(errors.CLASHING_OVERLOAD.at(name_span(entity), message))
        return


def _is_earlier_impdef(entity: Entity, other: Entity, overloads: Overloads) -> bool:
    """Of two clashing `impdef`s, only the later is at fault."""
    both = entity.declaration.override == other.declaration.override == "impdef"
    return both and overloads.live.index(entity) < overloads.live.index(other)


def _check_purity(scope: Body, node: ast.Function) -> None:
    if scope.offender is not None:
        changes = scope.effects & CHANGES_STATE
        deed = "has side effects" if changes else "reads global state"
        remedy = "remove the qualifier" if changes else "declare it `readonly`"
        help = f"see line {scope.span(scope.offender).line}; change that, or {remedy}"
        message = f"`{node.name.name}` is declared `{node.qualifier}`, but {deed}"
        scope.fail(errors.SIDE_EFFECT, start_of(node.body), message, help)


def _check_endings(scope: Body, node: ast.Function) -> None:
    name, is_noreturn = node.name.name, node.qualifier == "noreturn"
    if not is_noreturn and (node.result is None or isinstance(node.body[-1], ast.Return)):
        return
    endings = control_flow.endings(node.body, scope.stops)
    if is_noreturn and endings:
        message = f"`{name}` is declared `noreturn`, but can return"
        scope.fail(errors.NORETURN_RETURNS, start_of(node.body), message)
    if endings & control_flow.FALLS_THROUGH:
        message = f"`{name}` can reach its end without returning a value"
        help = "end every path with `return`, `throw` or `unreachable`"
        scope.fail(errors.MISSING_RETURN, start_of(node.body), message, help)
