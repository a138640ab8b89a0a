"""Run the lint rules that apply to a project."""

from collections.abc import Iterator

from specparse.lint.rule import Rule, all_rules, rule_names
from specparse.lint.subject import Subject
from specparse.project.codes import INVALID_CONFIGURATION, adjusted
from specparse.project.model import Project
from specparse.project.settings import CONFIG_FILE, LintSettings
from specparse.source.diagnostics import Diagnostic, suggest
from specparse.source.reading import read_source


def lint(subject: Subject, needs_types: bool) -> list[Diagnostic]:
    """The findings, with their configured severities, of the rules of one sort that are on."""
    project = subject.project
    findings: list[Diagnostic] = []
    for rule in all_rules():
        applies = rule.needs_types == needs_types and (rule.loose_files or not project.loose)
        if rule.check and applies and _is_on(rule, subject.options):
            findings += rule.check(subject)
    # What was salvaged from a broken record is no ground for further findings.
    broken = {(d.file, d.line) for d in project.diagnostics if d.rule.startswith("malformed-")}
    sound = (found for found in findings if (found.file, found.line) not in broken)
    return adjusted(dict.fromkeys(sound), subject.options.severity, project.suppressions)


def unknown_rule_settings(project: Project) -> Iterator[Diagnostic]:
    names = rule_names()
    for name in project.settings.lint.severity:
        if name not in names:
            from specparse.project.toml_table import line_of_key

            text = read_source(project.root, CONFIG_FILE).text
            line = line_of_key(text, ("lint", "severity", name))
            message = f"there is no lint rule `{name}`"
            yield INVALID_CONFIGURATION.on_line(CONFIG_FILE, line, message, suggest(name, names))


def _is_on(rule: Rule, options: LintSettings) -> bool:
    level = options.severity.get(rule.code.rule) or options.severity.get(rule.code.code)
    return level != "off" if level else options.house_style or not rule.house_style
