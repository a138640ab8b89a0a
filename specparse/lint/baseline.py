"""A baseline: the findings that a project has accepted, so that only new ones are reported.

An entry is a file, a rule and a message, with no line, so it survives edits around it.
"""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from specparse.source.diagnostics import Diagnostic, UsageError

DEFAULT_BASELINE = "specparse-baseline.json"
FORMAT = 1

Baseline = Counter[tuple[str, str, str]]


def read_baseline(path: Path) -> Baseline:
    try:
        document = json.loads(path.read_text(encoding="utf-8-sig"))
        if document["format"] != FORMAT:
            raise UsageError(f"{path} is not a baseline of format {FORMAT}; upgrade specparse")
        return Counter((e["file"], e["rule"], e["message"]) for e in document["findings"])
    except FileNotFoundError as error:
        raise UsageError(f"{path} does not exist; `--update-baseline` writes it") from error
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise UsageError(f"{path} is not a specparse baseline") from error


def render_baseline(findings: Iterable[Diagnostic]) -> str:
    """One sorted entry a line, so that a change to the baseline is easy to review."""
    entries = ",".join(
        "\n" + json.dumps({"file": file, "rule": rule, "message": message})
        for file, rule, message in sorted(map(_entry, findings))
    )
    return f'{{"format": {FORMAT}, "findings": [{entries}\n]}}\n'


def beyond_baseline(findings: Iterable[Diagnostic], baseline: Baseline) -> list[Diagnostic]:
    """The findings that the baseline does not account for. Each entry excuses one."""
    left = baseline.copy()
    new = []
    for found in findings:
        left[_entry(found)] -= 1
        if left[_entry(found)] < 0:
            new.append(found)
    return new


def _entry(found: Diagnostic) -> tuple[str, str, str]:
    return found.file, found.rule, found.message
