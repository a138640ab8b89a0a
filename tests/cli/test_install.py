"""The installed tool does its main job away from the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from specparse import __version__

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working files as a git repository, so that uncommitted changes are tested too."""
    copy = tmp_path_factory.mktemp("repository")
    for name in ("specparse", "templates"):
        shutil.copytree(ROOT / name, copy / name, symlinks=True)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        run(*git, *step, cwd=copy)
    return copy


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_install(repository, tmp_path, source):
    requirement = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, repository)
        (requirement,) = tmp_path.glob("*.whl")
    environment = tmp_path / "environment"
    venv.create(environment, symlinks=True)
    # Dependencies are borrowed from this environment; its editable specparse is not.
    (packages,) = environment.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = [environment / "bin/python", "-m", "pip", "install", "--no-index", "--no-deps"]
    run(*pip, "--no-build-isolation", "--ignore-installed", requirement)

    command, project = environment / "bin/specparse", tmp_path / "new project"
    assert run(command, "--version") == f"specparse {__version__}\n"
    run(command, "init", project)
    for step in (["check", "--strict"], ["build"], ["test"], ["verify"], ["trace"]):
        run(command, *step, cwd=project)
    assert list(project.glob("generated/verilog/*.v"))
    typed = {
        "_SPECPARSE_COMPLETE": "bash_complete",
        "COMP_WORDS": "specparse bu",
        "COMP_CWORD": "1",
    }
    assert run(command, env=os.environ | typed) == "plain,build\n"
