"""The PE's instructions against MPFR and NumPy."""

import itertools
import random

import gmpy2
import numpy as np
import pytest

from tests.systems.backends import assert_results
from tests.systems.floats import ACCUMULATOR, FLOAT19, HALF, SINGLE

RANDOM_CALLS = 2000


def cut(pattern):
    whole = SINGLE.value(pattern)
    return whole if gmpy2.is_nan(whole) else SINGLE.value(pattern & ~0x1FFF)


def rounded(to, operation, *operands):
    result = getattr(to.context(), operation)(*operands)
    return (SINGLE if to is FLOAT19 else to).pattern(result)


def dot_step(acc, a, b):
    product = ACCUMULATOR.context().mul(SINGLE.value(a), SINGLE.value(b))
    return rounded(ACCUMULATOR, "add", ACCUMULATOR.value(acc), product)


hp, sp = HALF.value, SINGLE.value
TWO_OPERANDS = {
    "Faddh": (HALF, lambda a, b: rounded(HALF, "add", hp(a), hp(b))),
    "Fmulh": (HALF, lambda a, b: rounded(HALF, "mul", hp(a), hp(b))),
    "Fadds": (SINGLE, lambda a, b: rounded(SINGLE, "add", sp(a), sp(b))),
    "Fmuls": (SINGLE, lambda a, b: rounded(SINGLE, "mul", sp(a), sp(b))),
    "Fadde": (SINGLE, lambda a, b: rounded(FLOAT19, "add", sp(a), sp(b))),
    "Fmule": (SINGLE, lambda a, b: rounded(FLOAT19, "mul", cut(a), cut(b))),
}
MULTIPLY_ADDS = {
    "Fmach": (HALF, HALF, lambda c, a, b: rounded(HALF, "fma", hp(a), hp(b), hp(c))),
    "Fmacs": (SINGLE, SINGLE, lambda c, a, b: rounded(SINGLE, "fma", sp(a), sp(b), sp(c))),
    "Fmaces": (SINGLE, SINGLE, lambda c, a, b: rounded(SINGLE, "fma", cut(a), cut(b), sp(c))),
    "Fmace": (SINGLE, SINGLE, lambda c, a, b: rounded(FLOAT19, "fma", cut(a), cut(b), sp(c))),
    "Fdps": (ACCUMULATOR, SINGLE, dot_step),
}


def check(backend, name, parameters, operands, oracle):
    calls = [dict(zip(parameters, values, strict=True)) for values in operands]
    assert_results(backend, name, calls, [oracle(*values) for values in operands])


@pytest.mark.parametrize("name", TWO_OPERANDS)
def test_adds_and_multiplies(backend, name):
    rng, (source, oracle) = random.Random(name), TWO_OPERANDS[name]
    operands = list(itertools.product(source.corners(), repeat=2))
    for _ in range(RANDOM_CALLS):
        a = source.random(rng)
        b = source.random(rng) if rng.random() < 0.8 else source.near(-source.value(a), rng)
        operands.append((a, b))
    check(backend, name, ("a", "b"), operands, oracle)


@pytest.mark.parametrize("name", MULTIPLY_ADDS)
def test_multiply_adds(backend, name):
    rng, (addend, factor, oracle) = random.Random(name), MULTIPLY_ADDS[name]
    operands = list(itertools.product(addend.corners(), factor.corners(), factor.corners()))
    for _ in range(RANDOM_CALLS):
        a, b = factor.random(rng), factor.random(rng)
        opposite = addend.near(-factor.value(a) * factor.value(b), rng)
        operands.append((addend.random(rng) if rng.random() < 0.7 else opposite, a, b))
    check(backend, name, ("acc" if name == "Fdps" else "c", "a", "b"), operands, oracle)


def test_every_hp_widens_exactly(backend):
    halves = np.arange(2**16, dtype=np.uint16).view(np.float16)
    expected = np.where(np.isnan(halves), 0x7FC0_0000, halves.astype(np.float32).view(np.uint32))
    assert_results(backend, "Fh2s", [{"a": a} for a in range(2**16)], expected.tolist())


def test_narrowing_at_every_tie_of_hp(backend):
    rng = random.Random(1)
    ties = [
        SINGLE.pattern((hp(code) + min(hp(code + 1), 2**16)) / 2) for code in range(HALF.infinity)
    ]
    operands = ties + [tie + rng.choice((-1, 1)) + rng.choice((0, SINGLE.sign)) for tie in ties]
    operands += SINGLE.corners() + [SINGLE.random(rng) for _ in range(RANDOM_CALLS)]
    check(backend, "Fs2h", "a", [(a,) for a in operands], lambda a: rounded(HALF, "plus", sp(a)))


def test_storing_an_accumulator(backend):
    rng = random.Random(1)
    operands = ACCUMULATOR.corners() + [
        ACCUMULATOR.random(rng) & ~ACCUMULATOR.infinity | exponent << 23
        for exponent in range(2**10)
        for _ in range(4)
    ]
    expected = [rounded(SINGLE, "plus", ACCUMULATOR.value(acc)) for acc in operands]
    assert_results(backend, "Fstdpas", [{"acc": acc} for acc in operands], expected)


def test_imul11(backend):
    rng = random.Random(1)
    operands = [(rng.getrandbits(16), rng.getrandbits(16)) for _ in range(RANDOM_CALLS)]
    check(backend, "Imul11", "ab", operands, lambda a, b: (a % 2048) * (b % 2048) % 65536)
