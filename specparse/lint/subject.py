"""The project under lint, with the facts that several rules share."""

from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from typing import TypeVar

from specparse.ir.summary import Summary, SymbolKind
from specparse.links.graph import LinkGraph
from specparse.lint.layout import SurfaceLayout, find_layout
from specparse.lint.programs import Program, scan_program
from specparse.project.model import Project
from specparse.project.store import Store

T = TypeVar("T")


class Subject:
    def __init__(
        self,
        project: Project,
        store: Store,
        summaries: Sequence[Summary],
        links: Callable[[], LinkGraph],
    ) -> None:
        self.project = project
        self.options = project.settings.lint
        self.store = store
        self.summaries = summaries
        self.links = links

    def scan(self, files: Sequence[str], scanner: Callable[[str, bytes], T]) -> dict[str, T]:
        """What a pure, module-level function makes of each file; cached."""
        found = self.store.scan(self.project.root, files, scanner) if files else []
        return dict(zip(files, found, strict=True))

    @cached_property
    def written_files(self) -> list[str]:
        """The model's files that people write: not those of generated nodes."""
        generated = {node.file for node in self.project.generated}
        return [file for file in self.project.files if file not in generated]

    @cached_property
    def programs(self) -> dict[str, Program]:
        """The test programs, by file."""
        return self.scan(self.project.test_files, scan_program)

    @cached_property
    def support(self) -> list[Program]:
        return list(self.scan(self.project.test_support, scan_program).values())

    @cached_property
    def names_in_tests(self) -> set[str]:
        programs = [*self.programs.values(), *self.support]
        return set(" ".join(program.names for program in programs).split())

    @cached_property
    def layout(self) -> SurfaceLayout | None:
        return find_layout(self.project)

    def written(self, kind: SymbolKind) -> list[Summary]:
        """The declarations of a kind that people wrote and that nothing replaces."""
        files = set(self.written_files)
        return [s for s in self.summaries if s.kind == kind and s.file in files and not s.replaced]

    def unused(self, kind: SymbolKind) -> Iterator[Summary]:
        """The declarations of a kind that no code, test or setting names."""
        settings = self.project.settings
        named = {"main", *settings.hooks, *(module.function for module in settings.verilog)}
        # An accessor is one declaration with two symbols, of which either may be the used one.
        places = {(s.name, s.file, s.line) for s in self.summaries if s.symbol in self._used}
        for summary in self.written(kind):
            name = summary.name
            if not (
                (name, summary.file, summary.line) in places
                or name in self.names_in_tests
                or name in named
                or summary.symbol in named
                or any(fnmatchcase(name, pattern) for pattern in self.options.entry_points)
            ):
                yield summary

    @cached_property
    def _used(self) -> set[str]:
        return {used for s in self.summaries for used in s.uses if used != s.symbol}
