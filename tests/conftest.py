import os
from pathlib import Path

import pytest


def _from_environment(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set")
    return Path(os.environ[variable]).resolve()


@pytest.fixture(scope="session")
def shared():
    """The folder of conformance programs and reference vectors."""
    return _from_environment("SPECPARSE_SHARED")


@pytest.fixture(scope="session")
def pto_spec():
    """A pto-spec checkout whose decoder has been generated. Tests must not change it."""
    return _from_environment("PTO_SPEC")


@pytest.fixture(scope="session")
def aslref():
    """The ASLRef executable."""
    return _from_environment("ASLREF")


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPECPARSE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield
