"""Statements other than choices, loops, assignments and assertions."""

from collections.abc import Callable
from typing import Any

from specparse.ir import nodes as n
from specparse.ir.types import RecordType
from specparse.python import loops
from specparse.python.assertions import assertion
from specparse.python.choices import choose
from specparse.python.context import AGGREGATES, Context
from specparse.python.stores import assign, set_variable
from specparse.python.terms import CONSTANT, FAILS, SUM, VARIABLE, listed, tupled
from specparse.python.writer import INDENT


def _declare(cx: Context, node: n.Declare) -> None:
    value = cx.term(node.value)
    if not node.local.mutable:
        cx.bind(node.local, value)
        return
    if isinstance(node.local.type, AGGREGATES):
        cx.unshared.clear()
    set_variable(cx, cx.declare(node.local), value)


def _unpack(cx: Context, node: n.Unpack) -> None:
    value = cx.term(node.value)
    cx.unshared.clear()
    names = [cx.declare(local) if local else cx.fresh("_") for local in node.locals]
    cx.line(f"{', '.join(names) if len(names) > 1 else tupled(names)} = {value.text}")


def _evaluate(cx: Context, node: n.Evaluate) -> None:
    value = cx.term(node.value)
    if value.effect >= FAILS:
        cx.line(value.text)


def _return(cx: Context, node: n.Return) -> None:
    value = cx.term(node.value) if node.value else None
    if outcome := cx.outcome:
        if value is None:
            return
        outcome.terms.append(value)
        if outcome.assigned or cx.level > outcome.level:
            outcome.assigned = True
            cx.line(f"{outcome.name} = {value.text}")
        return
    text = value.text if value else ""
    lines, start = cx.out.lines, f"{cx.out.pad}{text} = "
    if value and CONSTANT < value.effect <= VARIABLE and lines and lines[-1].startswith(start):
        text = lines.pop()[len(start) :]
    cx.line(f"return {text}" if text else "return")
    cx.reachable = False


def _fail(cx: Context, node: n.Fail) -> None:
    cx.line(f"asl.fail({node.message!a}){cx.out.site(node.span)}")
    cx.reachable = False


def _throw(cx: Context, node: n.Throw) -> None:
    assert isinstance(node.value.type, RecordType)
    value = cx.term(node.value)
    cx.line(f"raise asl.Thrown({node.value.type.name!a}, {value.text}){cx.out.site(node.span)}")
    cx.reachable = False


def _try(cx: Context, node: n.Try) -> None:
    lines, goes_on = cx.nested(node.body, blocks=1)
    cx.suite("try:", lines)
    thrown = cx.fresh("thrown")
    cx.line(f"except asl.Thrown as {thrown}:")
    for at, catcher in enumerate(node.catchers):
        test = f"{thrown}.type_name == {catcher.type.name!a}" if catcher.type else "True"
        start = [f"{cx.declare(catcher.local)} = {thrown}.value"] if catcher.local else []
        lines, leaves_end = cx.nested(catcher.body, (), cx.mark(node, at), indents=2, blocks=3)
        goes_on |= leaves_end
        cx.line(f"{INDENT}{'elif' if at else 'if'} {test}:")
        cx.extend(start + lines or ["pass"], INDENT * 2)
    cx.extend(["else:", f"{INDENT}raise"] if node.catchers else ["raise"], INDENT)
    cx.reachable = goes_on


def _print(cx: Context, node: n.Print) -> None:
    parts = cx.operands(node.parts)
    cx.unshared.clear()  # The writer is Python code, and may take a snapshot.
    if len(parts) > 8:
        cx.line(f"s.__write__(''.join([{listed(parts)}]))")
    elif parts:
        cx.line(f"s.__write__({' + '.join([part.at(SUM + 1) for part in parts])})")


EMITTERS: dict[type, Callable[[Context, Any], None]] = {
    n.Declare: _declare,
    n.Unpack: _unpack,
    n.Assign: assign,
    n.Evaluate: _evaluate,
    n.If: choose,
    n.For: loops.count,
    n.While: loops.repeat_while,
    n.Repeat: loops.repeat_until,
    n.Return: _return,
    n.Assert: assertion,
    n.Fail: _fail,
    n.Throw: _throw,
    n.Try: _try,
    n.Print: _print,
}
