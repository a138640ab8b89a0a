"""Checks the invariants that back ends rely on. Tests run it after lowering and after each pass."""

from inspect import signature

from specparse.ir import nodes as n
from specparse.ir.build import MEANING
from specparse.ir.types import ArrayType, BoolType, RecordType, TupleType
from specparse.ir.walk import Node, children

_ARITY = {op: len(signature(meaning).parameters) for op, meaning in MEANING.items()}


class InvalidIR(Exception):
    """A fault of the compiler, never of the specification."""


def verify(function: n.Function, after: str = "lowering") -> None:
    try:
        _check_all(children(function), set(function.params))
    except InvalidIR as error:
        raise InvalidIR(f"{function.symbol}, after {after}: {error}") from None


def _require(holds: bool, problem: str) -> None:
    if not holds:
        raise InvalidIR(problem)


def _check_all(nodes: list[Node], outer: set[n.Local]) -> None:
    scope = set(outer)
    for node in nodes:
        _check(node, scope)


def _check(node: Node, scope: set[n.Local]) -> None:
    _check_shape(node)
    match node:
        case n.Local():
            _require(node in scope, f"`{node.name}` is used outside its scope")
        case n.Declare(local, value):
            _check(value, scope)
            scope.add(local)
        case n.Unpack(locals, value):
            _check(value, scope)
            scope.update(filter(None, locals))
        case n.Let(local, value, body):
            _check(value, scope)
            _check(body, scope | {local})
        case n.For(counter=local) | n.Catcher(local=n.Local() as local):
            _check_all(children(node), scope | {local})
        case n.Const() | n.GlobalRef():
            pass
        case _:
            _check_all(children(node), scope)


def _check_shape(node: Node) -> None:
    match node:
        case n.Prim(op, args):
            _require(len(args) == _ARITY[op], f"{op.name} has {len(args)} operands")
        case (
            n.Arm(condition)
            | n.Select(condition)
            | n.Guard(condition)
            | n.Assert(condition)
            | n.While(condition=condition)
            | n.Repeat(until=condition)
        ):
            _require(isinstance(condition.type, BoolType), "a condition is not a boolean")
        case n.Index(array):
            _require(isinstance(array.type, ArrayType), "only an array has elements")
        case n.Field(base):
            _require(isinstance(base.type, RecordType | TupleType), "a field of no record")
        case n.Assign(target):
            while isinstance(target, n.Index | n.Field):
                target = target.array if isinstance(target, n.Index) else target.base
            writable = isinstance(target, n.Local | n.GlobalRef) and target.mutable
            _require(writable, "an assignment's target is not a mutable variable")
