"""Coverage rolled up by contract, as `test --coverage` prints it."""

from textwrap import wrap

from specparse.report.coverage import Tally
from specparse.report.matrix import Matrix, Row
from specparse.report.text import columns, counted, listed, printable

_MAX_ROWS = 30
_MAX_FUNCTIONS = 12
_MAX_LINES = 3
_WIDTH = 100


def roll_up(matrix: Matrix) -> str:
    """The contracts whose tests have run, those with most gaps in their own code first."""
    tested = (row for row in matrix.rows if any(o.state != "not run" for _, o in row.tests))
    rows = sorted(tested, key=lambda row: -_untaken(matrix, row))
    lines = _table(matrix, rows[:_MAX_ROWS]) if rows else []
    if len(rows) > _MAX_ROWS:
        more = counted(len(rows) - _MAX_ROWS, "more contract")
        lines.append(f"... and {more}; `specparse trace` shows all, and `specparse why ID` one.")
    functions, branches = _fractions(matrix.tally(matrix.functions))
    lines.append(f"Coverage: {functions} functions, {branches} branches.")
    if verdicts := [f"{count:,} {verdict}" for verdict, count in matrix.counts.items() if count]:
        lines.append(f"Contracts: {', '.join(verdicts)}.")
    return printable("\n".join(lines))


def _table(matrix: Matrix, rows: list[Row]) -> list[str]:
    cells = [(row.contract.id, row.verdict, *_fractions(row.tally)) for row in rows]
    header, *aligned = columns([("Contract", "Verdict", "Functions", "Branches"), *cells], "")
    lines = [header]
    for row, line in zip(rows, aligned, strict=True):
        gaps = _gaps(matrix, row)
        lines.append(line)
        lines += wrap(gaps, _WIDTH, initial_indent="  not reached: ", subsequent_indent="    ")
    return lines


def _fractions(tally: Tally) -> tuple[str, str]:
    return f"{tally.functions_run}/{tally.functions}", f"{tally.branches_taken}/{tally.branches}"


def _untaken(matrix: Matrix, row: Row) -> int:
    return sum(len(matrix.coverage(d.symbol).missed) for d, link in row.code if link == "owns")


def _gaps(matrix: Matrix, row: Row) -> str:
    """Functions never entered, and the lines of the others' untaken branches."""
    gaps = []
    for found in row.declarations:
        coverage = matrix.coverage(found.symbol)
        if found.kind == "function" and not coverage.tests:
            gaps.append(found.symbol)
        elif coverage.missed:
            lines = sorted({site.line for site in coverage.missed})
            more = ",..." if len(lines) > _MAX_LINES else ""
            gaps.append(f"{found.symbol}:{','.join(map(str, lines[:_MAX_LINES]))}{more}")
    return listed(gaps, _MAX_FUNCTIONS)
