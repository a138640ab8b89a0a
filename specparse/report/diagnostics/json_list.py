"""Diagnostics for scripts: every finding, with its file relative to the project."""

import json
from collections.abc import Sequence

from specparse.source.diagnostics import Diagnostic


def render_json(diagnostics: Sequence[Diagnostic]) -> str:
    """One finding a line, so that the output also suits `grep` and `diff`."""
    lines = ",".join(f"\n{json.dumps(found._asdict())}" for found in diagnostics)
    return f'{{"diagnostics": [{lines}\n]}}\n'
