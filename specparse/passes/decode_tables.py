"""Finds the chains of tests that a table look-up can replace.

if w AND m == p then return 0; end;         if    w AND m == p then return 0;
if w AND n == q then return 1; end;    =>   elsif w AND n == q then return 1; end;

if f == 2 && A() then X; end;               if f == 2 then if A() then X; end;
if f == 3 && B() then Y; end;          =>                  if C() then Z; end;
if f == 2 && C() then Z; end;               elsif f == 3 then if B() then Y; end; end;
"""

from itertools import groupby, takewhile
from typing import TypeAlias

from specparse.ir.nodes import (
    And,
    Arm,
    Block,
    Const,
    Expr,
    Fail,
    If,
    Local,
    Or,
    Prim,
    Return,
    Stmt,
    Throw,
)
from specparse.ir.ops import Op
from specparse.ir.types import BOOL

SHORTEST_CHAIN = 4
WHOLE = -1
"""The mask of a test on all of a value."""

Row: TypeAlias = dict[Local, tuple[int, int]]
"""Matches if each local, under its mask, equals its pattern."""


def rows_of(condition: Expr) -> list[Row] | None:
    """The rows of which any one makes `condition` true; None if it is more than such tests."""
    if type(condition) is Or:
        rows: list[Row] = []
        for operand in condition.operands:
            if (more := rows_of(operand)) is None:
                return None
            rows += more
        return rows
    row: Row = {}
    can_match = True
    for conjunct in _conjuncts(condition):
        if (test := _test(conjunct)) is None:
            return None
        local, mask, pattern = test
        old_mask, old_pattern = row.get(local, (0, 0))
        can_match &= not (pattern & ~mask or (pattern ^ old_pattern) & mask & old_mask)
        row[local] = (mask | old_mask, pattern | old_pattern)
    return [row] if can_match else []


def _test(condition: Expr) -> tuple[Local, int, int] | None:
    if type(condition) is not Prim or condition.op is not Op.EQ:
        return None
    subject, constant = condition.args
    if type(constant) is not Const or type(constant.value) is not int:
        return None
    mask, pattern = WHOLE, constant.value
    while type(subject) is Prim:
        match subject.op, subject.args:
            case Op.BITS_AND, (inner, Const(int(bits))):
                mask &= bits
            case Op.SLICE, (Const(int(width)), inner, Const(int(low)), Const(int(length))) if (
                0 <= low < low + length <= width
            ):
                mask, pattern = (mask & ((1 << length) - 1)) << low, pattern << low
            case Op.UINT, (inner,):
                pass
            case _:
                return None
        subject = inner
    return (subject, mask, pattern) if type(subject) is Local else None


def leaves(block: Block) -> bool:
    """Whether control never runs off the end of a block."""
    last = block[-1] if block else None
    if type(last) is If:
        return leaves(last.otherwise) and all(leaves(arm.body) for arm in last.arms)
    return isinstance(last, Return | Fail | Throw)


def join_chains(block: Block) -> Block:
    """Turns each long run of `if` statements on the same locals into one with many arms."""
    joined: list[Stmt] = []
    for plain, group in groupby(block, _is_plain_if):
        run = list(group)
        if plain and len(run) >= SHORTEST_CHAIN:
            joined += _join([each.arms[0] for each in run if type(each) is If])
        else:
            joined += run
    return tuple(joined)


def _is_plain_if(statement: Stmt) -> bool:
    return type(statement) is If and len(statement.arms) == 1 and not statement.otherwise


def _join(arms: list[Arm]) -> list[Stmt]:
    # The arms of a decoder all leave, so that at most one of them runs.
    exclusive = list(takewhile(_is_exclusive, arms))
    joined: list[Stmt] = []
    if len(exclusive) >= SHORTEST_CHAIN:
        joined.append(If(tuple(exclusive), (), arms[0].span))
        arms = arms[len(exclusive) :]
    for subject, group in groupby(arms, _leading_subject):
        run = list(group)
        if subject is None or len(run) < SHORTEST_CHAIN:
            joined += [If((arm,), (), arm.span) for arm in run]
        else:
            joined.append(_by_leading_test(run))
    return joined


def _is_exclusive(arm: Arm) -> bool:
    return leaves(arm.body) and rows_of(arm.condition) is not None


def _conjuncts(condition: Expr) -> tuple[Expr, ...]:
    if type(condition) is not And:
        return (condition,)
    return (*_conjuncts(condition.operands[0]), *condition.operands[1:])


def _leading_test(arm: Arm) -> tuple[Local, int] | None:
    match _conjuncts(arm.condition)[0]:
        case Prim(Op.EQ, (Local(mutable=False) as subject, Const(int(value)))):
            return subject, value
    return None


def _leading_subject(arm: Arm) -> Local | None:
    test = _leading_test(arm)
    return test[0] if test else None


def _by_leading_test(arms: list[Arm]) -> If:
    groups: dict[object, tuple[Arm, list[Stmt]]] = {}
    for arm in arms:
        test, *rest = _conjuncts(arm.condition)
        _, body = groups.setdefault(_leading_test(arm), (Arm(test, (), arm.span), []))
        if rest:
            condition = rest[0] if len(rest) == 1 else And(tuple(rest), BOOL)
            body.append(If((Arm(condition, arm.body, arm.span),), (), arm.span))
        else:
            body += arm.body
    grouped = tuple(Arm(arm.condition, tuple(body), arm.span) for arm, body in groups.values())
    return If(grouped, (), arms[0].span)
