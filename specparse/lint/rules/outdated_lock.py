"""The lock file no longer guards a contract.

The contract is new or removed, or its text and its code have changed together. That is no fault,
but `suspect-link` cannot see a later change to one side until `specparse accept` records the
present state.
"""

from collections.abc import Iterator

from specparse.lint.lock_drift import drift_findings
from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP121", "outdated-lock", "note")


def check(subject: Subject) -> Iterator[Diagnostic]:
    return drift_findings(subject, CODE, ("both", "new", "removed"))


RULE = Rule(CODE, check, needs_types=True)
