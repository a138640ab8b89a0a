"""Calls: choosing an overload, and giving its parameters their values."""

from collections.abc import Sequence
from typing import NoReturn

from specparse.ir import nodes as n
from specparse.semantics import errors
from specparse.semantics.interfaces import Instance, Signature
from specparse.semantics.rules import primitives
from specparse.semantics.rules.requirements import coerce, mismatch, require_constrained, sized_bits
from specparse.semantics.scope import READS_GLOBAL, READS_LOCAL, Scope, Typed
from specparse.semantics.subtyping import all_clash
from specparse.semantics.symbolic.terms import Opaque, Term
from specparse.semantics.types import INTEGER, Bits, Simple
from specparse.syntax import ast

_NOTHING = Simple("nothing", n.NO_RESULT)
_CALLABLE_AS = {
    "function": ("function", "getter"),
    "getter": ("getter",),
    "procedure": ("procedure",),
    "setter": ("setter",),
}
_WRONG_USE = {
    "function": "gives no value, so it cannot be used in an expression",
    "procedure": "gives a value, which must be used or assigned to `-`",
    "getter": "is not an accessor, so it cannot be assigned to",
    "setter": "is not an accessor, so it cannot be assigned to",
}


def check_function_call(scope: Scope, node: ast.Call) -> Typed:
    return check_call(scope, node, "function")[0]


def check_call(
    scope: Scope, node: ast.Call, use: str, stored: Typed | None = None
) -> tuple[Typed, Signature]:
    """`use` is the kind of subprogram wanted; a setter gets `stored` as its first argument."""
    args = [scope.check(arg) for arg in node.args]
    places: Sequence[ast.Node] = node.args
    if stored is not None:
        args, places = [stored, *args], [node, *places]
    signature = _choose(scope, node, use, args)
    scope.uses.append(signature.entity)
    parameters = _check_parameters(scope, node, signature, args) if signature.parameters else ()
    if node.parameters and not parameters:
        _wrong_parameter_count(scope, node, signature)
    instance = signature.instance(tuple([term for _, term in parameters]))
    operands = [expr for expr, _ in parameters]
    for arg, wanted, role, place in zip(args, instance.args, signature.roles, places, strict=True):
        same = arg.type is wanted
        operands.append(arg.expr if same else coerce(scope, arg, wanted, role, node, place))
    scope.effects |= signature.effects
    if parameters and isinstance(instance.result, Bits):
        sized_bits(scope, instance.result.width, node)
    if signature.entity.in_stdlib:
        inlined = primitives.inline(scope, signature, instance, operands, node)
        if inlined is not None:
            return inlined, signature
    return _call(scope, node, signature, instance, operands, args), signature


def _call(
    scope: Scope,
    node: ast.Call,
    signature: Signature,
    instance: Instance,
    operands: list[n.Expr],
    args: list[Typed],
) -> Typed:
    result, span = instance.result or _NOTHING, scope.span(node)
    call = n.Call(signature.symbol, tuple(operands), result.ir, signature.purity, span)
    if result.family == "integer" and signature.purity == "pure":
        given = [scope.term(arg, node) for arg in args]
        return Typed(call, result, Opaque(call, span, (*instance.values, *given)))
    return Typed(call, result)


def _choose(scope: Scope, node: ast.Call, use: str, args: list[Typed]) -> Signature:
    known, broken = scope.resolver.signatures(node.name)
    if len(known) == 1 and not broken:
        # An argument that does not fit gets a better message later, as it has no rival.
        (only,) = known
        if only.kind == use and len(only.args) == len(args) and not only.takes_records:
            return only
    types = [arg.type for arg in args]
    usable = [signature for signature in known if signature.kind in _CALLABLE_AS[use]]
    for signature in usable:
        if all_clash(types, signature.args):
            return signature
    if broken:
        raise errors.KnockOnError(*broken)
    name = ast.Node(node.start, node.start + len(node.name))
    if not known:
        scope.undefined("function", node.name, name)
    if not usable:
        scope.fail(errors.BAD_CALL, name, f"`{node.name}` {_WRONG_USE[use]}")
    message = f"no `{node.name}` takes ({', '.join(map(str, types))})"
    choices = " or ".join(f"({', '.join(map(str, each.args))})" for each in usable[:6])
    scope.fail(errors.BAD_CALL, node, message, f"it takes {choices}")


def _check_parameters(
    scope: Scope, node: ast.Call, signature: Signature, args: list[Typed]
) -> list[tuple[n.Expr, Term]]:
    omitted = len(signature.parameters) - len(node.parameters)
    if omitted != 0 and not (omitted == 1 and signature.may_omit_width):
        _wrong_parameter_count(scope, node, signature)
    found = []
    for (name, _, wanted), given in zip(signature.parameters, node.parameters, strict=False):
        role = f"parameter `{name}`"
        value = _check_parameter(scope, given, role)
        if value.type.family != "integer" or value.type.shape is INTEGER:
            require_constrained(scope, value.type, role, scope.near(node, given))
        coerce(scope, value, wanted, role, node, given)
        found.append((value.expr, scope.term(value, given)))
    if omitted:
        first = args[0].type.shape
        if not isinstance(first, Bits):
            place = scope.near(node, node.args[0])
            mismatch(scope, first, "a bitvector", signature.roles[0], place)
        found.append((first.lowered_width, first.width))
    return found


def _check_parameter(scope: Scope, node: ast.Expression, role: str) -> Typed:
    """A `config` here counts as a local does: it is no constant, but may be in a `pure` body."""
    before, start = scope.effects, len(scope.uses)
    value = scope.check_fixed(node, role)
    reads_global = scope.effects & ~before & READS_GLOBAL
    if reads_global and not any(used.kind in ("let", "type") for used in scope.uses[start:]):
        scope.effects = scope.effects & ~READS_GLOBAL | READS_LOCAL
    return value


def _wrong_parameter_count(scope: Scope, node: ast.Call, signature: Signature) -> NoReturn:
    names = ", ".join(parameter.name for parameter in signature.parameters)
    wanted = f"the parameters {{{names}}}" if names else "no parameters"
    message = f"`{node.name}` takes {wanted}, and is given {len(node.parameters)}"
    scope.fail(errors.BAD_CALL, node, message)
