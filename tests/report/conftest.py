import shutil

import pytest

from tests.projects import commit, specparse, write
from tests.report.demo import FILES, record


@pytest.fixture(scope="session")
def recorded(tmp_path_factory):
    """The demo project: committed, built and tested with coverage. Tests must not change it."""
    root = write(tmp_path_factory.mktemp("demo"), FILES)
    commit(root)
    assert specparse("build", cwd=root).returncode == 0
    assert record(root).returncode == 0
    return root


@pytest.fixture
def root(recorded, tmp_path):
    """A copy of the demo project to change."""
    return shutil.copytree(recorded, tmp_path / "a demo")
