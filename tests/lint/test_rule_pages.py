"""Each rule's page is true: its examples run, and docs/rules/ matches the docstrings."""

import os

import pytest

from specparse.lint.rule import all_rules
from tests.lint.linting import EXAMPLE_FILE, checked
from tests.projects import write
from tools import rule_pages

WITH_EXAMPLES = [rule for rule in all_rules() if "## Reported" in rule.page]


def lay_over(root, section, rule, clock):
    for name, text in EXAMPLE_FILE.findall(section):
        write(root, {name: text})
        os.utime(root / name, (next(clock),) * 2)
    settings = root / "specparse.toml"
    text = settings.read_text() if settings.exists() else ""
    if rule.house_style and "severity" not in text:
        settings.write_text(f'{text}[lint.severity]\n{rule.code.rule} = "error"\n')


@pytest.mark.parametrize("rule", WITH_EXAMPLES, ids=lambda rule: rule.code.rule)
def test_examples(rule, tmp_path):
    reported, accepted = rule.page.split("## Reported")[1].split("## Accepted")
    clock = iter(range(1000, 2000))
    write(tmp_path, {"empty.asl": ""})  # A project needs one source.
    lay_over(tmp_path, reported, rule, clock)
    found = [d for d in checked(tmp_path).diagnostics if d.file != "empty.asl"]
    assert rule.code in {(d.code, d.rule, d.severity) for d in found}
    lay_over(tmp_path, accepted, rule, clock)
    found = [d for d in checked(tmp_path).diagnostics if d.file != "empty.asl"]
    assert [d for d in found if d.code == rule.code.code or d.code >= "SP200"] == []


def test_codes_and_names_are_distinct():
    assert len({rule.code.code for rule in all_rules()}) == len(all_rules())
    assert len({rule.code.rule for rule in all_rules()}) == len(all_rules())


def test_pages_are_current():
    written = {page.name: page.read_text(encoding="utf-8") for page in rule_pages.FOLDER.iterdir()}
    assert written == rule_pages.pages(), "run tools/rule_pages.py"
