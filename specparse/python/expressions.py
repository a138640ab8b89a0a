"""Expressions other than calls."""

from collections.abc import Callable
from typing import Any

from specparse.ir import nodes as n
from specparse.ir.types import ArrayType, IntType, RecordType, Size
from specparse.passes.decode_tables import WHOLE, rows_of
from specparse.python.arithmetic import comparison
from specparse.python.context import CLOSED, Context
from specparse.python.literals import constant, default, integer, record_class
from specparse.python.names import field_name, global_name
from specparse.python.operations import primitive, range_test
from specparse.python.ratios import distance
from specparse.python.terms import (
    AND,
    ATOM,
    CHOICE,
    CONSTANT,
    FAILS,
    FALSE,
    OR,
    PURE,
    READS,
    SHIFT,
    TRUE,
    VARIABLE,
    Fact,
    Term,
    digits,
    effect_of,
    listed,
    tupled,
)
from specparse.source.files import Span
from specparse.values.aggregates import layout


def _global(cx: Context, node: n.GlobalRef) -> Term:
    return Term(f"s.{global_name(node.name)}", ATOM, READS, *cx.bounds(node.type))


def _junction(cx: Context, node: n.And | n.Or) -> Term:
    decides = type(node) is n.Or
    if decides and cx.optimise and (membership := _membership(cx, node)):
        return membership
    pending, known = cx.pending, cx.facts
    terms: list[Term] = []
    facts: list[Fact] = []
    for operand in node.operands:
        term = cx.term(operand)
        if term.value is not (not decides):
            terms.append(term)
            cx.pending = CLOSED
        if term.value is decides:
            break
        if learnt := term.if_false if decides else term.if_true:
            cx.facts = known.copy() if cx.facts is known else cx.facts
            cx.learn(learnt)
            facts += learnt
    cx.pending, cx.facts = pending, known
    if len(terms) < 2:
        return terms[0] if terms else FALSE if decides else TRUE
    if decides:
        text = " or ".join([term.at(OR) for term in terms])
        return Term(text, OR, effect_of(terms), if_false=tuple(facts))
    text = " and ".join([term.at(AND) for term in terms])
    return Term(text, AND, effect_of(terms), if_true=tuple(facts))


def _membership(cx: Context, node: Any) -> Term | None:
    """`x == 1 || x == 2 || x == 5` as a look-up in a set."""
    rows = rows_of(node) if len(node.operands) > 2 else None
    if not rows:
        return None
    local = next(iter(rows[0]))
    if any(len(row) > 1 or row.get(local, (0,))[0] != WHOLE for row in rows):
        return None
    subject, values = cx.read(local), [row[local][1] for row in rows]
    if subject.effect == CONSTANT:
        return TRUE if subject.value in values else FALSE
    members = listed([constant(cx, value, local.type) for value in values])
    return comparison(subject, "in", Term(f"{{{members}}}", ATOM, CONSTANT))


def _select(cx: Context, node: n.Select) -> Term:
    if not cx.covered and cx.optimise and (gap := distance(cx, node)):
        return gap
    condition = cx.term(node.condition)
    if condition.effect == CONSTANT and not cx.covered:
        return cx.term(node.then if condition.value else node.otherwise)
    then = cx.closed(node.then, condition.if_true)
    otherwise = cx.closed(node.otherwise, condition.if_false)
    sides = [then.at(OR), otherwise.text]
    effect = effect_of([condition, then, otherwise])
    if cx.mark(node, 0):
        sides = [
            f"{cx.mark(node, at)} or {side.at(OR)}" for at, side in enumerate((then, otherwise))
        ]
        effect = max(effect, FAILS)
    elif then.value is True and otherwise.value is False:
        return condition
    text = f"{sides[0]} if {condition.at(OR)} else {sides[1]}"
    return Term(text, CHOICE, effect, min(then.low, otherwise.low), max(then.high, otherwise.high))


def _let(cx: Context, node: n.Let) -> Term:
    value = cx.term(node.value)
    if value.effect <= VARIABLE:
        cx.terms[node.local] = value
    elif cx.can_hoist(value.effect):
        cx.bind(node.local, value)
    else:
        name = cx.declare(node.local)
        cx.terms[node.local] = cx.terms[node.local].within(value.low, value.high)
        body = cx.closed(node.body)
        text = f"({name} := {value.text}, {body.text})[1]"
        return Term(text, ATOM, effect_of([value, body]), body.low, body.high)
    return cx.term(node.body)


def size(cx: Context, size: Size) -> Term:
    return integer(cx, size) if isinstance(size, int) else cx.closed(size)


def _narrow(cx: Context, node: n.Narrow) -> Term:
    value = cx.term(node.value)
    if node.type.ranges is None or (cx.optimise and _is_subtype(node.value.type, node.type)):
        return value
    ranges = [(size(cx, low), size(cx, high)) for low, high in node.type.ranges]
    if cx.optimise and any(_covers(a, b, value) for a, b in ranges):
        return value
    low, high = cx.bounds(node.type)
    bounds, effect = (max(low, value.low), min(high, value.high)), max(value.effect, FAILS)
    pairs = "".join([f", ({a.text}, {b.text})" for a, b in ranges])
    is_fixed = cx.optimise and all(a.effect == b.effect == CONSTANT for a, b in ranges)
    is_set = is_fixed and bool(ranges) and all(a.value == b.value for a, b in ranges)
    if not is_set and not (is_fixed and len(ranges) == 1):
        text = f"asl.narrow({value.text}{pairs}){cx.out.site(node.span)}"
        return Term(text, ATOM, effect, *bounds)
    first, again = cx.twice(value)
    if is_set:
        test = f"{first.text} in {{{listed([a for a, _ in ranges])}}}"
    else:
        test = range_test(first, ranges[0][0].value, ranges[0][1].value)
    refusal = f"asl.narrow({again.text}{pairs}){cx.out.site(node.span)}"
    return Term(f"{again.text} if {test} else {refusal}", CHOICE, effect, *bounds)


def _covers(low: Term, high: Term, value: Term) -> bool:
    least = low.high if low.value is None else low.value
    most = high.low if high.value is None else high.value
    return bool(least <= value.low and value.high <= most)


def _is_subtype(inner: Any, outer: IntType) -> bool:
    return bool(inner.ranges) and set(inner.ranges) <= set(outer.ranges or ())


def _guard(cx: Context, node: n.Guard) -> Term:
    condition = cx.term(node.condition)
    if condition.value is True:
        return cx.term(node.value)
    value = cx.closed(node.value, condition.if_true)
    refusal = f"asl.fail({node.message!a}){cx.out.site(node.span)}"
    text = f"{value.at(OR)} if {condition.at(OR)} else {refusal}"
    return Term(text, CHOICE, effect_of([condition, value], FAILS), value.low, value.high)


def checked_index(cx: Context, index: Term, length: int, span: Span) -> Term:
    if index.low >= 0 and index.high < length:
        return index
    first, again = cx.twice(index)
    test = f"{'' if index.low >= 0 else '0 <= '}{first.text} < {digits(length)}"
    refusal = f"asl.bad_index({again.text}, {digits(length)}){cx.out.site(span)}"
    text = f"{again.text} if {test} else {refusal}"
    return Term(text, CHOICE, max(index.effect, FAILS), 0, length - 1)


def subscripts(cx: Context, index: Term, length: int) -> list[str]:
    """What selects an element: one subscript, or two for an array in chunks."""
    if (split := layout(length)) is None:
        return [f"[{index.text}]"]
    if index.effect == CONSTANT:
        return [f"[{index.value >> split.shift}]", f"[{index.value & split.mask}]"]
    first, again = cx.twice(index)
    return [f"[{first.at(SHIFT)} >> {split.shift}]", f"[{again.text} & {split.mask}]"]


def _index(cx: Context, node: n.Index) -> Term:
    array, index = cx.operands((node.array, node.index))
    assert isinstance(node.array.type, ArrayType)
    length = node.array.type.length
    if not isinstance(length, int):
        text = f"asl.element_at({array.text}, {index.text}){cx.out.site(node.span)}"
        return Term(text, ATOM, effect_of([array, index], FAILS), *cx.bounds(node.type))
    index = checked_index(cx, index, length, node.span)
    if array.value is not None and index.effect == CONSTANT:
        return constant(cx, array.value[index.value], node.type)
    text = array.at(ATOM) + "".join(subscripts(cx, index, length))
    return Term(text, ATOM, max(array.effect, index.effect, PURE), *cx.bounds(node.type))


def selector(node: n.Field) -> str:
    whole = node.base.type
    if isinstance(whole, RecordType):
        return f".{field_name(whole.fields[node.position][0])}"
    return f"[{node.position}]"


def _field(cx: Context, node: n.Field) -> Term:
    base = cx.term(node.base)
    if base.value is not None:
        return constant(cx, base.value[node.position], node.type)
    return Term(base.at(ATOM) + selector(node), ATOM, max(base.effect, PURE), *cx.bounds(node.type))


def _tuple(cx: Context, node: n.MakeTuple) -> Term:
    items = cx.operands(node.items)
    return Term(tupled([item.text for item in items]), ATOM, effect_of(items))


def _record(cx: Context, node: n.MakeRecord) -> Term:
    values = cx.operands([value for _, value in node.fields])
    fields = [(position, value) for (position, _), value in zip(node.fields, values, strict=True)]
    if cx.optimise and all(value.value is not None for value in values):
        fields.sort(key=lambda field: field[0])
        return constant(cx, tuple([value.value for _, value in fields]), node.type)
    if all(at == position for at, (position, _) in enumerate(fields)):
        arguments = listed(values)
    else:
        names = [field_name(name) for name, _ in node.type.fields]
        arguments = ", ".join([f"{names[position]}={value.text}" for position, value in fields])
    return Term(f"{record_class(cx, node.type)}({arguments})", ATOM, effect_of(values))


def _fill(cx: Context, node: n.Fill) -> Term:
    args = cx.operands((node.length, node.element))
    return Term(f"asl.filled({listed(args)}){cx.out.site(node.span)}", ATOM, effect_of(args, FAILS))


EMITTERS: dict[type, Callable[[Context, Any], Term]] = {
    n.Const: lambda cx, node: constant(cx, node.value, node.type),
    n.Local: Context.read,
    n.GlobalRef: _global,
    n.Prim: primitive,
    n.And: _junction,
    n.Or: _junction,
    n.Select: _select,
    n.Let: _let,
    n.Narrow: _narrow,
    n.Guard: _guard,
    n.Index: _index,
    n.Field: _field,
    n.MakeTuple: _tuple,
    n.MakeRecord: _record,
    n.Fill: _fill,
    n.Default: lambda cx, node: default(cx, node.type),
}
