"""Test results as text."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from specparse.report.diagnostics.text import render_text
from specparse.report.text import printable, spelt_out
from specparse.testing.outcome import Outcome


def explain(outcome: Outcome, root: Path) -> str:
    """Why a test did not pass, and which contracts that puts in doubt."""
    test = outcome.test
    lines = [
        f"{'FAILED' if outcome.result == 'fail' else 'ERROR'} {test.id} ({spelt_out(test.file)})",
        render_text(outcome.diagnostics, root).rstrip("\n"),
    ]
    if test.requirements:
        lines.append(f"  contracts: {spelt_out(', '.join(test.requirements))}")
    lines += [f"  printed: {line}" for line in outcome.output.splitlines()]
    return printable("\n".join(lines)) + "\n"


def undeclared_hint(count: int) -> str:
    tests = "1 test names" if count == 1 else f"{count:,} tests name"
    return (
        f"hint: {tests} something undeclared; if a file outside the model declares it, "
        "pass that with --test-support FILE"
    )


def totals(outcomes: Sequence[Outcome]) -> str:
    counts = Counter(outcome.result == "pass" for outcome in outcomes)
    return f"{counts[True]} passed, {counts[False]} failed"
