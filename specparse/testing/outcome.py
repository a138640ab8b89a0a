"""What running one test gave."""

from typing import Literal, NamedTuple

from specparse.project.model import TestCase
from specparse.source.diagnostics import Diagnostic

Result = Literal["pass", "fail", "error"]
"""An `error` reached no verdict: the test is ill-typed, hung or crashed."""


class Outcome(NamedTuple):
    test: TestCase
    result: Result
    diagnostics: tuple[Diagnostic, ...] = ()
    output: str = ""
    seconds: float = 0
    covered: tuple[str, ...] = ()
    """The marks of the functions and branches that ran, if coverage was recorded."""

    @property
    def message(self) -> str:
        return self.diagnostics[0].message if self.diagnostics else ""

    @property
    def lacks_declarations(self) -> bool:
        """Whether it names something undeclared, as it would if test support were missing."""
        return any(found.rule == "undefined-name" for found in self.diagnostics)
