"""What a lint rule is, and the list of them all.

A rule is a module in `rules/` that sets `RULE`. Its docstring is its page in the manual: a line
of summary, the reason, and examples under "## Reported" and "## Accepted" that the tests run.
"""

import os
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import NamedTuple

from specparse.lint import rules
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic


class Rule(NamedTuple):
    code: Code
    check: Callable[[Subject], Iterable[Diagnostic]] | None = None
    """None if it is loading the project that reports the rule's findings."""
    needs_types: bool = False
    """Whether it reads the type checker's summaries, and so waits until there are no errors."""
    house_style: bool = False
    """Whether it is off until it is given a severity, or `house-style` is set."""
    loose_files: bool = False
    """Whether it applies to loose files too."""
    page: str = ""


@cache
def all_rules() -> tuple[Rule, ...]:
    """Every rule, in the order of their codes."""
    files = [file for file in os.listdir(rules.__path__[0]) if file[0].isalpha()]
    modules = [import_module(f"{rules.__name__}.{f[:-3]}") for f in files if f.endswith(".py")]
    found = [module.RULE._replace(page=module.__doc__ or "") for module in modules]
    return tuple(sorted(found, key=lambda rule: rule.code))


def rule_names() -> set[str]:
    """Every name and code by which a rule can be referred to."""
    return {name for rule in all_rules() for name in (rule.code.rule, rule.code.code)}
