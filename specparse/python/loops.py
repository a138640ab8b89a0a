"""Loops and their limits."""

from specparse.ir import nodes as n
from specparse.ir.ops import Op
from specparse.ir.types import ArrayType
from specparse.python.arithmetic import add, subtract
from specparse.python.context import Context
from specparse.python.stores import root_text, unshare
from specparse.python.terms import ATOM, CONSTANT, NAME, SUM, Fact, Term, number


def count(cx: Context, node: n.For) -> None:
    ends = cx.operands([node.first, node.last, *([node.limit] if node.limit else [])])
    first, last, *limits = ends
    is_fixed = cx.optimise and first.effect == last.effect == CONSTANT and not limits
    if is_fixed and _fill(cx, node, first.value, last.value):
        return
    low, high = (first, last) if node.step > 0 else (last, first)
    if limits and limits[0].effect == CONSTANT and high.high - low.low < limits[0].value:
        limits = []
    if limits:
        first, last, limit = map(cx.named, ends, ("first", "last", "limit"))
    stop = add(cx, last, number(1)) if node.step > 0 else subtract(cx, last, number(1))
    stop = number(last.value + node.step) if last.effect == CONSTANT else stop
    passes = f"range({first.text}, {stop.text}{'' if node.step > 0 else ', -1'})"
    if limits:
        allowed = limit.text if limit.low >= 0 else f"asl.max({limit.text}, 0)"
        passes += f"[:{allowed}]"
    scope = cx.out.open_scope()
    counter = cx.declare(node.counter)
    if cx.optimise:
        cx.terms[node.counter] = Term(counter, ATOM, NAME, low.low, high.high)
    cx.forget_variables()
    cx.suite(f"for {counter} in {passes}:", _body(cx, node, node.body)[0])
    cx.out.close_scope(scope)
    if limits:
        low, high = (first, last) if node.step > 0 else (last, first)
        span = node.body[0].span if node.body else node.span
        refusal = f"asl.exceeded({limit.text}){cx.out.site(span)}"
        cx.line(f"if {high.at(SUM)} - {low.at(SUM + 1)} >= {allowed}: {refusal}")


def _fill(cx: Context, node: n.For, first: int, last: int) -> bool:
    """Emits a loop that stores one constant in a run of elements as a single step."""
    match node.body:
        case (n.Assign(n.Index(n.Local() | n.GlobalRef() as array, index), n.Const() as value),):
            assert isinstance(array.type, ArrayType)
            length = array.type.length
            if index is not node.counter or node.step < 0 or not isinstance(length, int):
                return False
            if not 0 <= first <= last < length or cx.covered:
                return False
            unshare(cx, root_text(cx, array), isinstance(array, n.Local))
            cx.line(f"asl.fill({root_text(cx, array)}, {first}, {last}, {cx.term(value).text})")
            cx.unshared.clear()
            return True
    return False


def _body(
    cx: Context, node: n.Stmt, block: n.Block, facts: tuple[Fact, ...] = ()
) -> tuple[list[str], bool]:
    cx.loops += 1
    body = cx.nested(block, facts, cx.mark(node, 0), blocks=1)
    cx.loops -= 1
    return body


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
    cx.suite(f"while {test.text}:", start + _body(cx, node, node.body, test.if_true)[0])


def repeat_until(cx: Context, node: n.Repeat) -> None:
    start = _countdown(cx, node)
    again = n.Local("__again", node.until.type, mutable=True)
    cx.line(f"{cx.declare(again)} = True")
    cx.forget_variables()
    # The condition is part of the body, whose locals it can read.
    stop = n.Prim(Op.NOT, (node.until,), node.until.type, node.span)
    body = _body(cx, node, (*node.body, n.Assign(again, stop, node.span)))[0]
    cx.suite(f"while {cx.terms[again].text}:", start + body)
