"""The findings of loading a project, and how settings and comments adjust any finding."""

from collections.abc import Iterable, Mapping, Sequence

from specparse.project.settings import Level
from specparse.source.diagnostics import Code, Diagnostic
from specparse.syntax.records_ast import Suppression

INVALID_CONFIGURATION = Code("SP002", "invalid-configuration")
MISSING_GENERATED = Code("SP003", "missing-generated")
STALE_GENERATED = Code("SP004", "stale-generated", "warning")
DUPLICATE_ID = Code("SP012", "duplicate-id")
UNKNOWN_DEPENDENCY = Code("SP013", "unknown-dependency")
DEPENDENCY_CYCLE = Code("SP014", "dependency-cycle")
RECORD_FIELDS = Code("SP020", "record-fields")


def adjusted(
    diagnostics: Iterable[Diagnostic],
    levels: Mapping[str, Level],
    suppressions: Mapping[str, Sequence[Suppression]],
) -> list[Diagnostic]:
    """Give each finding its configured severity, and drop those turned off or suppressed."""
    kept = []
    for found in diagnostics:
        level = levels.get(found.rule) or levels.get(found.code) or found.severity
        if level == "off" or (
            found.file in suppressions and _suppressed(found, suppressions[found.file])
        ):
            continue
        kept.append(found if level == found.severity else found._replace(severity=level))
    return kept


def _suppressed(found: Diagnostic, suppressions: Sequence[Suppression]) -> bool:
    return any(
        (found.rule in comment.rules or found.code in comment.rules)
        and (comment.whole_file or comment.line <= found.line <= comment.end_line)
        for comment in suppressions
    )
