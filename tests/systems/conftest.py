import pytest

from tests.systems.backends import ROOT, PythonModel, Simulation, build


@pytest.fixture(scope="session")
def generated(tmp_path_factory):
    """A fresh build of spec/, so that these tests judge today's compiler."""
    return build(ROOT, tmp_path_factory.mktemp("generated"))


@pytest.fixture(scope="session")
def python(generated):
    return PythonModel(generated / "python" / "numerics")


@pytest.fixture(scope="session")
def verilog(generated, python, tmp_path_factory):
    return Simulation(generated, python.package, tmp_path_factory.mktemp("benches"))


@pytest.fixture(params=["python", "verilog"])
def backend(request):
    """Each back end in turn."""
    return request.getfixturevalue(request.param)
