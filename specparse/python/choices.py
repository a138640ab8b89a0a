"""`if` and `case`: a chain of tests, or a table that numbers the arm to run."""

from collections import Counter
from itertools import accumulate
from math import inf
from typing import NamedTuple

from specparse.ir import nodes as n
from specparse.passes.decode_tables import SHORTEST_CHAIN, Row, rows_of
from specparse.python.context import Context
from specparse.python.likeness import MOST_NUMBERS, Body, merge_alike
from specparse.python.literals import constant
from specparse.python.look_ups import LARGEST_DENSE_TABLE, Subjects, look_up, tested_whole
from specparse.python.terms import (
    ATOM,
    CONSTANT,
    PURE,
    VARIABLE,
    Fact,
    Term,
    tupled,
)
from specparse.python.writer import INDENT

_FEWEST_TABLED_BODIES = 10
_LONGEST_CHAIN = 50
"""CPython compiles each `elif` one level deeper than the last."""


def choose(cx: Context, node: n.If) -> None:
    table = _table(cx, node) if len(node.arms) >= SHORTEST_CHAIN and cx.optimise else None
    if table is None:
        _chain(cx, node)
    elif table.results:
        _return_from_table(cx, node, table)
    else:
        _dispatch(cx, node, table)


def _rest(cx: Context, node: n.If, done: int) -> tuple[n.Block, str]:
    """What runs if none of the first arms does, and its coverage mark."""
    if done == len(node.arms):
        return node.otherwise, cx.mark(node, done)
    rest = n.If(node.arms[done:], node.otherwise, node.span)
    if node in cx.branch_numbers:
        cx.branch_numbers[rest] = cx.branch_numbers[node] + done
    return (rest,), ""


def _chain(cx: Context, node: n.If) -> None:
    refuted: list[Fact] = []
    taken, goes_on = 0, False
    block, mark = node.otherwise, cx.mark(node, len(node.arms))
    for at, arm in enumerate(node.arms):
        if taken == _LONGEST_CHAIN:
            block, mark = _rest(cx, node, at)
            break
        test = cx.closed(arm.condition, refuted) if taken else cx.term(arm.condition)
        if test.value is True:
            block, mark = arm.body, cx.mark(node, at)
            break
        if test.value is None:
            lines, leaves_end = cx.nested(arm.body, (*refuted, *test.if_true), cx.mark(node, at))
            cx.suite(f"{'elif' if taken else 'if'} {test.text}:", lines)
            refuted += test.if_false
            goes_on |= leaves_end
            taken += 1
    if not goes_on:
        cx.learn(refuted)
        if mark:
            cx.line(mark)
        cx.statements(block)
    elif block or mark:
        lines, _ = cx.nested(block, refuted, mark, indents=1 + taken // 4)
        if lines:
            cx.suite("else:", lines)


class _Table(NamedTuple):
    rows: list[list[Row]]
    """Those of each of the leading arms that only test locals."""
    subjects: Subjects
    is_exact: bool
    results: list[str]
    """What each of those arms returns, if every one only returns a number or boolean."""


def _table(cx: Context, node: n.If) -> _Table | None:
    if cx.options.run_once and not cx.loops:
        return None
    rows = []
    for arm in node.arms:
        if (more := rows_of(arm.condition)) is None:
            break
        rows.append(more)
    every = [row for more in rows for row in more]
    subjects = {local: cx.read(local) for row in every for local in row}
    if len(every) < SHORTEST_CHAIN or any(
        not CONSTANT < t.effect <= VARIABLE for t in subjects.values()
    ):
        return None
    is_exact = len(tested_whole(subjects, every)) == len(subjects)
    if not is_exact and any(term.low < 0 or term.high == inf for term in subjects.values()):
        return None
    results = [] if cx.outcome or cx.covered else _results(cx, node.arms[: len(rows)])
    if not results and len(rows) < _FEWEST_TABLED_BODIES:
        return None
    return _Table(rows, subjects, is_exact, results)


def _results(cx: Context, arms: tuple[n.Arm, ...]) -> list[str]:
    results = []
    for arm in arms:
        match arm.body:
            case (n.Return(n.Const(int(value), type)),):
                results.append(constant(cx, value, type).text)
            case _:
                return []
    return results


def _return_from_table(cx: Context, node: n.If, table: _Table) -> None:
    found = _look_up(cx, table, table.results, "None")
    if not found.isidentifier():
        found = cx.named(Term(found, ATOM, PURE), "found").text
    cx.suite(f"if {found} is not None:", [f"return {found}"])
    cx.statements(_rest(cx, node, len(table.rows))[0])


def _dispatch(cx: Context, node: n.If, table: _Table) -> None:
    count = len(table.rows)
    depth = sum(map(len, table.rows)).bit_length() + 3
    sides = [(arm.body, cx.mark(node, at)) for at, arm in enumerate(node.arms[:count])]
    sides.append(_rest(cx, node, count))
    names = [cx.fresh("k") for _ in range(MOST_NUMBERS)]
    bodies, goes_on = [], False
    for block, mark in sides:
        lines, leaves_end = cx.nested(block, (), mark, indents=depth)
        bodies.append(tuple(lines or ["pass"]))
        goes_on |= leaves_end
    merged = merge_alike(bodies, names)
    # Arms that came out the same share a number, and the commonest are found soonest.
    weights: Counter[Body] = Counter()
    for body, weight in zip(bodies, [*map(len, table.rows), _unmatched(table)], strict=True):
        weights[merged[body].body] += max(weight, 1)
    ordered = [body for body, _ in weights.most_common()]
    numbers = {body: str(number) for number, body in enumerate(ordered)}
    width = max([len(each.numbers) for each in merged.values()])
    entries = {
        body: tupled([numbers[shared], *values, *"0" * (width - len(values))])
        if width
        else numbers[shared]
        for body, (shared, values) in merged.items()
    }
    arm = cx.fresh("arm")
    found = _look_up(cx, table, [entries[body] for body in bodies[:-1]], entries[bodies[-1]])
    cx.line(f"{', '.join([arm, *names[:width]])} = {found}")
    _search(cx, arm, ordered, [weights[body] for body in ordered])
    cx.reachable = goes_on


def _unmatched(table: _Table) -> int:
    """How many values of a lone subject no row matches, up to as many as there are rows."""
    rows = sum(map(len, table.rows))
    subject, *others = table.subjects.values()
    if others or not table.is_exact or subject.high - subject.low > LARGEST_DENSE_TABLE:
        return 1
    return int(min(subject.high - subject.low + 1 - rows, rows))


def _search(cx: Context, arm: str, ordered: list[Body], weights: list[int]) -> None:
    """Emits a tree of tests that runs the body whose number is `arm`."""
    totals = list(accumulate(weights, initial=0))

    def search(start: int, stop: int, pad: str, word: str) -> None:
        if stop - start == 1:
            if word == "elif":
                cx.line(f"{pad}else:")
            cx.extend(list(ordered[start]), pad + INDENT if word == "elif" else pad)
            return
        half = (totals[start] + totals[stop]) / 2
        middle = min(range(start + 1, stop), key=lambda at: abs(totals[at] - half))
        cx.line(f"{pad}{word} {arm} < {middle}:")
        search(start, middle, pad + INDENT, "if")
        search(middle, stop, pad, "elif")

    search(0, len(ordered), "", "if")


def _look_up(cx: Context, table: _Table, outcomes: list[str], default: str) -> str:
    pairs = zip(table.rows, outcomes, strict=True)
    entries = [(row, outcome) for rows, outcome in pairs for row in rows]
    return look_up(cx, table.subjects, entries, default)
