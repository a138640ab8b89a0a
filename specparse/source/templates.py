"""The one Jinja environment that lays out generated Python, Verilog and reports."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def environment() -> Environment:
    """Loads from `templates/`. An undefined name is an error, and only HTML is escaped."""
    import jinja2

    return jinja2.Environment(
        loader=jinja2.PackageLoader("specparse"),
        undefined=jinja2.StrictUndefined,
        autoescape=jinja2.select_autoescape(["html", "html.j2"], default_for_string=False),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
