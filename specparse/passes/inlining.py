"""Reshapes a small function so that its body can stand where it is called.

    if c then return a; end;          if c then return a;
    return b;                    =>   else return b; end;       =>   if c then a else b

In the second form nothing runs after a `return`, so each can become an assignment.
"""

from collections import Counter
from typing import NamedTuple

from specparse.ir import nodes as n
from specparse.ir.types import Type
from specparse.ir.walk import walk
from specparse.passes.decode_tables import leaves


class Inlinable(NamedTuple):
    body: n.Block
    """Each `return` is the last thing on its path."""
    expression: n.Expr | None
    """The whole body as one expression, if it has no other statements than `if` and `return`."""
    uses: Counter[n.Local]
    size: int
    has_calls: bool


def inlinable(function: n.Function) -> Inlinable | None:
    """None for a function that loops, catches or counts its recursion."""
    nodes = list(walk(*function.body))
    kinds = set(map(type, nodes))
    if function.recursion_limit or kinds & {n.For, n.While, n.Repeat, n.Try}:
        return None
    if (body := _with_last_returns(function.body)) is None:
        return None
    uses = Counter(node for node in nodes if type(node) is n.Local)
    return Inlinable(body, _as_expression(body, function.result), uses, len(nodes), n.Call in kinds)


def _with_last_returns(block: n.Block) -> n.Block | None:
    for at, statement in enumerate(block):
        if type(statement) is n.Return:
            return block[: at + 1]
        if type(statement) is n.If and any(type(node) is n.Return for node in walk(statement)):
            last = _absorb(statement, block[at + 1 :])
            return None if last is None else (*block[:at], last)
    return block


def _absorb(choice: n.If, rest: n.Block) -> n.If | None:
    """Moves what follows an `if` into its one side that goes on."""
    sides = [*(arm.body for arm in choice.arms), choice.otherwise]
    if rest and sum(not leaves(side) for side in sides) > 1:
        return None
    bodies = []
    for side in sides:
        if (body := _with_last_returns(side if leaves(side) else side + rest)) is None:
            return None
        bodies.append(body)
    pairs = zip(choice.arms, bodies, strict=False)
    arms = tuple(n.Arm(arm.condition, body, arm.span) for arm, body in pairs)
    return n.If(arms, bodies[-1], choice.span)


def _as_expression(block: n.Block, result: Type) -> n.Expr | None:
    match block:
        case (n.Return(value),):
            return value
        case (n.If(arms, otherwise),):
            whole = _as_expression(otherwise, result)
            for arm in reversed(arms):
                side = _as_expression(arm.body, result)
                if whole is None or side is None:
                    return None
                whole = n.Select(arm.condition, side, whole, result, arm.span)
            return whole
    return None
