"""The pytest items for `PTO-TEST` programs. They run through the runner of `specparse test`."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from specparse.driver.analysis import errors_in
from specparse.driver.parallel import Worker
from specparse.driver.test import DEFAULT_TIME_LIMIT, Attempt, Suite
from specparse.driver.workspace import Workspace
from specparse.project.discover import configured_root
from specparse.project.model import TestCase
from specparse.project.settings import Overrides
from specparse.report.diagnostics.text import render_text
from specparse.report.test_results import explain
from specparse.source.diagnostics import SpecError, UsageError
from specparse.testing.outcome import Outcome
from specparse.testing.selection import has_test_record


class _Project:
    """One project within a pytest run. The model is compiled when its first test runs."""

    def __init__(self, root: Path, config: pytest.Config) -> None:
        self._config = config
        self.workspace = Workspace.open([root], _overrides(config))
        project = self.workspace.project
        self.tests = {(project.root / test.file).resolve(): test for test in project.tests}
        self.unreported = errors_in(project.diagnostics)

    def run(self, test: TestCase) -> Outcome:
        if isinstance(self._runner, SpecError):
            return Outcome(test, "error", self._runner.diagnostics)
        suite, worker = self._runner
        try:
            worker.send(test)
            return suite.conclude(test, worker.receive())
        except BaseException:
            worker.stop()  # Its late answer must not be taken for the next test's.
            raise

    @cached_property
    def _runner(self) -> tuple[Suite, Worker[TestCase, Attempt]] | SpecError:
        limit = self._config.getoption("specparse_timeout")
        try:
            suite = Suite(self.workspace, time_limit=DEFAULT_TIME_LIMIT if limit is None else limit)
        except SpecError as error:
            return error
        worker = Worker(suite.attempt, suite.time_limit)

        def finish() -> None:
            worker.stop()
            suite.save()

        self._config.add_cleanup(finish)
        return suite, worker


_PROJECTS = pytest.StashKey[dict[Path, _Project]]()


class AslFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        root = self._project_root()
        projects = self.config.stash.setdefault(_PROJECTS, {})
        try:
            if root not in projects:
                projects[root] = _Project(root, self.config)
        except (SpecError, UsageError) as error:
            raise self.CollectError(str(error)) from error
        project = projects[root]
        if test := project.tests.get(self.path.resolve()):
            yield AslTest.from_parent(self, name=test.id, project=project, test=test)
        elif errors := project.unreported:
            project.unreported = []  # A bad configuration would be repeated for every test file.
            raise self.CollectError(render_text(errors, root))
        elif has_test_record(self.path) and not errors_in(project.workspace.project.diagnostics):
            self.warn(pytest.PytestCollectionWarning(f"not among the tests of the project {root}"))

    def _project_root(self) -> Path:
        if chosen := self.config.getoption("specparse_project"):
            return Path(chosen).resolve()
        return configured_root(self.path.parent) or self.config.rootpath


class AslTest(pytest.Item):
    def __init__(self, *, project: _Project, test: TestCase, **options: Any) -> None:
        super().__init__(**options)
        self._project = project
        self._test = test
        self.user_properties += [("contract", cited) for cited in test.requirements]

    def runtest(self) -> None:
        outcome = self._project.run(self._test)
        if outcome.result != "pass":
            text = explain(outcome, self._project.workspace.project.root)
            if outcome.lacks_declarations:
                text += "hint: --specparse-test-support FILE adds declarations for tests\n"
            pytest.fail(text, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._test.line - 1, self.name


def _overrides(config: pytest.Config) -> Overrides:
    def given(name: str) -> list[str]:
        return config.getoption(f"specparse_{name}") or []

    def pairs(name: str) -> dict[str, str]:
        if not all("=" in text for text in given(name)):
            raise UsageError(f"--specparse-{name} takes a name, `=` and a value")
        return dict(text.split("=", 1) for text in given(name))

    return Overrides(
        test_support=tuple(map(Path, given("test_support"))),
        patch=tuple(map(Path, given("patch"))),
        generated={name: Path(file) for name, file in pairs("generated").items()},
        set=pairs("set"),
    )
