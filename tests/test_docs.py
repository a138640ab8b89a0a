"""The manual's examples run, its links lead somewhere, and it names every flag."""

import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from specparse.api import init
from specparse.cli.main import cli

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.S | re.M)


def shell(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"cwd": folder, "env": os.environ | {"PATH": path}, "capture_output": True}
    result = subprocess.run(command, shell=isinstance(command, str), text=True, **options)
    assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout


@pytest.fixture
def project(tmp_path):
    init(tmp_path / "demo")
    return tmp_path / "demo"


@pytest.mark.parametrize("page", ["docs/commands.md", "docs/testing.md"])
def test_console_examples(page, project):
    steps = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", "".join(blocks(page, "console")), re.M)
    assert steps
    for command, output in steps:
        assert output in shell(command, project)


def test_api_example(project):
    (example,) = blocks("docs/api.md", "python")
    shell([sys.executable, "-c", example], project)
    assert (project / "build/specparse-evidence.json").exists()


def test_the_readme_shows_what_is_generated(project):
    shell("specparse build", project)
    for language, pattern in [("asl", "spec/*"), ("python", "**/*.py"), ("verilog", "**/*.v")]:
        text = "".join(path.read_text() for path in project.glob(pattern))
        for line in blocks("README.md", language)[0].splitlines():
            assert line.strip() == "..." or line in text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_flag_is_documented():
    text, context = (ROOT / "docs/commands.md").read_text(), click.Context(cli)
    for name in cli.list_commands(context):
        for option in cli.get_command(context, name).params:
            if isinstance(option, click.Option):
                assert any(f"`{flag}" in text for flag in option.opts), option.opts
