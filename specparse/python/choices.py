"""`if` and `case`: a chain of tests, or a table that numbers the arm to run."""

from itertools import accumulate
from math import inf, prod
from typing import NamedTuple

from specparse.ir import nodes as n
from specparse.passes.decode_tables import SHORTEST_CHAIN, WHOLE, Row, rows_of
from specparse.python.context import Context
from specparse.python.literals import constant
from specparse.python.terms import CONSTANT, SHIFT, SUM, VARIABLE, Fact, Term, digits, tupled
from specparse.python.writer import INDENT

_FEWEST_TABLED_BODIES = 10
_LONGEST_CHAIN = 50
"""CPython compiles each `elif` one level deeper than the last."""
_LARGEST_DENSE_TABLE = 1 << 16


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
    subjects: dict[n.Local, Term]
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
    is_exact = all(
        len(row) == len(subjects) and all(mask == WHOLE for mask, _ in row.values())
        for row in every
    )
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
    found = _look_up(cx, table, table.results, "None", "found")
    cx.suite(f"if {found} is not None:", [f"return {found}"])
    cx.statements(_rest(cx, node, len(table.rows))[0])


def _dispatch(cx: Context, node: n.If, table: _Table) -> None:
    count = len(table.rows)
    depth = sum(map(len, table.rows)).bit_length() + 3
    sides = [(arm.body, cx.mark(node, at)) for at, arm in enumerate(node.arms[:count])]
    sides.append(_rest(cx, node, count))
    # Arms that came out the same share a number, and the commonest are found soonest.
    weights: dict[tuple[str, ...], int] = {}
    bodies, goes_on = [], False
    for (block, mark), weight in zip(sides, [*map(len, table.rows), 1], strict=True):
        lines, leaves_end = cx.nested(block, (), mark, indents=depth)
        body = tuple(lines or ["pass"])
        bodies.append(body)
        weights[body] = weights.get(body, 0) + max(weight, 1)
        goes_on |= leaves_end
    ordered = sorted(weights, key=weights.__getitem__, reverse=True)
    numbers = {body: str(number) for number, body in enumerate(ordered)}
    arm = _look_up(cx, table, [numbers[body] for body in bodies[:-1]], numbers[bodies[-1]], "arm")
    totals = list(accumulate([weights[body] for body in ordered], initial=0))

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
    cx.reachable = goes_on


def _look_up(cx: Context, table: _Table, outcomes: list[str], default: str, wanted: str) -> str:
    """Emits the search for the first row that matches, and gives the name of its outcome."""
    name = cx.fresh(wanted)
    pairs = zip(table.rows, outcomes, strict=True)
    rows = [(row, outcome) for more, outcome in pairs for row in more if _can_match(table, row)]
    if table.is_exact:
        cx.line(f"{name} = {_exact_look_up(cx, table, rows, default)}")
        return name
    shifts, parts, shift = {}, [], 0
    for local, term in sorted(table.subjects.items(), key=lambda item: -item[1].high):
        shifts[local] = (shift, (1 << term.high.bit_length()) - 1)
        parts.append(f"{term.at(SHIFT)} << {shift}" if shift else term.at(SUM))
        shift += term.high.bit_length()
    entries = []
    for row, outcome in rows:
        mask = sum(
            (bits & shifts[local][1]) << shifts[local][0] for local, (bits, _) in row.items()
        )
        pattern = sum(bits << shifts[local][0] for local, (_, bits) in row.items())
        entries.append(f"{INDENT}({mask:#x}, {pattern:#x}, {outcome}),\n")
    word = cx.fresh("word")
    cx.line(f"{word} = {' | '.join(parts)}")
    listing = "".join(entries)
    cx.line(f"{name} = " + cx.out.table(f"asl.Decoder({default}, [\n{listing}])"))
    cx.suite(f"while type({name}) is asl.Decoder:", [f"{name} = {name}[{word} & {name}.mask]"])
    return name


def _can_match(table: _Table, row: Row) -> bool:
    for local, (mask, pattern) in row.items():
        term = table.subjects[local]
        if pattern > term.high or (mask == WHOLE and pattern < term.low):
            return False
    return True


def _exact_look_up(cx: Context, table: _Table, rows: list[tuple[Row, str]], default: str) -> str:
    def key(texts: list[str]) -> str:
        return texts[0] if len(texts) == 1 else tupled(texts)

    first: dict[str, str] = {}
    for row, outcome in rows:
        texts = [constant(cx, row[local][1], local.type).text for local in table.subjects]
        first.setdefault(key(texts), outcome)
    entries = "".join([f"{INDENT}{key}: {outcome},\n" for key, outcome in first.items()])
    mapping = f"{{\n{entries}}}"
    terms = table.subjects.values()
    sizes = [term.high + 1 for term in terms]
    if all(0 <= term.low <= term.high < _LARGEST_DENSE_TABLE for term in terms) and (
        prod(sizes) <= min(_LARGEST_DENSE_TABLE, 256 * len(first))
    ):
        name = cx.out.table(f"asl.dense({tupled(list(map(digits, sizes)))}, {default}, {mapping})")
        return name + "".join([f"[{term.text}]" for term in terms])
    return f"{cx.out.table(mapping)}.get({key([term.text for term in terms])}, {default})"
