"""Our post-processing against pto-spec's, on every input that pto-spec's accepts."""

import random
import shutil

import pytest

from tests.systems import matrix_inputs
from tests.systems.backends import FAULT, PythonModel, assert_results, build


@pytest.fixture(scope="module")
def original(pto_spec, shared, tmp_path_factory):
    tree, units = tmp_path_factory.mktemp("original"), shared / "systems" / "postprocess"
    shutil.copytree(pto_spec / "asl", tree / "asl")
    shutil.copy(pto_spec / "ndf.yaml", tree)
    shutil.copy(units / "matrix-postprocess.asl", tree / "asl/arch/profile")
    shutil.copy(units / "matrix-scale.asl", tree / "asl/tile/model/execution")
    decoders = f"decoders={pto_spec / 'build/decoders.asl'}"
    output = build(tree, tree / "generated", "--name", "original", "--generated", decoders)
    return PythonModel(output / "python" / "original")


@pytest.mark.parametrize("name", matrix_inputs.GENERATORS)
def test_agrees_with_the_original(python, original, name):
    rng = random.Random(name)
    calls = [matrix_inputs.GENERATORS[name](rng) for _ in range(20_000)]
    results = zip(calls, original.run(name, calls), strict=True)
    accepted = [(call, result) for call, result in results if result != FAULT]
    assert len(accepted) > len(calls) // 2
    assert_results(python, name, *zip(*accepted, strict=True))


def test_labels_have_the_original_positions(python, original):
    for name in ("TileDataType", "NumericRoundingMode"):
        ours, theirs = getattr(python.package, name), getattr(original.package, name)
        assert [label.name for label in ours] == [label.name for label in theirs]
