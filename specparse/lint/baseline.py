"""A baseline: the findings that a project has accepted, so that only new ones are reported.

An entry is a file, a rule and a message, with no line, so it survives edits around it.
"""

from collections import Counter
from collections.abc import Iterable
from operator import itemgetter
from pathlib import Path
from typing import Any

from specparse.links.documents import format_document, read_document
from specparse.lint.rule import all_rules
from specparse.project.model import Project
from specparse.source.diagnostics import Diagnostic, UsageError

DEFAULT_BASELINE = "specparse-baseline.json"
FORMAT = 1
_KEYS = ("file", "rule", "message")

Entry = tuple[str, str, str]
Baseline = Counter[Entry]


def read_baseline(path: Path) -> Baseline:
    if not path.exists():
        raise UsageError(f"{path} does not exist; `--update-baseline` writes it")
    remedy = "restore it, or name another with --baseline"
    return read_document(path, "a specparse baseline", FORMAT, _read_entries, remedy)


def render_baseline(findings: Iterable[Diagnostic], kept: Iterable[Entry]) -> str:
    entries = sorted([*map(_entry, findings), *kept])
    rows = [dict(zip(_KEYS, entry, strict=True)) for entry in entries]
    return format_document(FORMAT, {"findings": rows})


def unexamined(baseline: Baseline, project: Project) -> list[Entry]:
    """The entries that a check of loose files cannot renew: other files', and project lint's."""
    if not project.loose:
        return []
    files = {*project.files, *project.test_files, *project.patches, *project.test_support}
    skipped = {rule.code.rule for rule in all_rules() if rule.check and not rule.loose_files}
    return [entry for entry in baseline.elements() if entry[0] not in files or entry[1] in skipped]


def beyond_baseline(findings: Iterable[Diagnostic], baseline: Baseline) -> list[Diagnostic]:
    """The findings that the baseline does not account for. Each entry excuses one."""
    left = baseline.copy()
    new = []
    for found in findings:
        left[_entry(found)] -= 1
        if left[_entry(found)] < 0:
            new.append(found)
    return new


def _entry(found: Diagnostic) -> Entry:
    return found.file, found.rule, found.message


def _read_entries(document: Any) -> Baseline:
    return Counter(map(itemgetter(*_KEYS), document["findings"]))
