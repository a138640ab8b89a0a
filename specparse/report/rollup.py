"""Coverage rolled up by contract, as `test --coverage` prints it."""

from specparse.report.coverage import Tally
from specparse.report.matrix import Matrix, Row
from specparse.report.text import columns, counted, listed, printable

_MAX_ROWS = 40
_MAX_GAPS = 3


def roll_up(matrix: Matrix) -> str:
    """The contracts with most untaken branches in their own code come first."""
    rows = [row for row in matrix.rows if row.tally.functions]
    rows.sort(key=lambda row: _missed_in_own_code(matrix, row), reverse=True)
    table = [
        (row.contract.id, row.verdict, *_fractions(row.tally), _gaps(matrix, row))
        for row in rows[:_MAX_ROWS]
    ]
    header = ("Contract", "Verdict", "Functions", "Branches", "Not reached")
    lines = columns([header, *table], indent="") if table else []
    if len(rows) > _MAX_ROWS:
        more = counted(len(rows) - _MAX_ROWS, "more contract")
        lines.append(f"... and {more}; `specparse trace` shows all, and `specparse why ID` one.")
    functions, branches = _fractions(matrix.tally(matrix.functions))
    lines.append(f"Coverage: {functions} functions, {branches} branches.")
    if verdicts := [f"{count:,} {verdict}" for verdict, count in matrix.counts.items() if count]:
        lines.append(f"Contracts: {', '.join(verdicts)}.")
    return printable("\n".join(lines))


def _fractions(tally: Tally) -> tuple[str, str]:
    return f"{tally.functions_run}/{tally.functions}", f"{tally.branches_taken}/{tally.branches}"


def _missed_in_own_code(matrix: Matrix, row: Row) -> int:
    return sum(
        len(matrix.coverage(found.symbol).missed) for found, link in row.code if link == "owns"
    )


def _gaps(matrix: Matrix, row: Row) -> str:
    """Functions never entered, and the lines of the others' untaken branches."""
    gaps = []
    for found in row.declarations:
        coverage = matrix.coverage(found.symbol)
        if found.kind == "function" and not coverage.tests:
            gaps.append(found.symbol)
        elif coverage.missed:
            lines = sorted({site.line for site in coverage.missed})
            more = ",..." if len(lines) > _MAX_GAPS else ""
            gaps.append(f"{found.symbol}:{','.join(map(str, lines[:_MAX_GAPS]))}{more}")
    return listed(gaps, _MAX_GAPS)
