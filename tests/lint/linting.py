"""Runs `check` in this process, which is far quicker than starting the command."""

import json
import re

from click.testing import CliRunner

from specparse.cli.main import cli
from specparse.driver.check import check
from specparse.driver.workspace import Workspace

EXAMPLE_FILE = re.compile(r"^`([^`\n]+)`\n```\w*\n(.*?)^```", re.MULTILINE | re.DOTALL)


def checked(*paths, **choices):
    return check(Workspace.open(paths), **choices)


def places(root, rule):
    return [(found.file, found.line) for found in checked(root).diagnostics if found.rule == rule]


def invoke(*args):
    return CliRunner().invoke(cli, list(map(str, args)), catch_exceptions=False)


def as_json(*args):
    return json.loads(invoke("check", "--format", "json", *args).stdout)["diagnostics"]
