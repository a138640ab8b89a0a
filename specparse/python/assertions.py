"""Assertions. A failure shows the operands of a comparison, or else the variables in it."""

from specparse.ir import nodes as n
from specparse.ir.ops import COMPARISONS, Op
from specparse.ir.types import (
    BitsType,
    BoolType,
    EnumType,
    IntType,
    RealType,
    RecordType,
    StringType,
    Type,
)
from specparse.ir.walk import walk
from specparse.python.arithmetic import negation
from specparse.python.context import Context
from specparse.python.terms import VARIABLE, WRITES, Term, listed
from specparse.values.sites import Format, Operand

COMPARISONS |= {Op[f"REAL_{op.name}"] for op in COMPARISONS}
_FORMATS = {BoolType: "boolean", IntType: "integer", RealType: "real", StringType: "string"}
_MOST_VARIABLES = 8


def assertion(cx: Context, node: n.Assert) -> None:
    pending = [node.condition]
    while pending and cx.reachable:
        condition = pending.pop()
        if type(condition) is n.And:
            pending += reversed(condition.operands)
        elif type(condition) is not n.Prim or condition.op not in COMPARISONS:
            _check(cx, node, cx.term(condition), *_variables(cx, condition))
        elif condition.op is Op.EQ and cx.options.run_once and not cx.loops:
            # Tests are mostly such lines, and a plain call is the quickest to compile.
            left, right = cx.operands(condition.args)
            site = cx.out.site(node.span, (node.span.text, _sides(condition)))
            cx.line(f"asl.same({left.text}, {right.text}){site}")
        else:
            _compare(cx, node, condition)


def _check(
    cx: Context, node: n.Assert, test: Term, operands: tuple[Operand, ...], values: list[Term]
) -> None:
    if test.value is not True:
        site = cx.out.site(node.span, (node.span.text, operands))
        cx.line(f"if {negation(test).text}: asl.failed({listed(values)}){site}")
        cx.learn(test.if_true)


def _compare(cx: Context, node: n.Assert, condition: n.Prim) -> None:
    terms = cx.operands(condition.args)
    stand_ins = []
    for at, side in enumerate(("left", "right")):
        is_read = terms[at].text.replace(".", "").isidentifier() and terms[1].effect < WRITES
        if terms[at].effect > VARIABLE and not is_read:
            terms[at] = cx.named(terms[at], side)
        stand_ins.append(n.Local(side, condition.args[at].type))
        cx.terms[stand_ins[at]] = terms[at]
    test = cx.term(n.Prim(condition.op, tuple(stand_ins), condition.type, condition.span))
    _check(cx, node, test, _sides(condition), terms)


def _sides(comparison: n.Prim) -> tuple[Operand, ...]:
    left, right = comparison.args
    format = _format(left.type)
    return (_name(left) or "left", format), (_name(right) or "right", format)


def _name(operand: n.Expr) -> str:
    if type(operand) is n.Local or type(operand) is n.GlobalRef:
        return "" if operand.name.startswith("__") else operand.name
    if type(operand) is n.Field and isinstance(operand.base.type, RecordType):
        whole = _name(operand.base)
        return whole and f"{whole}.{operand.base.type.fields[operand.position][0]}"
    if type(operand) is n.Call or type(operand) is n.Prim or type(operand) is n.Index:
        return operand.span.text
    return ""


def _variables(cx: Context, condition: n.Expr) -> tuple[tuple[Operand, ...], list[Term]]:
    nodes = list(walk(condition))
    inner = {node.local for node in nodes if type(node) is n.Let}
    named = {
        _name(node): node
        for node in nodes
        if isinstance(node, n.Local | n.GlobalRef) and node not in inner and _format(node.type)
    }
    shown = [(name, node) for name, node in named.items() if name][:_MOST_VARIABLES]
    operands = tuple([(name, _format(node.type)) for name, node in shown])
    return operands, [cx.term(node) for _, node in shown]


def _format(type: Type) -> Format:
    if isinstance(type, BitsType):
        return type.width if isinstance(type.width, int) and type.width else "bits"
    return type.labels if isinstance(type, EnumType) else _FORMATS.get(type.__class__, "")
