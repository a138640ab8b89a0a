"""Cuts a very long function into several, each of which ends by calling the next.

CPython needs some kilobytes for each line that it compiles, and the pieces compile one at a time.
"""

from specparse.ir import nodes as n
from specparse.passes.decode_tables import join_chains
from specparse.python.context import Context
from specparse.python.terms import CONSTANT
from specparse.python.writer import INDENT, names_in

STATEMENTS_IN_A_PIECE = 1000


def emit_in_pieces(cx: Context, function: n.Function) -> None:
    block = function.body
    if len(block) <= STATEMENTS_IN_A_PIECE:
        cx.statements(block)
        return
    if cx.tuning:
        block = join_chains(block)
    takes_state = cx.purity(function.purity) != "pure"
    bound = {"s"} if takes_state else set()
    bound.update(_names(cx, function.params))
    cuts = []
    for start in range(0, len(block), STATEMENTS_IN_A_PIECE):
        statements = block[start : start + STATEMENTS_IN_A_PIECE]
        cx.statements(statements)
        if not cx.reachable or start + len(statements) == len(block):
            break
        bound = bound.union(_names(cx, _declared(statements)))
        cuts.append((len(cx.out.lines), bound))
    # Inner functions share the locals of the one that holds them.
    if not cx.out.parts:
        _cut(cx, cuts)


def _cut(cx: Context, cuts: list[tuple[int, set[str]]]) -> None:
    """Each cut is a line, and the names that are sure to have a value there."""
    lines, end = cx.out.lines, len(cx.out.lines)
    used: set[str] = set()
    for start, bound in reversed(cuts):
        if start < end:
            used |= names_in(lines[start:end])
            call = f"__{cx.symbol}_from_{start}({', '.join(sorted(bound & used))})"
            lines[start:start] = [f"{INDENT}return {call}", "", "", f"def {call}:"]
            end = start


def _declared(block: n.Block) -> tuple[n.Local, ...]:
    declared: list[n.Local] = []
    for statement in block:
        if type(statement) is n.Declare:
            declared.append(statement.local)
        elif type(statement) is n.Unpack:
            declared += filter(None, statement.locals)
    return tuple(declared)


def _names(cx: Context, locals: tuple[n.Local, ...]) -> list[str]:
    return [cx.terms[local].text for local in locals if cx.terms[local].effect != CONSTANT]
