"""A project opened for work. Each stage is computed when first asked for, through the cache."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from specparse.driver.analysis import Analysis, Chore, Place, Verdict, analyse, errors_in
from specparse.driver.files import Store
from specparse.driver.layout import Layout, lay_out
from specparse.driver.ledger import Ledger, Passage
from specparse.driver.progress import Progress, silent
from specparse.driver.warm_up import warming_up
from specparse.project.load import Loading, start_loading
from specparse.project.model import Project
from specparse.project.settings import Overrides
from specparse.source.diagnostics import Diagnostic, SpecError
from specparse.source.files import SourceFile
from specparse.source.stack import allow_deep_recursion
from specparse.syntax.outline import Declaration

if TYPE_CHECKING:
    from specparse.links.graph import LinkGraph
    from specparse.semantics.specification import Specification

T = TypeVar("T")


class Workspace:
    """Sees the files as they were when it first read them; open another after an edit."""

    def __init__(self, loading: Loading, cache: Store, progress: Progress = silent) -> None:
        self.model = loading.model
        """The project without its tests, which are read when `project` is first used."""
        self._loading = loading
        self.cache = cache
        self.progress = progress
        self.tree = cache.tree(self.model.root)
        self.evaluated: set[str] = set()
        self._analysis: Analysis | None = None
        self._specification: Specification | None = None
        self._links: LinkGraph | None = None

    @classmethod
    def open(
        cls,
        paths: Iterable[str | os.PathLike[str]] = (".",),
        overrides: Overrides | None = None,
        use_cache: bool = True,
        *,
        tests: bool = True,
        progress: Progress = silent,
    ) -> Workspace:
        """Opens a project folder or loose files. Without `tests`, test files are not read."""
        allow_deep_recursion()
        cache = Store(use_cache)
        flags = overrides or Overrides()
        with warming_up(cache):
            loading = start_loading([Path(path) for path in paths], flags, cache, tests)
            workspace = cls(loading, cache, progress)
            if loading.model.complete:
                _ = workspace.layouts
        return workspace

    @cached_property
    def project(self) -> Project:
        return self._loading.finish()

    def analysis(
        self, known: Mapping[Place, Verdict] | None = None, meanwhile: Chore | None = None
    ) -> Analysis:
        """The type checker's findings; none if a source is missing, as they would be noise."""
        if self._analysis is None:
            complete = self.model.complete
            self._analysis = analyse(self, known or {}, meanwhile) if complete else Analysis()
        return self._analysis

    def require_sound(self) -> None:
        """Raises `SpecError` if the records or the ASL of the model have errors."""
        if errors := errors_in((*self.project.diagnostics, *self.analysis().diagnostics)):
            raise SpecError(*errors)

    def specification(self) -> Specification:
        """The model, as a program that is checked and lowered on demand."""
        if self._specification is None:
            from specparse.semantics.specification import Specification
            from specparse.syntax.parser import prepare

            prepare(self.cache.enabled)
            self._specification = Specification(
                self.outlined(self.model.files),
                self.outlined(self.model.patches),
                self.model.settings.set,
            )
        return self._specification

    def links(self) -> LinkGraph:
        if self._links is None:
            from specparse.links.graph import LinkGraph

            self._links = LinkGraph(self.project, self.analysis().summaries)
        return self._links

    def check_tests(self) -> Sequence[Diagnostic]:
        """The findings in test bodies, and in the test support that they reach."""
        from specparse.driver.test_programs import check_tests

        return check_tests(self)

    @cached_property
    def layouts(self) -> dict[str, Layout]:
        """The layout of each file of the model, patches last."""
        return self._lay_out((*self.model.files, *self.model.patches))

    @cached_property
    def support_layouts(self) -> dict[str, Layout]:
        return self._lay_out(self.project.test_support)

    def _lay_out(self, files: Sequence[str]) -> dict[str, Layout]:
        return dict(zip(files, self.tree.scan(files, lay_out), strict=True))

    def outlined(self, files: Sequence[str]) -> list[tuple[SourceFile, tuple[Declaration, ...]]]:
        return [(self.tree.source(file), self.layouts[file].declarations) for file in files]

    def memo(self, purpose: object, compute: Callable[[], T]) -> T:
        """A cached result that depends on all of the model's text."""
        return self.cache.memo((purpose, self.identity, self._digest), compute)

    @cached_property
    def _digest(self) -> bytes:
        return self.tree.joint_digest(list(self.layouts))

    def digests(self) -> dict[str, bytes]:
        return self.tree.digests(list(self.layouts))

    def places(self) -> list[Place]:
        return [
            (file, position)
            for file, layout in self.layouts.items()
            for position in range(len(layout.declarations))
        ]

    def declaration(self, place: Place) -> Declaration:
        return self.layouts[place[0]].declarations[place[1]]

    def passage(self, place: Place) -> Passage:
        declaration = self.declaration(place)
        return place[0], declaration.start, declaration.end

    @property
    def identity(self) -> tuple[object, ...]:
        """All but the text of files that decides what the model means, for cache keys."""
        model = self.model
        loose_files = model.files if model.loose else ()
        return str(model.root), loose_files, model.patches, sorted(model.settings.set.items())

    def ledger(self, *purpose: object) -> Ledger[Any, Any]:
        return Ledger(self.cache, (purpose, self.identity), self.tree, self.layouts)
