"""Post-processing against ml_dtypes and MPFR, and its Verilog against its Python."""

import random

import gmpy2
import ml_dtypes
import numpy as np
import pytest

from tests.systems import matrix_inputs
from tests.systems.backends import assert_results
from tests.systems.floats import BFLOAT, FLOAT19, HALF, SINGLE

POST_PROCESS = "TileProfileMatrixPostProcessWithFlags"
OVERFLOW, UNDERFLOW, INEXACT = 0x04, 0x08, 0x10
SCALE_OF_ONE = 0x3F80_0000
MPFR_MODES = {
    "RNE": gmpy2.RoundToNearest,
    "RTZ": gmpy2.RoundToZero,
    "RTP": gmpy2.RoundUp,
    "RTM": gmpy2.RoundDown,
}


def call(value, mode, output_type, quant_param=SCALE_OF_ONE, rounding="RNE"):
    return {
        "value": value,
        "pre_quant_mode": mode,
        "relu_mode": 0,
        "group_n_code": 0,
        "output_type": f"TileDataType_{output_type}",
        "quant_param": quant_param,
        "relu_param": 0,
        "control": {"rounding_mode": f"NumericRound_{rounding}", "saturating": False},
    }


def flags(exact, result, smallest_normal):
    if exact == result:
        return 0
    return INEXACT | (UNDERFLOW if abs(exact) < smallest_normal else 0)


def values_and_ties(ascending):
    """FP32 patterns of both signs: each value, each tie between two, and that tie's neighbours."""
    values = np.asarray(ascending, np.float64)
    ties = ((values[:-1] + values[1:]) / 2).astype(np.float32).view(np.uint32)
    positive = np.concatenate([values.astype(np.float32).view(np.uint32), ties - 1, ties, ties + 1])
    return np.concatenate([positive, positive[1:] | SINGLE.sign])


def check_against_dtype(backend, mode, output_type, dtype, stride=1):
    info = ml_dtypes.finfo(dtype)
    carrier = np.dtype(f"uint{info.bits}")
    largest = int(np.array(info.max).view(carrier))
    patterns = values_and_ties(np.arange(largest + 1, dtype=carrier).view(dtype))[::stride]
    exact = patterns.view(np.float32)
    results = exact.astype(dtype)
    if output_type == "E4M3":
        results[results == 0] = 0
    smallest_normal = float(info.smallest_normal)
    outcomes = zip(results.view(carrier).tolist(), exact.tolist(), results.tolist(), strict=True)
    expected = [(word, flags(x, result, smallest_normal)) for word, x, result in outcomes]
    calls = [call(pattern, mode, output_type) for pattern in patterns.tolist()]
    assert_results(backend, POST_PROCESS, calls, expected)


def test_every_value_and_tie_of_e4m3(backend):
    check_against_dtype(backend, 26, "E4M3", ml_dtypes.float8_e4m3fn)


@pytest.mark.parametrize(
    ("mode", "output_type", "dtype"), [(1, "FP16", np.float16), (16, "BF16", ml_dtypes.bfloat16)]
)
def test_values_and_ties_of_16_bit_formats(python, verilog, mode, output_type, dtype):
    check_against_dtype(python, mode, output_type, dtype)
    check_against_dtype(verilog, mode, output_type, dtype, stride=199)


def hif8_value(pattern):
    """Reads the fields of a positive pattern as text."""
    text = f"{pattern:07b}"
    if text.startswith("0000"):
        return 2.0 ** (pattern - 23) if pattern else 0.0
    prefixes = {"0001": 0, "001": 1, "01": 2, "10": 3, "11": 4}
    prefix = next(prefix for prefix in prefixes if text.startswith(prefix))
    rest, length = text.removeprefix(prefix), prefixes[prefix]
    exponent = int("1" + rest[1:length], 2) * (-1) ** int(rest[0]) if length else 0
    return int("1" + rest[length:], 2) * 2.0 ** (exponent - len(rest[length:]))


def test_every_value_and_tie_of_hif8(backend):
    positive = {hif8_value(code): code for code in range(128) if code != 0x6F}
    codes = positive | {-value: code | 0x80 for value, code in positive.items() if value}
    patterns = values_and_ties(sorted(positive))
    expected = []
    for x in patterns.view(np.float32).tolist():
        _, negated = min((abs(value - x), -value) for value in codes)  # a tie goes upwards
        expected.append((codes[-negated], flags(x, -negated, 2**-15)))
    calls = [call(pattern, 25, "HiF8") for pattern in patterns.tolist()]
    assert_results(backend, POST_PROCESS, calls, expected)


@pytest.mark.parametrize(
    ("mode", "output_type", "to"), [(27, "FP32", SINGLE), (5, "FP16", HALF), (35, "BF16", BFLOAT)]
)
def test_scaled_values_in_each_ieee_rounding_mode(backend, mode, output_type, to):
    rng = random.Random(mode)
    calls, expected = [], []
    for _ in range(1000):
        value, rounding = SINGLE.random(rng) % SINGLE.infinity, rng.choice(list(MPFR_MODES))
        value |= rng.choice((0, SINGLE.sign))
        scale = FLOAT19.random(rng) % FLOAT19.infinity or 1
        source = SINGLE.value(value) if mode == 27 else value - 2 * (value & SINGLE.sign)
        exact = source * FLOAT19.value(scale)  # at most 42 bits
        context = to.context(MPFR_MODES[rounding])
        result = context.plus(exact)
        calls.append(call(value, mode, output_type, scale << 13, rounding))
        if context.overflow:
            expected.append((to.infinity | (to.sign if exact < 0 else 0), OVERFLOW | INEXACT))
        else:
            expected.append((to.pattern(result), flags(exact, result, 2.0 ** (1 - to.bias))))
    assert_results(backend, POST_PROCESS, calls, expected)


def test_c_scaling(backend):
    rng = random.Random(1)
    calls, expected = [], []
    for exponent in [*range(256)] * 4:
        value = SINGLE.random(rng) % SINGLE.infinity | rng.choice((0, SINGLE.sign))
        exact = SINGLE.value(value) / 2**exponent
        result = SINGLE.context().plus(exact)
        calls.append({"value": value, "exponent": exponent})
        expected.append((SINGLE.pattern(result), flags(exact, result, 2**-126) << 32))
    assert_results(backend, "TileProfileMatrixCScale", calls, expected)


@pytest.mark.parametrize("name", matrix_inputs.GENERATORS)
def test_verilog_agrees_with_python_on_any_input(python, verilog, name):
    rng = random.Random(name)
    calls = [matrix_inputs.GENERATORS[name](rng) for _ in range(3000)]
    assert_results(verilog, name, calls, python.run(name, calls))
