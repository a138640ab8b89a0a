"""Finds the function that a name on the command line, or in the configuration, means."""

from __future__ import annotations

from typing import TYPE_CHECKING

from specparse.source.diagnostics import UsageError, suggest

if TYPE_CHECKING:
    from specparse.driver.workspace import Workspace


def resolve_function(workspace: Workspace, name: str) -> str:
    """The symbol for an ASL name, or for a symbol itself. The model must be sound."""
    summaries = workspace.analysis().summaries
    functions = [found for found in summaries if found.kind == "function" and not found.replaced]
    if any(found.symbol == name for found in functions):
        return name
    choices = [found for found in functions if found.name == name]
    if len(choices) == 1:
        return choices[0].symbol
    if choices:
        listed = "".join(f"\n  {found.symbol}  ({found.file}:{found.line})" for found in choices)
        raise UsageError(f"`{name}` is overloaded; name one of:{listed}")
    hint = suggest(name, (found.name for found in functions))
    raise UsageError(f"there is no function `{name}`" + (f"; {hint}" if hint else ""))
