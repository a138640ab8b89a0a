"""Checks and compiles test programs, each with the part of the test support that it reaches."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from specparse.driver.analysis import errors_in
from specparse.driver.compiling import compile_one, with_needs
from specparse.driver.ledger import Passage
from specparse.driver.parallel import parallel_map
from specparse.driver.recording import RecordingProgram
from specparse.ir.summary import GLOBAL_KINDS
from specparse.project.model import TestCase
from specparse.python.code import Code, Options
from specparse.source.diagnostics import Diagnostic, SpecError
from specparse.syntax.outline import outline

if TYPE_CHECKING:
    from specparse.driver.workspace import Workspace
    from specparse.semantics.specification import Specification

# Test support can be many times the model's size, so only this many characters of it stay lowered.
_SUPPORT_KEPT = 500_000


class TestProgram(NamedTuple):
    entry: str
    codes: dict[str, Code]
    """All that the test needs and the model does not declare."""
    storage: tuple[str, ...]
    """The globals that it adds to the model's."""
    evaluated: frozenset[str]
    """The ASL names of the functions that ran at compile time."""


def support_globals(workspace: Workspace) -> dict[str, Passage]:
    """The globals that test support adds. Every test initialises them, even if it names none."""
    declared = {
        name: (file, found.start, found.end)
        for file, layout in workspace.support_layouts.items()
        for found in layout.declarations
        if found.kind in GLOBAL_KINDS
        for name in found.names
    }
    repeated = {summary.name for summary in workspace.analysis().summaries} if declared else ()
    return {name: passage for name, passage in declared.items() if name not in repeated}


class TestCompiler:
    def __init__(self, workspace: Workspace, options: Options) -> None:
        self._workspace = workspace
        self._options = options
        self._declared: Container[str] = {found.symbol for found in workspace.analysis().summaries}
        self._initialisers = support_globals(workspace).values()
        self._forget_support()

    def compile(self, test: TestCase) -> tuple[TestProgram, tuple[Passage, ...]]:
        """The program, and the passages that it was made from. Raises `SpecError`."""
        program = self._checked(test)
        passages = {(test.file, 0, len(self._workspace.tree.source(test.file).text))}
        passages.update(self._initialisers)

        def compile_symbol(symbol: str) -> Code:
            code, read = self._compile_symbol(program, symbol)
            passages.update(read)
            return code

        entry = program.entry_point()
        storage = tuple(program.storage()[len(self._workspace.specification().storage()) :])
        codes = with_needs((entry, *storage), self._declared, compile_symbol)
        evaluated = frozenset(program.evaluated | self._support.evaluated)
        return TestProgram(entry, codes, storage, evaluated), tuple(passages)

    def _checked(self, test: TestCase) -> Specification:
        if self._support_read > _SUPPORT_KEPT:
            self._forget_support()
        source = self._workspace.tree.source(test.file)
        declarations = outline(source)
        program = self._support.extend([(source, declarations)])
        found = [d for each in declarations for d in program.check(source, each).diagnostics]
        if errors := errors_in(found):
            raise SpecError(*errors)
        return program

    def _compile_symbol(self, program: Specification, symbol: str) -> tuple[Code, set[Passage]]:
        is_own = program.declares(symbol)
        if not is_own and symbol in self._shared:
            return self._shared[symbol]
        in_support = not is_own and self._support.declares(symbol)
        recording = RecordingProgram(program if is_own else self._support)
        options = self._options._replace(run_once=is_own or in_support)
        compiled = compile_one(recording, symbol, options, assembled=True), recording.passages
        if not is_own:
            self._shared[symbol] = compiled
            self._support_read += sum(end - start for _, start, end in recording.passages)
        return compiled

    def _forget_support(self) -> None:
        tree, layouts = self._workspace.tree, self._workspace.support_layouts
        files = [(tree.source(f), found.declarations) for f, found in layouts.items()]
        self._support = self._workspace.specification().extend(files, skip_repeats=True)
        self._shared: dict[str, tuple[Code, set[Passage]]] = {}
        self._support_read = 0


def check_tests(workspace: Workspace) -> Sequence[Diagnostic]:
    """The errors in test programs; none while the model has errors, which they would repeat."""
    if not workspace.project.complete or errors_in(workspace.analysis().diagnostics):
        return ()
    compiler = TestCompiler(workspace, Options())

    def check(test: TestCase) -> Iterable[Diagnostic]:
        try:
            compiler.compile(test)
        except SpecError as error:
            return error.diagnostics
        return ()

    tests = workspace.project.tests
    with workspace.progress("Checking tests", len(tests)) as advance:
        results = parallel_map(check, tests, done=lambda _: advance(1))
    return tuple(dict.fromkeys(found for result in results for found in result))
