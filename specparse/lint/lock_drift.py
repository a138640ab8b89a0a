"""Findings for the contracts that differ from the lock file."""

from collections.abc import Collection, Iterator

from specparse.lint.subject import Subject
from specparse.project.discover import relative
from specparse.source.diagnostics import Code, Diagnostic


def drift_findings(subject: Subject, code: Code, kinds: Collection[str]) -> Iterator[Diagnostic]:
    """`kinds` are the values of `links.lock.Drift` to report."""
    project = subject.project
    if not project.settings.lock.is_file():
        return
    from specparse.links.lock import DRIFT_WORDS, drift_from_lock

    places = {contract.id: (contract.file, contract.line) for contract in project.contracts}
    lock = relative(project.settings.lock, project.root)
    for id, drift in drift_from_lock(subject.links()).items():
        if drift in kinds:
            message = f"`{id}` differs from the lock: {DRIFT_WORDS[drift]}"
            help = f"if the contract and its code agree, run `specparse accept -c {id}`"
            yield code.on_line(*places.get(id, (lock, 1)), message, help)
