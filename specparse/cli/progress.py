"""Draws progress on a terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from specparse.driver.progress import Advance

# Quick work needs no bar, and should not pay for loading one.
_DELAY_SECONDS = 0.2
_REDRAW_SECONDS = 0.1


@contextmanager
def progress_bar(task: str, total: int) -> Iterator[Advance]:
    done = 0
    due = time.monotonic() + _DELAY_SECONDS if sys.stderr.isatty() else float("inf")
    draw: Advance | None = None

    def advance(amount: int) -> None:
        nonlocal done, due, draw
        done += amount
        if time.monotonic() >= due:
            draw = draw or stack.enter_context(_bar(task, total))
            draw(done)
            due = time.monotonic() + _REDRAW_SECONDS

    with ExitStack() as stack:
        yield advance


@contextmanager
def _bar(task: str, total: int) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import Progress

    # No refresh thread: workers are forked while the bar is up.
    with Progress(
        console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    ) as bar:
        identifier = bar.add_task(task, total=total)
        yield lambda done: bar.update(identifier, completed=done, refresh=True)
