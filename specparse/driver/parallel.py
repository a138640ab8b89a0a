"""Spreads work over forked processes, which inherit all that the parent has loaded."""

import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import BinaryIO, Generic, NamedTuple, TypeVar

from specparse.driver.interrupts import STOP_SIGNALS, uninterrupted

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
        # Plain pipes, as importing `multiprocessing` takes longer than checking a small edit.
        self._incoming: BinaryIO
        self._outgoing: BinaryIO

    def fileno(self) -> int:
        return self._incoming.fileno()

    def send(self, item: Item) -> None:
        if not self._pid:
            self._start()
        self._write(item)

    def receive(self) -> Result | Lost:
        """The result for the item last sent. What `work` raised is raised here."""
        try:
            result: Result
            result, error = pickle.load(self._incoming)
        except (EOFError, pickle.UnpicklingError):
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
        self._incoming.close()
        with suppress(BrokenPipeError):
            self._outgoing.close()
        os.kill(pid, signal.SIGKILL)
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])

    def _start(self) -> None:
        (items_out, items_in), (results_out, results_in) = os.pipe(), os.pipe()
        gc.freeze()  # Otherwise the child's collector would copy every inherited page.
        with uninterrupted():
            self._pid = os.fork()
            if not self._pid:
                try:
                    self._connect(items_out, results_in, unused=(items_in, results_out))
                    self._serve()
                finally:
                    os._exit(1)
            gc.unfreeze()
            self._connect(results_out, items_in, unused=(items_out, results_in))

    def _connect(self, incoming: int, outgoing: int, unused: tuple[int, int]) -> None:
        self._incoming, self._outgoing = os.fdopen(incoming, "rb"), os.fdopen(outgoing, "wb")
        for end in unused:
            os.close(end)

    def _write(self, message: object) -> None:
        self._outgoing.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
        self._outgoing.flush()

    def _serve(self) -> None:
        # Without a handler, a signal ends the process even in the middle of one long operation.
        for number in STOP_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, signal.SIG_DFL)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {*STOP_SIGNALS, signal.SIGALRM})
        while True:
            item = pickle.load(self._incoming)
            signal.setitimer(signal.ITIMER_REAL, self._time_limit)
            try:
                answer = self._work(item), None
            except Exception as error:
                from traceback import format_exc

                error.add_note(format_exc())
                self._write((None, error))
            else:
                self._write(answer)
            signal.setitimer(signal.ITIMER_REAL, 0)


def as_finished(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int = 0, time_limit: float = 0
) -> Iterator[tuple[int, Result | Lost]]:
    """Each item's position and result, as they finish. `jobs` defaults to the number of cores."""
    from selectors import EVENT_READ, PollSelector

    workers = [
        Worker[int, Result](lambda position: work(items[position]), time_limit)
        for _ in range(min(jobs or core_count(), len(items)))
    ]
    waiting = iter(range(len(items)))
    busy = PollSelector()

    def occupy(worker: Worker[int, Result]) -> None:
        if (position := next(waiting, None)) is not None:
            worker.send(position)
            busy.register(worker.fileno(), EVENT_READ, (worker, position))

    try:
        for worker in workers:
            occupy(worker)
        while busy.get_map():
            for worker, position in [busy.unregister(key.fd).data for key, _ in busy.select()]:
                result = worker.receive()
                occupy(worker)
                yield position, result
    finally:
        for worker in workers:
            worker.stop()


def beside(work: Callable[[], Result], chore: Callable[[], object]) -> Result:
    """The result of `work`, which another process does while this one does `chore`."""
    worker = Worker[None, Result](lambda _: work())
    try:
        worker.send(None)
        chore()
        result = worker.receive()
    finally:
        worker.stop()
    if isinstance(result, Lost):
        raise WorkerError(result.reason)
    return result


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
