"""Runs `PTO-TEST` programs, each on fresh state, in processes that may die without harm."""

import os
import sys
import time
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from specparse.driver.compiling import compile_model, options_key
from specparse.driver.ledger import Ledger, Passage
from specparse.driver.parallel import Lost, as_finished
from specparse.driver.test_programs import TestCompiler, TestProgram, support_globals
from specparse.driver.workspace import Workspace
from specparse.project.model import TestCase
from specparse.python.code import Options
from specparse.python.machine import Machine
from specparse.source.diagnostics import Code, SpecError
from specparse.testing.failures import diagnose
from specparse.testing.outcome import Outcome
from specparse.values.errors import AslError
from specparse.values.primitives import show_int

NONZERO_RESULT = Code("SP602", "nonzero-result")
TIME_LIMIT = Code("SP603", "time-limit")
CRASH = Code("SP604", "worker-crash")

DEFAULT_TIME_LIMIT = 60.0
_PRINTS_KEPT = 200


class _Receipt(NamedTuple):
    """A worker's word that it cached a program under `token`, for the parent's ledger."""

    token: bytes
    passages: tuple[Passage, ...]
    evaluated: frozenset[str]


Attempt = tuple[Outcome, _Receipt | None]


class Suite:
    """A project's tests over its compiled model. Making one raises `SpecError` if that is unsound.

    Workers call `attempt`; the parent passes what they answer to `conclude`, and then calls `save`.
    """

    def __init__(
        self, workspace: Workspace, coverage: bool = False, time_limit: float = DEFAULT_TIME_LIMIT
    ) -> None:
        self.workspace = workspace
        self.time_limit = time_limit
        self._options = Options(coverage=coverage)
        self._model = compile_model(workspace, self._options, assembled=True)
        self._machine = Machine(self._model.codes.__getitem__, self._model.storage)
        project = workspace.project
        support = project.test_support, list(support_globals(workspace))
        self._key = ("tests", workspace.identity, options_key(self._options), support)
        layouts = workspace.layouts | workspace.support_layouts
        self._ledger: Ledger[str, bytes] = Ledger(
            workspace.cache, self._key, workspace.tree, layouts, project.test_files
        )
        self._seconds: dict[str, float] = workspace.cache.load((self._key, "seconds")) or {}

    def run(self, tests: Sequence[TestCase], jobs: int = 0) -> Iterator[Outcome]:
        """Outcomes as they finish."""
        # The longest go first, so that no core is left waiting at the end.
        queue = sorted(tests, key=lambda test: -round(self._seconds.get(test.file, 0), 1))
        if any(self._ledger.get(test.file) is None for test in tests):
            _ = self._compiler  # Built before the fork, so that workers share it.
        try:
            with self.workspace.progress("Testing", len(queue)) as advance:
                for position, answer in as_finished(self.attempt, queue, jobs, self.time_limit):
                    advance(1)
                    yield self.conclude(queue[position], answer)
        finally:
            self.save()

    def attempt(self, test: TestCase) -> Attempt:
        start, receipt = time.perf_counter(), None
        try:
            program, receipt = self._program(test)
            outcome = self._execute(test, program)
        except SpecError as error:
            outcome = Outcome(test, "error", error.diagnostics)
        except Exception as error:
            crash = CRASH.on_line(test.file, test.line, f"running the test raised {error!r}")
            outcome = Outcome(test, "error", (crash,))
        return outcome._replace(seconds=time.perf_counter() - start), receipt

    def conclude(self, test: TestCase, answer: Attempt | Lost) -> Outcome:
        if isinstance(answer, Lost):
            return self._lost(test, answer)
        outcome, receipt = answer
        if receipt:
            self._ledger.put(test.file, receipt.token, receipt.passages)
            self.workspace.evaluated |= receipt.evaluated
        self._seconds[test.file] = outcome.seconds
        # Most tests cover the same few thousand marks, and each arrives with copies of its own.
        return outcome._replace(covered=tuple(map(sys.intern, outcome.covered)))

    def save(self) -> None:
        self._ledger.save(self.workspace.evaluated)
        self.workspace.cache.save((self._key, "seconds"), self._seconds)

    @cached_property
    def _compiler(self) -> TestCompiler:
        return TestCompiler(self.workspace, self._options)

    def _program(self, test: TestCase) -> tuple[TestProgram, _Receipt | None]:
        cache, key = self.workspace.cache, (self._key, "program", test.file)
        token = self._ledger.get(test.file)
        # Another run, over other sources, may have replaced the program that the ledger means.
        if token and (saved := cache.load(key)) and saved[0] == token:
            return saved[1], None
        program, passages = self._compiler.compile(test)
        token = os.urandom(8)
        cache.save(key, (token, program))
        evaluated = program.evaluated | self.workspace.specification().evaluated
        return program, _Receipt(token, passages, evaluated)

    def _execute(self, test: TestCase, program: TestProgram) -> Outcome:
        printed: deque[str] = deque(maxlen=_PRINTS_KEPT)
        own = {name: code for name, code in program.codes.items() if name not in self._model.codes}
        machine = self._machine.layer(own.get, program.storage)
        outcome = Outcome(test, "pass")
        try:
            machine.reset(printed.append)
            if status := machine.call(program.entry):
                assert isinstance(status, int)
                message = f"`main` returned {show_int(status)}, not 0"
                found = NONZERO_RESULT.on_line(test.file, own[program.entry].line, message)
                outcome = Outcome(test, "fail", (found,))
        except AslError as error:
            outcome = Outcome(test, "fail", (diagnose(error),))
        if self._options.coverage:
            outcome = outcome._replace(covered=(*machine.coverage(), *program.evaluated))
        return outcome._replace(output="".join(printed))

    def _lost(self, test: TestCase, lost: Lost) -> Outcome:
        if not lost.timed_out:
            return Outcome(test, "error", (CRASH.on_line(test.file, test.line, lost.reason),))
        message = f"the test timed out at its time limit of {self.time_limit:g} s"
        found = TIME_LIMIT.on_line(test.file, test.line, message, "--timeout sets the limit")
        return Outcome(test, "error", (found,), seconds=self.time_limit)
