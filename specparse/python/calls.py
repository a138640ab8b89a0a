"""Calls: inlined if the callee is small, looked up if it is pure and has few inputs, or made."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from specparse.ir.nodes import Call, Expr, Function
from specparse.ir.summary import SMALL_FUNCTION
from specparse.ir.types import BitsType, BoolType
from specparse.passes.inlining import Inlinable, inlinable
from specparse.python.context import Context, Outcome
from specparse.python.names import symbol_name
from specparse.python.terms import (
    ATOM,
    CONSTANT,
    FAILS,
    NAME,
    PURE,
    READS,
    VARIABLE,
    WRITES,
    Term,
    effect_of,
    listed,
)
from specparse.python.writer import has_site, noted
from specparse.values.tables import MOST_REMEMBERED

# Sizes of declarations, in characters.
_TINY = 260
_SMALL = 700
_LARGEST = SMALL_FUNCTION
_DEEPEST_INLINING = 5
_WIDEST_SETTING = 1 << 20


def call(cx: Context, node: Call) -> Term:
    args = _arguments(cx, node)
    purity = cx.purity(node.purity)
    effect = effect_of(args, WRITES if purity == "impure" else FAILS)
    if cx.tuning and node.symbol not in cx.options.hooks:
        if purity == "pure" and (term := _without_a_call(cx, node, args, effect)):
            return term
        largest = _LARGEST if cx.loops or _is_specialised(args) else _SMALL
        if term := _inlined(cx, node, args, effect, largest):
            return term
    if purity != "pure":
        cx.unshared.clear()
        args.insert(0, Term("s", ATOM, NAME))
    cx.calls.add(node.symbol)
    text = f"{symbol_name(node.symbol)}({listed(args)}){cx.out.site(node.span)}"
    return Term(text, ATOM, effect, *cx.bounds(node.type))


def _arguments(cx: Context, node: Call) -> list[Term]:
    """One that can fail gets a name at once if a call follows it, which can then be inlined."""
    last = len(node.args) - 1
    while last > 0 and type(node.args[last]) is not Call:
        last -= 1
    return cx.operands(node.args, last if last > 0 and cx.tuning else 0)


def _without_a_call(cx: Context, node: Call, args: list[Term], effect: int) -> Term | None:
    """A pure call as a constant or a look-up, or inlined where that costs less than a look-up."""
    if effect_of(args, CONSTANT) == CONSTANT and (term := _folded(cx, node, args)):
        return term
    if _combinations(node, args) <= MOST_REMEMBERED:
        return _inlined(cx, node, args, effect, _TINY) or _remembered(cx, node, args, effect)
    if all(map(_is_setting, node.args, args)) and _is_costly(cx, node):
        return _remembered(cx, node, args, effect)
    return None


def _is_setting(expression: Expr, arg: Term) -> bool:
    """Sizes, counts, labels and flags tend to recur, however many they could be. Data does not."""
    if arg.effect == CONSTANT or isinstance(expression.type, BoolType):
        return True
    return not isinstance(expression.type, BitsType) and arg.high - arg.low <= _WIDEST_SETTING


def _is_costly(cx: Context, node: Call) -> bool:
    size = cx.program.source_size(node.symbol)
    if not _TINY < size <= _LARGEST:
        return size > _LARGEST
    body = _loop_free(cx.program.function(node.symbol))
    return body is None or body.has_calls


def _is_specialised(args: list[Term]) -> bool:
    """Whether a constant record or array goes in, so that much of the callee will fold away."""
    return tuple in [type(arg.value) for arg in args]


def _folded(cx: Context, node: Call, args: list[Term]) -> Term | None:
    """Inlines a call on trial, and gives its result if that is a constant and nothing can fail."""
    out = cx.out
    saved = (out.lines, cx.pending, cx.inlining_budget, cx.facts, cx.unshared, cx.reachable)
    out.lines, cx.pending, cx.facts, cx.unshared = [], CONSTANT, {}, set()
    parts = len(out.parts)
    term = _inlined(cx, node, args, FAILS, _LARGEST)
    can_fail = len(out.parts) > parts or any(map(has_site, out.lines))
    out.lines, cx.pending, cx.inlining_budget, cx.facts, cx.unshared, cx.reachable = saved
    return term if term and term.effect == CONSTANT and not can_fail else None


def _combinations(node: Call, args: list[Term]) -> float:
    count = 1
    for expression, arg in zip(node.args, args, strict=True):
        if arg.effect != CONSTANT:
            count *= 2 if isinstance(expression.type, BoolType) else max(arg.high - arg.low + 1, 1)
            if count > MOST_REMEMBERED:
                return inf
    return count


def _remembered(cx: Context, node: Call, args: list[Term], effect: int) -> Term:
    cx.calls.add(node.symbol)
    name = symbol_name(node.symbol)
    keys = [arg for arg in args if arg.effect != CONSTANT]
    passed = [arg.text if arg.effect == CONSTANT else f"__{at}" for at, arg in enumerate(args)]
    params = [f" __{at}" for at, arg in enumerate(args) if arg.effect != CONSTANT]
    compute = f"{name}({', '.join(passed)})"
    if len(keys) == 2 and _combinations(node, args) <= MOST_REMEMBERED:
        # Two subscripts cost less than hashing a pair.
        table = f"asl.Memo(lambda{params[0]}: asl.Memo(lambda{params[1]}: {compute}))"
        subscripts = f"[{keys[0].text}][{keys[1].text}]"
    else:
        table = f"asl.Memo(lambda{','.join(params)}: {compute})"
        subscripts = f"[{listed(keys) or '()'}]"
    text = noted(f"{cx.out.table(table)}{subscripts}{cx.out.site(node.span)}", f"{name}()")
    return Term(text, ATOM, effect, *cx.bounds(node.type))


class _Callee(NamedTuple):
    function: Function
    body: Inlinable


@lru_cache(maxsize=8192)
def _loop_free(function: Function) -> Inlinable | None:
    return inlinable(function)


def _callee(cx: Context, node: Call, largest: int) -> _Callee | None:
    callers = cx.out.callers
    if cx.inlining_budget <= 0 or len(callers) >= _DEEPEST_INLINING or node.symbol == cx.symbol:
        return None
    if cx.program.source_size(node.symbol) > largest:
        return None
    if any(node.symbol == caller[0] for caller in callers):
        return None
    function = cx.program.function(node.symbol)
    body = _loop_free(function)
    return body and _Callee(function, body)


def _inlined(cx: Context, node: Call, args: list[Term], effect: int, largest: int) -> Term | None:
    if (callee := _callee(cx, node, largest)) is None:
        return None
    function, body = callee
    # An argument moves into the body if it gives the same there, and is not computed twice.
    movable = PURE if effect == WRITES else READS
    moves = [
        arg.effect <= VARIABLE or (arg.effect <= movable and body.uses[param] <= 1)
        for param, arg in zip(function.params, args, strict=True)
    ]
    has_room = cx.can_hoist(effect)
    if not has_room and not (body.expression and all(moves)):
        return None
    cx.inlining_budget -= body.size // 8 if _is_specialised(args) else body.size
    for param, arg, moved in zip(function.params, args, moves, strict=True):
        if moved:
            cx.terms[param] = arg.within(*cx.bounds(param.type))
        else:
            cx.bind(param, arg)
    out, was_in_library = cx.out, cx.out.in_library
    out.callers.append(
        (node.symbol, function.span.source.path, 0 if was_in_library else node.span.line)
    )
    out.in_library = function.in_stdlib
    is_choice = body.has_calls and has_room and len(body.body) == 1
    term = cx.term(body.expression) if body.expression and not is_choice else _run(cx, body)
    if term.effect == VARIABLE and all(term.text != arg.text for arg in args):
        # The callee's own variable can change no more.
        term = Term(term.text, ATOM, NAME, term.low, term.high)
    out.callers.pop()
    out.in_library = was_in_library
    return term.within(*cx.bounds(node.type))


def _run(cx: Context, body: Inlinable) -> Term:
    """Emits the statements of a callee, and gives what it returns."""
    outer, pending = cx.outcome, cx.pending
    outcome = cx.outcome = Outcome(cx.fresh("result"), cx.level, [])
    cx.pending = CONSTANT
    cx.statements(body.body)
    cx.outcome, cx.pending = outer, pending
    terms = outcome.terms
    if not terms:
        return Term("None", ATOM, NAME)
    if not outcome.assigned:
        return terms[0]
    low, high = min([term.low for term in terms]), max([term.high for term in terms])
    return Term(outcome.name, ATOM, NAME, low, high)
