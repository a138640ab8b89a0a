"""Counts the passes of a loop by going through every state of the few integers that it tests.

That proves what no interval can: that a subtractive gcd ends, or a scan that wraps around. Any
other value is unknown, and a branch on one is followed both ways.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import product
from math import inf, prod
from typing import Any

from specparse.ir import nodes as n
from specparse.ir.build import MEANING
from specparse.ir.ops import Op
from specparse.ir.walk import walk
from specparse.values.errors import AslError
from specparse.verilog.elaborate.refusal import MAX_PASSES
from specparse.verilog.elaborate.values import Int

_MAX_STARTS = 2**12
_MAX_STEPS = 200_000
_MAX_BITS = 128

Variable = n.Local | str
"""A global goes by its name."""

_Known = dict[Variable, Any]
"""A variable that is missing, or `None`, may have any value."""
_State = tuple[Any, ...]


class _TooMany(Exception):
    pass


def most_passes(loop: n.While | n.Repeat, integers: Mapping[Variable, Int]) -> float:
    """For a loop that starts with these values; infinite if no bound is found."""
    sizes = {each: x.hi - x.lo + 1 for each in tested(loop) if (x := integers.get(each))}
    followed = sorted(sizes, key=sizes.__getitem__)
    while prod(sizes[each] for each in followed) > _MAX_STARTS:
        followed.pop()
    if len(followed) < 2:
        return inf
    changed = _assigned(loop)
    fixed = {each: x.lo for each, x in integers.items() if not x.terms and each not in changed}
    ranges = (range(integers[each].lo, integers[each].hi + 1) for each in followed)
    explorer, states = _Explorer(loop, followed, fixed), set(product(*ranges))
    with suppress(_TooMany):
        if isinstance(loop, n.While):
            states = set(filter(explorer.may_go_on, states))
        for passes in range(MAX_PASSES):
            if not states:
                return passes
            after = {each for state in states for each in explorer.next(state)}
            before, states = states, set(filter(explorer.may_go_on, after))
            if before <= states:
                break
    return inf


def tested(loop: n.While | n.Repeat) -> list[Variable]:
    """The variables in the loop's test, but no global if a call could change one."""
    read = [node for node in walk(_test(loop)) if isinstance(node, n.Local | n.GlobalRef)]
    if any(isinstance(node, n.Call) and node.purity == "impure" for node in walk(loop)):
        read = [node for node in read if isinstance(node, n.Local)]
    return list(dict.fromkeys(map(_variable, read)))


def _variable(node: n.Local | n.GlobalRef) -> Variable:
    return node if isinstance(node, n.Local) else node.name


def _test(loop: n.While | n.Repeat) -> n.Expr:
    return loop.condition if isinstance(loop, n.While) else loop.until


def _assigned(statement: n.Stmt) -> set[Variable]:
    found: set[Variable] = set()
    for node in walk(statement):
        match node:
            case n.Assign(target=n.Local() | n.GlobalRef() as target):
                found.add(_variable(target))
            case n.Declare() | n.Let():
                found.add(node.local)
            case n.For():
                found.add(node.counter)
            case n.Unpack():
                found.update(filter(None, node.locals))
    return found


class _Explorer:
    def __init__(self, loop: n.While | n.Repeat, followed: list[Variable], fixed: _Known) -> None:
        self._loop = loop
        self._followed = followed
        self._fixed = fixed
        self._steps = 0
        self._goes_on = cache(self._tested)
        self.next = cache(self._after_pass)

    def may_go_on(self, state: _State) -> bool:
        self._step()
        return self._goes_on(state)

    def _tested(self, state: _State) -> bool:
        ending = isinstance(self._loop, n.Repeat)
        return self._value(_test(self._loop), self._known(state)) is not ending

    def _after_pass(self, state: _State) -> set[_State]:
        ends = self._block(self._loop.body, self._known(state))
        return {tuple(map(known.get, self._followed)) for known in ends}

    def _known(self, state: _State) -> _Known:
        return self._fixed | dict(zip(self._followed, state, strict=True))

    def _block(self, block: n.Block, known: _Known) -> list[_Known]:
        paths = [known]
        for statement in block:
            paths = [after for before in paths for after in self._run(statement, before)]
        return paths

    def _run(self, statement: n.Stmt, known: _Known) -> Iterator[_Known]:
        self._step()
        match statement:
            case n.Declare(local=target) | n.Assign(target=n.Local() | n.GlobalRef() as target):
                variable = _variable(target)
                # A call may change a global that is not followed.
                if isinstance(target, n.Local) or variable in self._followed:
                    known = known | {variable: self._value(statement.value, known)}
                yield known
            case n.Unpack(value=n.MakeTuple(items=items)):
                pairs = zip(statement.locals, items, strict=True)
                yield known | {local: self._value(item, known) for local, item in pairs if local}
            case n.If():
                for arm in statement.arms:
                    holds = self._value(arm.condition, known)
                    if holds is not False:
                        yield from self._block(arm.body, known)
                    if holds:
                        return
                yield from self._block(statement.otherwise, known)
            case n.Return() | n.Fail() | n.Throw():
                return
            case _:
                yield known | dict.fromkeys(_assigned(statement))

    def _value(self, expr: n.Expr, known: _Known) -> Any:
        """Only integers and booleans are known, so storing to a part of a value changes none."""
        self._step()
        match expr:
            case n.Const(value=int()):
                return expr.value
            case n.Local() | n.GlobalRef():
                return known.get(_variable(expr))
            case n.Prim():
                return _result(expr, [self._value(arg, known) for arg in expr.args])
            case n.Narrow() | n.Guard():
                return self._value(expr.value, known)
            case n.Let():
                return self._value(expr.body, known | {expr.local: self._value(expr.value, known)})
            case n.Select() if (holds := self._value(expr.condition, known)) is not None:
                return self._value(expr.then if holds else expr.otherwise, known)
            case n.And() | n.Or():
                decisive = isinstance(expr, n.Or)
                values = [self._value(operand, known) for operand in expr.operands]
                return decisive if decisive in values else None if None in values else not decisive
        return None

    def _step(self) -> None:
        self._steps += 1
        if self._steps > _MAX_STEPS:
            raise _TooMany


def _result(expr: n.Prim, args: list[Any]) -> int | None:
    if None in args or (expr.op in (Op.POW, Op.SHL) and args[-1] > _MAX_BITS):
        return None
    try:
        value = MEANING[expr.op](*args)
    except AslError:
        return None
    return value if isinstance(value, int) and value.bit_length() <= _MAX_BITS else None
