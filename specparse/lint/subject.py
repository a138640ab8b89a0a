"""The project under lint, with the facts that several rules share."""

import fnmatch
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar

from specparse.ir.summary import Summary, SymbolKind
from specparse.links.graph import LinkGraph
from specparse.lint.layout import SurfaceLayout, find_layout
from specparse.lint.programs import Program, Programs, combine_programs, scan_program
from specparse.project.model import Project
from specparse.project.store import Scanner, Store

T = TypeVar("T")
R = TypeVar("R")


class Subject:
    def __init__(
        self,
        project: Project,
        store: Store,
        summaries: Callable[[], Sequence[Summary]],
        links: Callable[[], LinkGraph],
    ) -> None:
        self.project = project
        self.options = project.settings.lint
        self.store = store
        self.links = links
        self._summaries = summaries

    @property
    def summaries(self) -> Sequence[Summary]:
        """Only for a rule that `needs_types`, as are `links`: the others run beside the checker."""
        return self._summaries()

    def scan(self, files: Sequence[str], scanner: Scanner[T]) -> dict[str, T]:
        """What a pure, module-level function makes of each file; cached."""
        found = self.store.scan(self.project.root, files, scanner) if files else []
        return dict(zip(files, found, strict=True))

    def fold(
        self, files: Sequence[str], scanner: Scanner[T], combine: Callable[[dict[str, T]], R]
    ) -> R:
        """What another such function makes of all those results; cached as one value."""
        return self.store.fold(self.project.root, files, scanner, combine) if files else combine({})

    @cached_property
    def written_files(self) -> list[str]:
        """The model's files that people write: not those of generated nodes."""
        generated = {node.file for node in self.project.generated}
        return [file for file in self.project.files if file not in generated]

    @cached_property
    def programs(self) -> dict[str, Program]:
        """Each test program, by file. `tests` is quicker where it will do."""
        return self.scan(self.project.test_files, scan_program)

    @cached_property
    def tests(self) -> Programs:
        return self.fold(self.project.test_files, scan_program, combine_programs)

    @cached_property
    def support(self) -> Programs:
        return self.fold(self.project.test_support, scan_program, combine_programs)

    @cached_property
    def layout(self) -> SurfaceLayout | None:
        return find_layout(self.project)

    def written(self, kind: SymbolKind) -> list[Summary]:
        """The declarations of a kind that people wrote and that nothing replaces."""
        files = set(self.written_files)
        return [s for s in self.summaries if s.kind == kind and s.file in files and not s.replaced]

    def unused(self, kind: SymbolKind) -> list[Summary]:
        """The declarations of a kind that no code, test or setting names."""
        settings = self.project.settings
        named = {"main", *settings.hooks, *(module.function for module in settings.verilog)}
        used = self._used
        idle = [s for s in self.written(kind) if s.symbol not in used and s.symbol not in named]
        names = {summary.name for summary in idle} - named - self.tests.names - self.support.names
        for pattern in self.options.entry_points:
            names.difference_update(fnmatch.filter(names, pattern))
        # An accessor is one declaration with two symbols, of which either may be the used one.
        live = {
            (s.name, s.file, s.line) for s in self.summaries if s.name in names and s.symbol in used
        }
        return [s for s in idle if s.name in names and (s.name, s.file, s.line) not in live]

    @cached_property
    def _used(self) -> set[str]:
        return {used for s in self.summaries for used in s.uses if used != s.symbol}
