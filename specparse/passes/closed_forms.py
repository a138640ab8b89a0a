"""Replaces loops that only count, halve or double by the arithmetic that they amount to.

    while x >= 2.0 do                    let passes = if x >= 2.0 then log2(x) else 0;
        x = x / 2.0;              =>     x = scale(x, -passes);
        e = e + 1;                       e = e + passes;
    end;

A loop that would pass its limit still fails, and so does one that would never end.
"""

from itertools import count

from msgspec.structs import replace

from specparse.ir.build import prim
from specparse.ir.nodes import (
    Assign,
    Block,
    Const,
    Declare,
    Expr,
    For,
    Function,
    Guard,
    If,
    Let,
    Local,
    Repeat,
    Select,
    Stmt,
    Try,
    While,
)
from specparse.ir.ops import Op
from specparse.ir.program import Program
from specparse.ir.types import BOOL, INT, REAL, BitsType
from specparse.passes.pass_counts import PassCounter, number
from specparse.passes.progressions import Step, Steps, steps_of
from specparse.passes.two_way_loops import one_way_loops
from specparse.source.files import Span

_PAST_LIMIT = "the loop reached its limit"
_ENDLESS = "this loop never ends"
_COMPOUND = frozenset({If, For, While, Repeat, Try})


def close_loops(function: Function, program: Program) -> Function:
    """The same function with closed forms for its loops; the same object if it has none."""
    body = _Closer().block(function.body)
    return function if body is function.body else replace(function, body=body)


class _Closer:
    def __init__(self) -> None:
        self._loops = count(1)

    def block(self, block: Block) -> Block:
        changes = {
            statement: changed
            for statement in block
            if type(statement) in _COMPOUND and (changed := self._statement(statement))
        }
        if not changes:
            return block
        return tuple(new for statement in block for new in changes.get(statement, (statement,)))

    def _statement(self, statement: Stmt) -> Block | None:
        """What takes the place of a statement, or `None` if it stays."""
        match statement:
            case If():
                bodies = [self.block(arm.body) for arm in statement.arms]
                otherwise = self.block(statement.otherwise)
                pairs = list(zip(statement.arms, bodies, strict=True))
                if otherwise is statement.otherwise and all(a.body is body for a, body in pairs):
                    return None
                arms = tuple(replace(arm, body=body) for arm, body in pairs)
                return (If(arms, otherwise, statement.span),)
            case Try():
                catchers = tuple(replace(c, body=self.block(c.body)) for c in statement.catchers)
                return (Try(self.block(statement.body), catchers, statement.span),)
            case For() | While() | Repeat():
                if closed := self._loop(statement):
                    return closed
                body = self.block(statement.body)
                return None if body is statement.body else (replace(statement, body=body),)
        return None

    def _loop(self, loop: For | While | Repeat) -> Block | None:
        closed: list[Stmt] = []
        for part in one_way_loops(loop):
            statements = self._for(part) if isinstance(part, For) else self._conditional(part)
            if statements is None:
                return None
            closed += statements
        return tuple(closed)

    def _for(self, loop: For) -> Block | None:
        body, condition = loop.body, None
        match body:
            case (If(arms=(arm,), otherwise=()),):
                body, condition = arm.body, arm.condition
        steps = steps_of(body)
        if steps is None:
            return None
        clock = {loop.counter: Step("count", loop.step)}
        counter = PassCounter(steps, clock, loop.span, next(self._loops))
        if condition and not counter.learn(condition):
            return None
        first, total = counter.temporary("first"), counter.temporary("total")
        ends = (loop.last, first) if loop.step > 0 else (first, loop.last)
        length = counter.integer(Op.ADD, counter.integer(Op.SUB, *ends), number(1))
        length = counter.extreme(Op.GT, length, number(0))
        length = _within(length, loop.limit, counter, loop.body[0].span)
        start = Declare(first, loop.first, loop.span), Declare(total, length, loop.span)
        passes: Expr = total
        if condition:
            allowed = counter.passes(total, _ENDLESS) or total
            passes = Let(loop.counter, first, _if(condition, allowed, loop.span), INT)
            passes = _if(counter.test(Op.GT, total, number(0)), passes, loop.span)
        return (*start, *_advance(steps, passes, counter, loop.span))

    def _conditional(self, loop: While | Repeat) -> Block | None:
        steps = steps_of(loop.body)
        if steps is None:
            return None
        counter = PassCounter(steps, {}, loop.span, next(self._loops))
        if isinstance(loop, While):
            condition, done = loop.condition, 0
        else:
            condition, done = prim(Op.NOT, (loop.until,), BOOL, loop.span), 1
        if not counter.learn(condition):
            return None
        allowed = counter.passes(None, _PAST_LIMIT if loop.limit else _ENDLESS)
        if allowed is None:
            return None
        passes = _within(_if(condition, allowed, loop.span), loop.limit, counter, loop.span, done)
        return (*loop.body * done, *_advance(steps, passes, counter, loop.span))


def _if(condition: Expr, passes: Expr, span: Span) -> Expr:
    return Select(condition, passes, number(0), INT, span)


def _within(
    passes: Expr, limit: Expr | None, counter: PassCounter, span: Span, done: int = 0
) -> Expr:
    """`passes`, or a failure if these and the `done` before them exceed the limit."""
    if limit is None:
        return passes
    name = counter.temporary("wanted")
    left = counter.integer(Op.SUB, counter.extreme(Op.GT, limit, number(0)), number(done))
    return Let(
        name, passes, Guard(counter.test(Op.LE, name, left), name, _PAST_LIMIT, INT, span), INT
    )


def _advance(steps: Steps, passes: Expr, counter: PassCounter, span: Span) -> list[Stmt]:
    statements: list[Stmt] = []
    if not isinstance(passes, Const | Local):
        name = counter.temporary("passes")
        statements.append(Declare(name, passes, span))
        passes = name
    for local, step in steps.items():
        size = counter.integer(Op.MUL, passes, number(abs(step.amount)))
        rising = step.amount > 0
        if step.kind == "scale":
            power = size if rising else counter.integer(Op.NEG, size)
            value = prim(Op.REAL_SCALE, (local, power), REAL, span)
        elif isinstance(local.type, BitsType):
            width = number(w) if isinstance(w := local.type.width, int) else w
            up, down = (Op.LSL, Op.LSR) if step.kind == "slide" else (Op.BITS_ADD, Op.BITS_SUB)
            value = prim(up if rising else down, (width, local, size), local.type, span)
        elif step.kind == "shift":
            value = counter.integer(Op.SHL if rising else Op.SHR, local, size)
        else:
            value = counter.integer(Op.ADD if rising else Op.SUB, local, size)
        checked = replace(step.check, value=value) if step.check else value
        statements.append(Assign(local, checked, span))
    return statements
