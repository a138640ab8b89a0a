"""Assertions. A failure shows the operands of a comparison, or else the variables that it read."""

from specparse.ir import nodes as n
from specparse.ir.ops import Op
from specparse.ir.types import BitsType, BoolType, EnumType, IntType, RealType, StringType, Type
from specparse.ir.walk import walk
from specparse.python.arithmetic import negation
from specparse.python.context import Context
from specparse.python.terms import CONSTANT, NAME, VARIABLE, WRITES, Term, listed
from specparse.values.sites import Format, Operand, show

_COMPARISONS = {Op.EQ, Op.NE, Op.LT, Op.LE, Op.GT, Op.GE}
_COMPARISONS |= {Op[f"REAL_{op.name}"] for op in _COMPARISONS}
_FORMATS = {BoolType: "boolean", IntType: "integer", RealType: "real", StringType: "string"}
_MOST_VARIABLES = 8

_Shown = tuple[str, Type, Term]


def assertion(cx: Context, node: n.Assert) -> None:
    pending = [node.condition]
    while pending and cx.reachable:
        condition = pending.pop()
        if isinstance(condition, n.And):
            pending += reversed(condition.operands)
        else:
            _check(cx, node, condition)


def _check(cx: Context, node: n.Assert, condition: n.Expr) -> None:
    if isinstance(condition, n.Prim) and condition.op in _COMPARISONS:
        test, shown = _comparison(cx, condition)
    else:
        test, shown = cx.term(condition), _variables(cx, condition)
    if test.value is True:
        return
    operands = tuple([_operand(*each) for each in shown])
    site = cx.out.site(node.span, (" ".join(node.span.text.split()), operands))
    values = listed([term for _, _, term in shown if term.effect != CONSTANT])
    cx.line(f"if {negation(test).text}: asl.failed({values}){site}")
    cx.learn(test.if_true)


def _comparison(cx: Context, condition: n.Prim) -> tuple[Term, list[_Shown]]:
    left, right = cx.operands(condition.args)
    stand_ins, shown = [], []
    for side, operand, term in zip(("left", "right"), condition.args, (left, right), strict=True):
        is_read = term.text.replace(".", "").isidentifier() and right.effect < WRITES
        if term.effect > VARIABLE and not is_read:
            term = cx.named(term, side)
        stand_in = n.Local(side, operand.type)
        cx.terms[stand_in] = term
        stand_ins.append(stand_in)
        shown.append((_name(operand) or side, operand.type, term))
    return cx.term(n.Prim(condition.op, tuple(stand_ins), condition.type, condition.span)), shown


def _name(operand: n.Expr) -> str:
    if isinstance(operand, n.Local | n.GlobalRef) and not operand.name.startswith("__"):
        return operand.name
    if isinstance(operand, n.Call | n.Prim | n.Index):
        return " ".join(operand.span.text.split())
    return ""


def _variables(cx: Context, condition: n.Expr) -> list[_Shown]:
    found: dict[str, _Shown] = {}
    nodes = list(walk(condition))
    inner = {node.local for node in nodes if isinstance(node, n.Let)}
    for node in nodes:
        if isinstance(node, n.Local | n.GlobalRef) and node not in inner and _format(node.type):
            term = cx.term(node)
            if (name := _name(node)) and (term.effect <= NAME or "\0" not in term.text):
                found[name] = (name, node.type, term)
    return list(found.values())[:_MOST_VARIABLES]


def _format(type: Type) -> Format:
    if isinstance(type, BitsType):
        return type.width if isinstance(type.width, int) and type.width else "bits"
    return type.labels if isinstance(type, EnumType) else _FORMATS.get(type.__class__, "")


def _operand(name: str, type: Type, term: Term) -> Operand:
    if term.effect != CONSTANT:
        return name, _format(type), ""
    value = term.value.as_integer_ratio() if isinstance(type, RealType) else term.value
    return name, "", show(value, _format(type))
