"""Write the pages in docs/rules/ from the docstrings of the lint rules."""

from pathlib import Path

from specparse.lint.rule import Rule, all_rules

FOLDER = Path(__file__).parents[1] / "docs" / "rules"
_NOTICE = "<!-- Written by tools/rule_pages.py from the rule's docstring. -->"


def pages() -> dict[str, str]:
    """The text of each file of the folder."""
    rule_pages = {f"{rule.code.rule}.md": _rule_page(rule) for rule in all_rules()}
    return {"README.md": _index(), **rule_pages}


def _default(rule: Rule) -> str:
    return "off (house style)" if rule.house_style else rule.code.severity


def _rule_page(rule: Rule) -> str:
    heading = f"# {rule.code.rule} ({rule.code.code})"
    return f"{_NOTICE}\n{heading}\n\nDefault: {_default(rule)}.\n\n{rule.page.strip()}\n"


def _index() -> str:
    rows = [
        f"| {rule.code.code} | [{rule.code.rule}]({rule.code.rule}.md) | {_default(rule)} "
        f"| {rule.page.splitlines()[0]} |"
        for rule in all_rules()
    ]
    introduction = (
        "[Lint](../lint.md) says how to set severities and suppress findings. In each page's\n"
        'example, the files under "Accepted" are laid over those under "Reported", and records\n'
        "show only the fields that matter to the rule."
    )
    table = "\n".join(["| Code | Rule | Default | Finds |", "|---|---|---|---|", *rows])
    return f"{_NOTICE}\n# Lint rules\n\n{introduction}\n\n{table}\n"


def main() -> None:
    wanted = pages()
    for page in FOLDER.glob("*.md"):
        if page.name not in wanted and page.read_text(encoding="utf-8").startswith(_NOTICE):
            page.unlink()
    for name, text in wanted.items():
        (FOLDER / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
