"""Spreads work over forked processes, which inherit all that the parent has loaded."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from specparse.driver.interrupts import STOP_SIGNALS, uninterrupted

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")


class Lost(NamedTuple):
    """Stands for the result of an item whose worker died or ran out of time."""

    timed_out: bool
    reason: str


class WorkerError(Exception):
    """A worker died on work that should not fail."""


def core_count() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Worker(Generic[Item, Result]):
    """A process that applies `work` to each item sent. It starts anew after it is lost."""

    def __init__(self, work: Callable[[Item], Result], time_limit: float = 0) -> None:
        self._work = work
        self._time_limit = time_limit
        self._pid = 0
        self._connection: Connection

    def fileno(self) -> int:
        return self._connection.fileno()

    def send(self, item: Item) -> None:
        if not self._pid:
            self._start()
        self._connection.send(item)

    def receive(self) -> Result | Lost:
        """The result for the item last sent. What `work` raised is raised here."""
        try:
            result: Result
            result, error = self._connection.recv()
        except (EOFError, OSError):
            code = self.stop()
            cause = signal.strsignal(-code) if code < 0 else f"exit status {code}"
            return Lost(code == -signal.SIGALRM, f"the worker process died ({cause})")
        if error is not None:
            raise error
        return result

    def stop(self) -> int:
        """Ends the process, and gives its exit code."""
        pid, self._pid = self._pid, 0
        if not pid:
            return 0
        self._connection.close()
        os.kill(pid, signal.SIGKILL)
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])

    def _start(self) -> None:
        from multiprocessing.connection import Pipe

        self._connection, child_end = Pipe()
        gc.freeze()  # Otherwise the child's collector would copy every inherited page.
        with uninterrupted():
            self._pid = os.fork()
            if not self._pid:
                try:
                    self._connection.close()
                    self._serve(child_end)
                finally:
                    os._exit(1)
            gc.unfreeze()
            child_end.close()

    def _serve(self, connection: Connection) -> None:
        # Without a handler, a signal ends the process even in the middle of one long operation.
        for number in STOP_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, signal.SIG_DFL)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {*STOP_SIGNALS, signal.SIGALRM})
        while True:
            item = connection.recv()
            signal.setitimer(signal.ITIMER_REAL, self._time_limit)
            try:
                answer = self._work(item), None
            except Exception as error:
                from traceback import format_exc

                error.add_note(format_exc())
                connection.send((None, error))
            else:
                connection.send(answer)
            signal.setitimer(signal.ITIMER_REAL, 0)


def as_finished(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int = 0, time_limit: float = 0
) -> Iterator[tuple[int, Result | Lost]]:
    """Each item's position and result, as they finish. `jobs` defaults to the number of cores."""
    from multiprocessing.connection import wait

    workers = [
        Worker[int, Result](lambda position: work(items[position]), time_limit)
        for _ in range(min(jobs or core_count(), len(items)))
    ]
    waiting = iter(range(len(items)))
    busy: dict[int, tuple[Worker[int, Result], int]] = {}

    def occupy(worker: Worker[int, Result]) -> None:
        if (position := next(waiting, None)) is not None:
            worker.send(position)
            busy[worker.fileno()] = worker, position

    try:
        for worker in workers:
            occupy(worker)
        while busy:
            ready = wait(list(busy))
            for worker, position in [busy.pop(number) for number in list(busy) if number in ready]:
                result = worker.receive()
                occupy(worker)
                yield position, result
    finally:
        for worker in workers:
            worker.stop()


def parallel_map(
    work: Callable[[Item], Result],
    items: Sequence[Item],
    jobs: int = 0,
    done: Callable[[Item], object] = lambda item: None,
) -> list[Result]:
    """`work` of each item, in order. Results must pickle; `done` hears of each finished item."""
    serial = len(items) < 2 or (jobs or core_count()) == 1
    finished = enumerate(map(work, items)) if serial else as_finished(work, items, jobs)
    results = {}
    for position, result in finished:
        if isinstance(result, Lost):
            raise WorkerError(result.reason)
        results[position] = result
        done(items[position])
    return [results[position] for position in range(len(items))]
