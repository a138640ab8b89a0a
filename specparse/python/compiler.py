"""Compiles one function, type or global to Python."""

import json
from collections.abc import Collection

from specparse.ir import nodes as n
from specparse.ir.program import Program
from specparse.ir.types import EnumType, RecordType
from specparse.ir.walk import walk
from specparse.passes.branches import first_numbers
from specparse.passes.closed_forms import close_loops
from specparse.python import expressions, statements
from specparse.python.calls import call
from specparse.python.code import Code, Options
from specparse.python.context import Context
from specparse.python.descriptions import inner_hint, public_hint, shape
from specparse.python.names import (
    export_name,
    field_name,
    global_name,
    label_name,
    parameter_name,
    symbol_name,
)
from specparse.python.pieces import emit_in_pieces
from specparse.python.writer import INDENT, Writer
from specparse.source.stack import allow_deep_recursion
from specparse.values.linking import initialiser

_EMITTERS = {**expressions.EMITTERS, **statements.EMITTERS, n.Call: call}

_INLINING_BUDGET = 400
"""The IR nodes that inlining may add to one function."""


def compile_symbol(program: Program, symbol: str, options: Options) -> Code:
    """Depends on no function body but those that it asks `program` for."""
    allow_deep_recursion()
    kind = program.kind(symbol)
    if kind == "type":
        return _type(Context(program, options, Writer(symbol, ()), _EMITTERS), symbol)
    avoid: Collection[str] = ()
    while True:
        cx = Context(program, options, Writer(symbol, avoid), _EMITTERS)
        code = _function(cx, symbol) if kind == "function" else _global(cx, symbol)
        # An ASL local may have the name of a function that is called later on.
        needed = set(map(symbol_name, code.needs))
        if cx.out.locals.isdisjoint(needed):
            return code
        avoid = needed


def _function(cx: Context, symbol: str) -> Code:
    function = cx.program.function(symbol)
    cx.symbol, cx.inlining_budget, cx.out.in_library = symbol, _INLINING_BUDGET, function.in_stdlib
    cx.covered = cx.options.coverage and not function.in_stdlib
    if cx.covered:
        cx.branch_numbers = first_numbers(function)
        cx.line(f"__ran__('{symbol}')")
    elif cx.optimise and cx.purity("pure") == "pure":  # A closed form skips calls of a hook.
        function = close_loops(function, cx.program)
    params = [cx.declare(param) for param in function.params]
    head = _head(cx, function, params)
    if symbol in cx.options.hooks:
        hook = f"s.__hooks__['{symbol_name(symbol)}']({', '.join(['s', *params])})"
        hook += cx.out.site(function.span)
        cx.suite(f"if '{symbol_name(symbol)}' in s.__hooks__:", [f"return {hook}"])
    _body(cx, function)
    hints = [
        f", {parameter_name(p.name)}: {public_hint(p.type, given=True)}" for p in function.params
    ]
    hint = f"def {symbol_name(symbol)}(self{''.join(hints)}) -> {public_hint(function.result)}: ..."
    return _finished(cx, "function", function, head, params, hint)


def _head(cx: Context, function: n.Function, params: list[str]) -> list[str]:
    result = "None" if function.result == n.NO_RESULT else shape(cx, function.result, params)
    shapes = [f"{parameter_name(p.name)}={shape(cx, p.type, params)}" for p in function.params]
    hints = [
        f"{name}: {inner_hint(p.type)}" for name, p in zip(params, function.params, strict=True)
    ]
    if cx.purity(function.purity) != "pure":
        hints.insert(0, "s: asl.State")
    return [
        *_wrapped("@asl.typed(", [result, *shapes], ")"),
        *_wrapped(f"def {symbol_name(cx.symbol)}(", hints, f") -> {inner_hint(function.result)}:"),
    ]


def _wrapped(start: str, items: list[str], end: str, pad: str = "") -> list[str]:
    whole = f"{pad}{start}{', '.join(items)}{end}"
    if len(whole) <= 100:
        return [whole]
    return [pad + start, *[f"{pad}{INDENT}{item}," for item in items], pad + end]


def _body(cx: Context, function: n.Function) -> None:
    if function.recursion_limit is None:
        emit_in_pieces(cx, function)
        return
    limit, calls = cx.term(function.recursion_limit), cx.out.table("asl.Recursion()")
    cx.line(f"{calls}.enter({limit.text}){cx.out.site(function.span)}")
    cx.suite("try:", cx.nested(function.body, blocks=1)[0])
    cx.suite("finally:", [f"{calls}.depth -= 1"])


def _global(cx: Context, name: str) -> Code:
    variable = cx.program.variable(name)
    cx.symbol = name
    head = [
        f"@asl.typed({shape(cx, variable.type, [])})",
        f"def {initialiser(global_name(name))}(s: asl.State) -> {inner_hint(variable.type)}:",
    ]
    body: n.Block = (n.Return(variable.initial, variable.span),)
    if any(isinstance(node, n.Call) for node in walk(variable.initial)):
        refusal = n.Fail(f"an exception was thrown while initialising `{name}`", variable.span)
        body = (n.Try(body, (n.Catcher(None, None, (refusal,), variable.span),), variable.span),)
    cx.statements(body)
    public = export_name(name) if variable.kind == "constant" else global_name(name)
    return _finished(
        cx, variable.kind, variable, head, [], f"{public}: {public_hint(variable.type)}"
    )


def _finished(
    cx: Context,
    kind: str,
    declaration: n.Function | n.Global,
    head: list[str],
    params: list[str],
    hint: str,
) -> Code:
    prelude, text, sites = cx.out.finish(head, params)
    span = declaration.span
    calls, types = tuple(sorted(cx.calls)), tuple(sorted(cx.types))
    listing = json.dumps(sites, separators=(",", ":"))
    return Code(
        cx.symbol, kind, span.source.path, span.line, text, prelude, calls, types, listing, hint
    )


def _type(cx: Context, symbol: str) -> Code:
    type = cx.program.named_type(symbol)
    name, public = symbol_name(symbol), export_name(symbol)
    labels: tuple[str, ...] = ()
    if isinstance(type, EnumType) and type.name == symbol:
        labels = type.labels
        names = [label_name(label) for label in labels]
        lines = _wrapped(f"{name} = asl.Enumeration(", list(map(repr, [public, *names])), ")")
        hint = [f"class {public}(__enum__.IntEnum):"]
        hint += [f"{INDENT}{label} = {position}" for position, label in enumerate(names)]
        hint += [f"{export_name(label)}: {public}" for label in labels]
    elif isinstance(type, RecordType) and type.name == symbol:
        lines, hint = _record(cx, name, type), _record_hint(public, type)
    else:
        lines, hint = [f"{name} = {shape(cx, type)}"], [f"{public} = {public_hint(type)}"]
    text, types = "\n".join(lines) + "\n", tuple(sorted(cx.types))
    return Code(symbol, "type", "", 0, text, types=types, hint="\n".join(hint), labels=labels)


def _record(cx: Context, name: str, type: RecordType) -> list[str]:
    fields = [field_name(field) for field, _ in type.fields]
    shapes = [shape(cx, part) for _, part in type.fields]
    hints = [f"{field_name(field)}: {inner_hint(part)}" for field, part in type.fields]
    inside = INDENT * 2
    return [
        f"class {name}(asl.Record):",
        *([f'{INDENT}__public__ = "{export_name(type.name)}"'] * (export_name(type.name) != name)),
        *_wrapped("__slots__ = [", list(map(repr, fields)), "]", INDENT),
        *_wrapped("__shapes__ = [", shapes, "]", INDENT),
        "",
        *_wrapped("def __init__(", ["self", *hints], ") -> None:", INDENT),
        *([f"{inside}self.{field} = {field}" for field in fields] or [f"{inside}pass"]),
        "",
        f"{INDENT}def copy(self) -> {name}:",
        f"{inside}copy = asl.new(type(self))",
        *[f"{inside}copy.{field} = self.{field}" for field in fields],
        f"{inside}return copy",
    ]


def _record_hint(public: str, type: RecordType) -> list[str]:
    fields = [(field_name(field), part) for field, part in type.fields]
    given = "".join([f", {name}: {public_hint(part, given=True)}" for name, part in fields])
    return [
        f"class {public}:",
        *[f"{INDENT}{name}: {public_hint(part)}" for name, part in fields],
        f"{INDENT}def __init__(self{', *' if given else ''}{given}) -> None: ...",
    ]
