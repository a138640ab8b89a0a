"""A contract's text or its code has changed without the other.

The lock file, `specparse.lock`, fingerprints the words of each contract together with the code
that owns or serves it. When only one side differs from the lock, the two may no longer agree.
Comments and layout do not count. Read the contract against its code, mend whichever is wrong, and
run `specparse accept`. A project with no lock file is not checked; `specparse accept` starts one.
"""

from collections.abc import Iterator

from specparse.lint.lock_drift import drift_findings
from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP120", "suspect-link", "warning")


def check(subject: Subject) -> Iterator[Diagnostic]:
    return drift_findings(subject, CODE, ("text", "code"))


RULE = Rule(CODE, check, needs_types=True)
