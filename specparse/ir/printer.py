"""Prints IR as compact text, for tests and for debugging passes."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from specparse.ir import nodes as n
from specparse.ir import types as t
from specparse.values.primitives import show_bool, show_int


def show(node: n.Function | n.Expr) -> str:
    if not isinstance(node, n.Function):
        return _expr(node)
    params = ", ".join(f"{param.name}: {show_type(param.type)}" for param in node.params)
    header = f"func {node.symbol}({params}) => {show_type(node.result)}"
    return "\n".join(_nested(header, node.body))


def show_type(type: t.Type) -> str:
    """A type as ASL would spell it."""
    match type:
        case t.BoolType():
            return "boolean"
        case t.RealType():
            return "real"
        case t.StringType():
            return "string"
        case t.IntType(ranges):
            if ranges is None:
                return "integer"
            parts = (_size(a) if a == b else f"{_size(a)}..{_size(b)}" for a, b in ranges)
            return f"integer{{{', '.join(parts)}}}"
        case t.BitsType(width):
            return f"bits({_size(width)})"
        case t.EnumType(name) | t.RecordType(name):
            return name
        case t.TupleType(items):
            return f"({', '.join(map(show_type, items))})"
        case t.ArrayType(length, element):
            return f"array[[{_size(length)}]] of {show_type(element)}"
        case _:
            assert_never(type)


def _size(size: t.Size) -> str:
    return show_int(size) if isinstance(size, int) else _expr(size)


def _list(exprs: Iterable[n.Expr], separator: str = ", ") -> str:
    return f"({separator.join(map(_expr, exprs))})"


def _constant(const: n.Const) -> str:
    match const.value, const.type:
        case bool(value), _:
            return show_bool(value)
        case int(value), t.EnumType(_, labels):
            return labels[value]
        case int(value), t.BitsType():
            return hex(value)
        case int(value), _:
            return show_int(value)
        case str(text), _:
            return repr(text)
    return str(const.value)


def _expr(expr: n.Expr) -> str:
    match expr:
        case n.Const():
            return _constant(expr)
        case n.Local() | n.GlobalRef():
            return expr.name
        case n.Prim():
            return expr.op.name.lower() + _list(expr.args)
        case n.Call():
            return expr.symbol + _list(expr.args)
        case n.And():
            return _list(expr.operands, " && ")
        case n.Or():
            return _list(expr.operands, " || ")
        case n.Select(condition, then, otherwise):
            return f"(if {_expr(condition)} then {_expr(then)} else {_expr(otherwise)})"
        case n.Let(local, value, body):
            return f"(let {local.name} = {_expr(value)} in {_expr(body)})"
        case n.Narrow():
            return f"({_expr(expr.value)} as {show_type(expr.type)})"
        case n.Guard():
            return "guard" + _list((expr.condition, expr.value))
        case n.Index():
            return f"{_expr(expr.array)}[[{_expr(expr.index)}]]"
        case n.Field():
            return f"{_expr(expr.base)}.{expr.position}"
        case n.MakeTuple():
            return _list(expr.items)
        case n.MakeRecord():
            fields = ", ".join(f"{position} = {_expr(value)}" for position, value in expr.fields)
            return f"{expr.type.name} {{{fields}}}"
        case n.Fill():
            return "fill" + _list((expr.length, expr.element))
        case n.Default():
            return f"default({show_type(expr.type)})"
        case _:
            assert_never(expr)


def _nested(header: str, block: n.Block) -> Iterator[str]:
    yield header
    for statement in block:
        for line in _statement(statement):
            yield "  " + line


def _limit(limit: n.Expr | None) -> str:
    return "" if limit is None else f" looplimit {_expr(limit)}"


def _statement(statement: n.Stmt) -> Iterator[str]:
    match statement:
        case n.Declare(local, value):
            yield f"{'var' if local.mutable else 'let'} {local.name} = {_expr(value)}"
        case n.Unpack(locals, value):
            names = ", ".join(local.name if local else "-" for local in locals)
            yield f"let ({names}) = {_expr(value)}"
        case n.Assign(target, value):
            yield f"{_expr(target)} = {_expr(value)}"
        case n.Evaluate(value):
            yield _expr(value)
        case n.If(arms, otherwise):
            for position, arm in enumerate(arms):
                keyword = "elsif" if position else "if"
                yield from _nested(f"{keyword} {_expr(arm.condition)}", arm.body)
            if otherwise:
                yield from _nested("else", otherwise)
        case n.For(counter, first, last, step, limit, body):
            span = f"{_expr(first)} {'to' if step > 0 else 'downto'} {_expr(last)}"
            yield from _nested(f"for {counter.name} = {span}{_limit(limit)}", body)
        case n.While(limit, condition, body):
            yield from _nested(f"while {_expr(condition)}{_limit(limit)}", body)
        case n.Repeat(limit, body, until):
            yield from _nested(f"repeat until {_expr(until)}{_limit(limit)}", body)
        case n.Return(result):
            yield "return" if result is None else f"return {_expr(result)}"
        case n.Assert(condition):
            yield f"assert {_expr(condition)}"
        case n.Fail(message):
            yield f"fail {message!r}"
        case n.Throw(value):
            yield f"throw {_expr(value)}"
        case n.Try(body, catchers):
            yield from _nested("try", body)
            for catcher in catchers:
                caught = catcher.type.name if catcher.type else "-"
                yield from _nested(f"catch {caught}", catcher.body)
        case n.Print(parts):
            yield "print" + _list(parts)
        case _:
            assert_never(statement)
