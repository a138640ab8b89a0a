"""Finds the first row of a table that some locals match: by subscripts, or with a decoder."""

from math import prod
from typing import TypeAlias

from specparse.ir.nodes import Local
from specparse.passes.decode_tables import WHOLE, Row
from specparse.python.context import Context
from specparse.python.literals import constant
from specparse.python.terms import SHIFT, SUM, Term, digits, tupled
from specparse.python.writer import INDENT

LARGEST_DENSE_TABLE = 1 << 16
_MOST_DECODERS = 16

Subjects: TypeAlias = dict[Local, Term]
Entries: TypeAlias = list[tuple[Row, str]]
"""Rows, each with the text of its outcome."""


def tested_whole(subjects: Subjects, rows: list[Row]) -> Subjects:
    """The subjects that every row compares with a value."""
    return {
        local: term
        for local, term in subjects.items()
        if all(local in row and row[local][0] == WHOLE for row in rows)
    }


def look_up(cx: Context, subjects: Subjects, entries: Entries, default: str) -> str:
    """Emits the search, and gives the text of its outcome."""
    whole = tested_whole(subjects, [row for row, _ in entries])
    entries = [(row, outcome) for row, outcome in entries if _can_match(subjects, row)]
    if len(whole) == len(subjects):
        return _exact(cx, subjects, entries, default)
    # What is tested whole, such as a length, picks a decoder. That keeps the word short.
    groups: dict[tuple[int, ...], Entries] = {}
    for entry in entries:
        groups.setdefault(tuple([entry[0][local][1] for local in whole]), []).append(entry)
    found = cx.fresh("found")
    if whole and len(groups) <= _MOST_DECODERS:
        masked = {local: term for local, term in subjects.items() if local not in whole}
        word, shifts = _word(cx, masked)
        decoders = [(each[0][0], _decoder(cx, shifts, each, default)) for each in groups.values()]
        cx.line(f"{found} = {_exact(cx, whole, decoders, default)}")
    else:
        word, shifts = _word(cx, subjects)
        root = _decoder(cx, shifts, entries, default)
        cx.line(f"{found} = {root}[{word} & {root}.mask]")
    cx.suite(f"while type({found}) is asl.Decoder:", [f"{found} = {found}[{word} & {found}.mask]"])
    return found


def _word(cx: Context, subjects: Subjects) -> tuple[str, dict[Local, tuple[int, int]]]:
    """The name of the subjects side by side, and the shift and mask of each."""
    shifts, parts, shift = {}, [], 0
    for local, term in sorted(subjects.items(), key=lambda item: -item[1].high):
        shifts[local] = (shift, (1 << term.high.bit_length()) - 1)
        parts.append(f"{term.at(SHIFT)} << {shift}" if shift else term.at(SUM))
        shift += term.high.bit_length()
    if len(parts) == 1:
        return parts[0], shifts
    word = cx.fresh("word")
    cx.line(f"{word} = {' | '.join(parts)}")
    return word, shifts


def _decoder(
    cx: Context, shifts: dict[Local, tuple[int, int]], entries: Entries, default: str
) -> str:
    lines = []
    for row, outcome in entries:
        mask = pattern = 0
        for local, (shift, ones) in shifts.items():
            tested, bits = row.get(local, (0, 0))
            mask |= (tested & ones) << shift
            pattern |= bits << shift
        lines.append(f"{INDENT}({mask:#x}, {pattern:#x}, {outcome}),\n")
    return cx.out.table(f"asl.Decoder({default}, [\n{''.join(lines)}])")


def _can_match(subjects: Subjects, row: Row) -> bool:
    for local, (mask, pattern) in row.items():
        term = subjects[local]
        if pattern > term.high or (mask == WHOLE and pattern < term.low):
            return False
    return True


def _exact(cx: Context, subjects: Subjects, entries: Entries, default: str) -> str:
    def key(texts: list[str]) -> str:
        return texts[0] if len(texts) == 1 else tupled(texts)

    first: dict[str, str] = {}
    for row, outcome in entries:
        texts = [constant(cx, row[local][1], local.type).text for local in subjects]
        first.setdefault(key(texts), outcome)
    lines = "".join([f"{INDENT}{key}: {outcome},\n" for key, outcome in first.items()])
    mapping = f"{{\n{lines}}}"
    terms = subjects.values()
    sizes = [term.high + 1 for term in terms]
    if all(0 <= term.low <= term.high < LARGEST_DENSE_TABLE for term in terms) and (
        prod(sizes) <= min(LARGEST_DENSE_TABLE, 256 * len(first))
    ):
        name = cx.out.table(f"asl.dense({tupled(list(map(digits, sizes)))}, {default}, {mapping})")
        return name + "".join([f"[{term.text}]" for term in terms])
    return f"{cx.out.table(mapping)}.get({key([term.text for term in terms])}, {default})"
