"""Loops and their limits."""

from itertools import accumulate

from specparse.ir import nodes as n
from specparse.ir.ops import Op
from specparse.ir.types import INT
from specparse.passes.bit_scans import as_product, bit_scan
from specparse.passes.fills import element_stores, fill_of
from specparse.python.context import Context
from specparse.python.stores import store_term, unshared_array
from specparse.python.terms import ATOM, CONSTANT, NAME, PURE, SUM, Fact, Term, digits, effect_of
from specparse.values.aggregates import LONGEST_LIST


def count(cx: Context, node: n.For) -> None:
    first, last, *limits = cx.operands([node.first, node.last, *filter(None, [node.limit])])
    low, high = (first, last)[:: node.step]
    if limits and limits[0].effect == CONSTANT and high.high - low.low < limits[0].value:
        limits = []
    if limits:
        _count_to_limit(cx, node, first, last, limits[0])
    elif not (cx.optimise and _shortened(cx, node, low, high)):
        _count(cx, node, first, last)


def _shortened(cx: Context, node: n.For, low: Term, high: Term) -> bool:
    """Emits a loop in a form with fewer passes, if it has one."""
    if low.effect != CONSTANT or high.effect != CONSTANT or low.value > high.value:
        return False
    if _fill(cx, node, low, high):
        return True
    if cx.covered:
        return False
    if (scan := bit_scan(node, low.value, high.value)) is None:
        return _store_in_elements(cx, node, low, high)
    if product := as_product(node, scan, low.value):
        cx.statements((product,))
    else:
        highest = cx.term(n.Prim(Op.HIGHEST_SET_BIT, (scan.vector,), INT, node.span))
        first, last = (low, highest)[:: node.step]
        _count(cx, node, first, last)
    return True


def _count(cx: Context, node: n.For, first: Term, last: Term, cut: str = "") -> None:
    if last.effect == CONSTANT:
        stop = digits(last.value + node.step)
    elif node.step > 0 and last.rank == SUM and last.text.endswith(" - 1"):
        stop = last.text.removesuffix(" - 1")
    else:
        stop = f"{last.at(SUM)} {'+' if node.step > 0 else '-'} 1"
    passes = f"range({first.text}, {stop}{'' if node.step > 0 else ', -1'}){cut}"
    scope = cx.out.open_scope()
    counter = cx.declare(node.counter)
    if cx.optimise:
        low, high = (first, last)[:: node.step]
        cx.terms[node.counter] = Term(counter, ATOM, NAME, low.low, high.high)
    cx.forget_variables()
    cx.suite(f"for {counter} in {passes}:", _body(cx, node, node.body))
    cx.out.close_scope(scope)


def _count_to_limit(cx: Context, node: n.For, first: Term, last: Term, limit: Term) -> None:
    first, last, limit = cx.named(first, "first"), cx.named(last, "last"), cx.named(limit, "limit")
    allowed = limit.text if limit.low >= 0 else f"asl.max({limit.text}, 0)"
    _count(cx, node, first, last, f"[:{allowed}]")
    low, high = (first, last)[:: node.step]
    site = cx.out.site(node.body[0].span if node.body else node.span)
    cx.line(f"if {high.text} - {low.text} >= {allowed}: asl.exceeded({limit.text}){site}")


def _fill(cx: Context, node: n.For, low: Term, high: Term) -> bool:
    """Emits a loop that stores one constant in a run of elements as a single step."""
    if (found := fill_of(node)) is None:
        return False
    ends = []
    for counter in (low, high):
        cx.terms[node.counter] = counter
        ends.append(cx.closed(found.position))
    first, last = ends
    if effect_of(ends) > PURE or first.low < 0 or last.high >= found.length:
        return False
    if (array := unshared_array(cx, found.array)) is None:
        return False
    cx.line(f"asl.fill({array}, {first.text}, {last.text}, {cx.term(found.value).text})")
    cx.unshared.clear()
    if mark := cx.mark(node, 0):
        cx.line(mark)
    return True


def _store_in_elements(cx: Context, node: n.For, low: Term, high: Term) -> bool:
    """Emits a loop that stores constants in elements. Those that were shared stay shared."""
    groups = element_stores(node)
    if not groups or low.value < 0:
        return False
    if any(not high.value < group.length <= LONGEST_LIST for group in groups):
        return False
    scope = cx.out.open_scope()
    counter = cx.declare(node.counter)
    cx.terms[node.counter] = Term(counter, ATOM, NAME, low.low, high.high)
    cx.forget_variables()
    values = {}
    for store in node.body:
        assert isinstance(store, n.Assign)
        values[store] = cx.closed(store.value)
        if values[store].effect != CONSTANT:
            cx.out.close_scope(scope)
            return False
    for array, _, stores in groups:
        cx.unshared.clear()
        place = unshared_array(cx, array)
        assert place is not None
        if type(stores[-1].target) is n.Index:
            cx.line(f"asl.fill({place}, {low.text}, {high.text}, {values[stores[-1]].text})")
            continue
        cx.line(f"for {counter} in asl.unlike({place}, {low.text}, {high.text}):")
        # `unlike` holds the array, which must not count as sharing it.
        with cx.indented(accumulate(place.split("."), "{}.{}".format)):
            for store in stores:
                store_term(cx, store.target, values[store])
    cx.unshared.clear()
    cx.out.close_scope(scope)
    return True


def _body(cx: Context, node: n.Stmt, block: n.Block, facts: tuple[Fact, ...] = ()) -> list[str]:
    cx.loops += 1
    lines, _ = cx.nested(block, facts, cx.mark(node, 0), blocks=1)
    cx.loops -= 1
    return lines


def _countdown(cx: Context, node: n.While | n.Repeat) -> list[str]:
    """Starts counting passes, and gives the lines that begin each one."""
    if node.limit is None:
        return []
    limit = cx.named(cx.term(node.limit), "limit")
    left = cx.fresh("passes_left")
    cx.line(f"{left} = {limit.text}")
    return [f"if {left} <= 0: asl.exceeded({limit.text}){cx.out.site(node.span)}", f"{left} -= 1"]


def repeat_while(cx: Context, node: n.While) -> None:
    start = _countdown(cx, node)
    cx.forget_variables()
    cx.loops += 1
    test = cx.closed(node.condition)
    cx.loops -= 1
    cx.suite(f"while {test.text}:", start + _body(cx, node, node.body, test.if_true))


def repeat_until(cx: Context, node: n.Repeat) -> None:
    start = _countdown(cx, node)
    again = n.Local("__again", node.until.type, mutable=True)
    cx.line(f"{cx.declare(again)} = True")
    cx.forget_variables()
    # The condition is part of the body, whose locals it can read.
    stop = n.Prim(Op.NOT, (node.until,), node.until.type, node.span)
    body = _body(cx, node, (*node.body, n.Assign(again, stop, node.span)))
    cx.suite(f"while {cx.terms[again].text}:", start + body)
