"""Diagnostics as a SARIF 2.1.0 log, for code-scanning services and editors."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from specparse import __version__
from specparse.report.diagnostics.places import in_checkout
from specparse.source.diagnostics import Diagnostic

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


def render_sarif(diagnostics: Sequence[Diagnostic], root: Path, pages: Mapping[str, str]) -> str:
    """`pages` has the Markdown page of each code that has one; its first line is a summary."""
    names = dict(sorted({found.code: found.rule for found in diagnostics}.items()))
    positions = {code: position for position, code in enumerate(names)}
    rules = [_rule(code, name, pages.get(code, "")) for code, name in names.items()]
    run = {
        "tool": {"driver": {"name": "specparse", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(found, positions[found.code], root) for found in diagnostics],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}) + "\n"


def _rule(code: str, name: str, page: str) -> dict[str, object]:
    summary = page.partition("\n")[0] or name.replace("-", " ")
    rule: dict[str, object] = {"id": code, "name": name, "shortDescription": {"text": summary}}
    if page:
        rule["help"] = {"text": page, "markdown": page}
    return rule


def _result(found: Diagnostic, rule_position: int, root: Path) -> dict[str, object]:
    place = {
        "artifactLocation": {"uri": quote(os.fsencode(in_checkout(root, found.file)))},
        "region": {"startLine": max(found.line, 1), "startColumn": max(found.column, 1)},
    }
    message = f"{found.message} ({found.help})" if found.help else found.message
    return {
        "ruleId": found.code,
        "ruleIndex": rule_position,
        "level": found.severity,
        # In a SARIF message, `[text](target)` would be a link.
        "message": {"text": message.replace("](", "\\](")},
        "locations": [{"physicalLocation": place}],
    }
