"""Assignments. Each aggregate on the way to the target is first copied if it is shared."""

from specparse.ir import nodes as n
from specparse.ir.types import INT, ArrayType, TupleType
from specparse.python.context import AGGREGATES, Context
from specparse.python.expressions import checked_index, selector, subscripts
from specparse.python.names import global_name
from specparse.python.terms import CONSTANT, FAILS, READS, VARIABLE, WRITES, Term
from specparse.values.aggregates import layout

Step = n.Index | n.Field


def assign(cx: Context, node: n.Assign) -> None:
    root, steps = _path(node.target)
    if any(map(_is_tuple_item, steps)):
        cx.statements(_through_tuple(node, steps))
    elif cx.tuning and type(root) is n.Local and (element := _element_in_chunks(steps)):
        _store_if_new(cx, element, cx.named(cx.term(node.value), "value"))
    else:
        store_term(cx, node.target, cx.term(node.value))


def store_term(cx: Context, target: n.Expr, value: Term) -> None:
    """`target` has no item of a tuple on its path."""
    root, steps = _path(target)
    if not steps:
        place = _root_text(cx, root)
        _assign_whole(cx, place, value)
    else:
        # The value must be in hand before a copy is decided, if computing it can share something.
        if value.effect == WRITES or (value.effect == FAILS and _has_computed_index(steps)):
            value = cx.named(value, "value")
        cx.pending = value.effect
        place = _store(cx, root, steps, value)
    if isinstance(target.type, AGGREGATES):
        # What holds the target stays unshared, since no value can hold its own container.
        cx.unshared = {each for each in cx.unshared if place.startswith((f"{each}.", f"{each}["))}


def _element_in_chunks(steps: list[Step]) -> n.Index | None:
    """The last step, if it is the only index and its array is long."""
    match steps:
        case [*fields, n.Index(array) as last] if all(type(step) is n.Field for step in fields):
            assert isinstance(array.type, ArrayType)
            length = array.type.length
            if isinstance(length, int) and layout(length) and not isinstance(last.type, AGGREGATES):
                return last
    return None


def _store_if_new(cx: Context, element: n.Index, value: Term) -> None:
    """A local's long array is often another's, and costs far more to copy than to read."""
    assert isinstance(element.array.type, ArrayType)
    length = element.array.type.length
    assert isinstance(length, int)
    index = n.Local("index", INT)
    checked = checked_index(cx, cx.term(element.index), length, element.span)
    cx.terms[index] = cx.named(checked, "index")
    target = n.Index(element.array, index, element.type, element.span)
    cx.line(f"if {cx.term(target).text} != {value.text}:")
    with cx.indented(cx.unshared):
        store_term(cx, target, value)


def unshared_array(cx: Context, array: n.Expr) -> str | None:
    """Emits what makes an assignable array unshared, and gives its text."""
    root, steps = _path(array)
    if not isinstance(root, n.Local | n.GlobalRef) or any(map(_is_tuple_item, steps)):
        return None
    return _store(cx, root, steps, None)


def _is_tuple_item(step: Step) -> bool:
    return type(step) is n.Field and type(step.base.type) is TupleType


def _has_computed_index(steps: list[Step]) -> bool:
    return any(isinstance(step, n.Index) and type(step.index) is not n.Const for step in steps)


def _path(target: n.Expr) -> tuple[n.Expr, list[Step]]:
    steps: list[Step] = []
    while isinstance(target, n.Index | n.Field):
        steps.append(target)
        target = target.array if isinstance(target, n.Index) else target.base
    return target, steps[::-1]


def _root_text(cx: Context, root: n.Expr) -> str:
    if isinstance(root, n.Local):
        return cx.terms[root].text
    assert isinstance(root, n.GlobalRef)
    return f"s.{global_name(root.name)}"


def _assign_whole(cx: Context, name: str, value: Term) -> None:
    if name not in cx.variables:
        cx.line(f"{name} = {value.text}")
        return
    # The usual `var x = 0;` is dead once the constant has been folded into the next value.
    is_folded = cx.facts.get(name) == (0, 0) and value.effect <= READS
    if is_folded and cx.out.lines[-1:] == [f"{cx.out.pad}{name} = 0"]:
        cx.out.lines.pop()
    set_variable(cx, name, value)


def set_variable(cx: Context, name: str, value: Term) -> None:
    cx.line(f"{name} = {value.text}")
    cx.assignments += 1
    if cx.optimise:
        cx.facts[name] = (value.low, value.high)


def _store(cx: Context, root: n.Expr, steps: list[Step], value: Term | None) -> str:
    """Stores `value`, or without one unshares the target. Gives the target's text."""
    indices = cx.operands([step.index for step in steps if type(step) is n.Index])
    cx.pending = CONSTANT
    place = _root_text(cx, root)
    is_local, stable, holders = type(root) is n.Local, True, []
    for step in steps:
        _unshare(cx, place, is_local, stable)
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
        is_used_once = step is steps[-1] and layout(length) is None
        if index.effect > VARIABLE and not (is_used_once and value and value.effect < FAILS):
            index = cx.named(index, "index")
        stable = stable and index.effect < VARIABLE
        *chunk, last = subscripts(cx, index, length)
        if chunk:
            place += chunk[0]
            _unshare(cx, place, False, stable)
        place += last
    if value is None:
        _unshare(cx, place, is_local, False)
        return place
    cx.line(f"{place} = {value.text}")
    if holders:
        cx.line(f"{' = '.join(holders)} = None")
    return place


def _unshare(cx: Context, place: str, is_local: bool, stable: bool) -> None:
    """`stable` says that the text means the same place for as long as it is in scope."""
    if place not in cx.unshared:
        alone = "asl.LOCAL" if is_local else 2
        cx.line(f"if refs({place}) > {alone}: {place} = {place}.copy()")
        if stable and cx.optimise:
            cx.unshared.add(place)


def _through_tuple(node: n.Assign, steps: list[Step]) -> n.Block:
    """Python's tuples cannot change, so the last one on the path is built anew."""
    span = node.span
    at, step = next(
        (at, step)
        for at, step in reversed(list(enumerate(steps)))
        if isinstance(step, n.Field) and _is_tuple_item(step)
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
