"""Assignments. Each aggregate on the way to the target is first copied if it is shared."""

from specparse.ir import nodes as n
from specparse.ir.types import ArrayType, TupleType
from specparse.python.context import AGGREGATES, Context
from specparse.python.expressions import checked_index, selector, subscripts
from specparse.python.names import global_name
from specparse.python.terms import CONSTANT, FAILS, READS, VARIABLE, WRITES, Term
from specparse.values.aggregates import layout

Step = n.Index | n.Field


def assign(cx: Context, node: n.Assign) -> None:
    root, steps = _path(node.target)
    if any(isinstance(step, n.Field) and type(step.base.type) is TupleType for step in steps):
        cx.statements(_through_tuple(node, steps))
        return
    value = cx.term(node.value)
    if isinstance(node.target.type, AGGREGATES):
        cx.unshared.clear()
    if not steps:
        _assign_whole(cx, root, value)
        return
    # The value must be in hand before any copy is decided, if computing it can share something.
    if value.effect == WRITES or (value.effect == FAILS and _has_computed_index(steps)):
        value = cx.named(value, "value")
    cx.pending = value.effect
    indices = cx.operands([step.index for step in steps if isinstance(step, n.Index)])
    cx.pending = CONSTANT
    _store(cx, root, steps, indices, value)
    if isinstance(node.target.type, AGGREGATES):
        cx.unshared.clear()


def _has_computed_index(steps: list[Step]) -> bool:
    return any(isinstance(step, n.Index) and type(step.index) is not n.Const for step in steps)


def _path(target: n.Expr) -> tuple[n.Expr, list[Step]]:
    steps: list[Step] = []
    while isinstance(target, n.Index | n.Field):
        steps.append(target)
        target = target.array if isinstance(target, n.Index) else target.base
    return target, steps[::-1]


def root_text(cx: Context, root: n.Expr) -> str:
    if isinstance(root, n.Local):
        return cx.terms[root].text
    assert isinstance(root, n.GlobalRef)
    return f"s.{global_name(root.name)}"


def _assign_whole(cx: Context, root: n.Expr, value: Term) -> None:
    name = root_text(cx, root)
    if isinstance(root, n.Local):
        lines, start = cx.out.lines, f"{cx.out.pad}{name} = "
        # The usual `var x = 0;` is dead once the constant has been folded into the next value.
        is_folded = cx.facts.get(name) == (0, 0) and value.effect <= READS
        if is_folded and lines and lines[-1] == f"{start}0":
            lines.pop()
        set_variable(cx, name, value)
    else:
        cx.line(f"{name} = {value.text}")


def set_variable(cx: Context, name: str, value: Term) -> None:
    cx.line(f"{name} = {value.text}")
    cx.assignments += 1
    if cx.optimise:
        cx.facts[name] = (value.low, value.high)


def _store(cx: Context, root: n.Expr, steps: list[Step], indices: list[Term], value: Term) -> None:
    place = root_text(cx, root)
    is_local = isinstance(root, n.Local)
    stable = True
    chunk = ""
    holders = []
    for step in steps:
        unshare(cx, place, is_local, stable)
        is_local = False
        if isinstance(step, n.Field):
            place += selector(step)
            continue
        assert isinstance(step.array.type, ArrayType)
        index, length = indices.pop(0), step.array.type.length
        if not isinstance(length, int):
            items, at = cx.fresh("items"), cx.fresh("at")
            cx.line(f"{items}, {at} = asl.holder({place}, {index.text}){cx.out.site(step.span)}")
            place, stable = f"{items}[{at}]", False
            holders.append(items)
            continue
        index = checked_index(cx, index, length, step.span)
        is_last = step is steps[-1] and layout(length) is None and value.effect < FAILS
        if index.effect > VARIABLE and not is_last:
            index = cx.named(index, "index")
        stable = stable and index.effect < VARIABLE
        *outer, last = subscripts(cx, index, length)
        if outer:
            chunk = place = place + outer[0]
            if step is not steps[-1] or type(value.value) not in (int, bool):
                unshare(cx, place, is_local, stable)
                chunk = ""
        place += last
    if chunk:
        # Clearing an array that is already clear leaves its chunks shared.
        cx.suite(f"if {place} != {value.text}:", [_copy(chunk, False), f"{place} = {value.text}"])
    else:
        cx.line(f"{place} = {value.text}")
    if holders:
        cx.line(f"{' = '.join(holders)} = None")


def unshare(cx: Context, place: str, is_local: bool, stable: bool = True) -> None:
    if place not in cx.unshared:
        cx.line(_copy(place, is_local))
        if stable and cx.optimise:
            cx.unshared.add(place)


def _copy(place: str, is_local: bool) -> str:
    return f"if refs({place}) > {'asl.LOCAL' if is_local else 2}: {place} = {place}.copy()"


def _through_tuple(node: n.Assign, steps: list[Step]) -> n.Block:
    """Python's tuples cannot change, so the last one on the path is built anew."""
    span = node.span
    at, step = next(
        (at, step)
        for at, step in reversed(list(enumerate(steps)))
        if isinstance(step, n.Field) and type(step.base.type) is TupleType
    )
    whole = step.base.type
    assert isinstance(whole, TupleType)
    value, item = n.Local("__value", node.target.type), n.Local("__item", step.type, mutable=True)
    target: n.Expr = item
    for rest in steps[at + 1 :]:
        if isinstance(rest, n.Field):
            target = n.Field(target, rest.position, rest.type)
        else:
            target = n.Index(target, rest.index, rest.type, rest.span)
    items = [
        item if position == step.position else n.Field(step.base, position, part)
        for position, part in enumerate(whole.items)
    ]
    return (
        n.Declare(value, node.value, span),
        n.Declare(item, step, span),
        n.Assign(target, value, span),
        n.Assign(step.base, n.MakeTuple(tuple(items), whole), span),
    )
