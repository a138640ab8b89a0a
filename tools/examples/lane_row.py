"""A row of Q8_0 weights and a row of Q4_0 weights through the generated lane.

Each row is multiplied by a vector of one-word and of two-word activations. The result must equal,
to the bit, exact arithmetic that rounds once a block and once an addition.

    PYTHONPATH=generated/python python tools/examples/lane_row.py
"""

import math
import random
import struct
import sys
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from exact import SP, half, rounded, single
from numerics import Model

BLOCKS = 64
BLOCK_ELEMENTS = 32
UNIT_ELEMENTS = 16
UNITS = BLOCK_ELEMENTS // UNIT_ELEMENTS


class Weights(NamedTuple):
    """A block whose weights are scale * (code - offset)."""

    scale: int  # a binary16 pattern
    offset: int
    codes: list[int]


class Activations(NamedTuple):
    """A block whose activations are m * 2^e * code."""

    m: int
    e: int
    codes: list[int]


def binary16(x: float) -> int:
    return int.from_bytes(struct.pack("<e", x), "little")


def q8_0(values: list[float]) -> Weights:
    """Signed bytes, which the lane takes with an offset of 128."""
    scale = max(map(abs, values)) / 127
    return Weights(binary16(scale), 128, [round(x / scale) + 128 for x in values])


def q4_0(values: list[float]) -> Weights:
    """Four bits with an offset of 8. The weight of greatest magnitude takes code 0."""
    scale = max(values, key=abs) / -8
    return Weights(binary16(scale), 8, [min(15, round(x / scale) + 8) for x in values])


def quantise_activations(values: list[float], words: int) -> Activations:
    mantissa, exponent = math.frexp(max(map(abs, values)) / (2 ** (8 * words - 1) - 1))
    m, e = math.ceil(mantissa * 128), exponent - 7
    return Activations(m, e, [round(x / math.ldexp(m, e)) for x in values])


def unit_sums(terms: Iterable[int], width: int) -> int:
    """Each unit's sum of terms, packed as a port: unit 0 lowest."""
    return sum(term << (i // UNIT_ELEMENTS * width) for i, term in enumerate(terms))


def lane_value(lane: Model, weights: Weights, activations: Activations, words: int) -> int:
    w = weights.codes
    high = [(x >> 8 * (words - 1)) + 128 for x in activations.codes]
    low = [x & 0xFF if words == 2 else 0 for x in activations.codes]
    return lane.LaneSlimValue(
        UNITS,
        words,
        p_hi=unit_sums(map(int.__mul__, w, high), 24),
        s_hi=unit_sums(high, 12),
        p_lo=unit_sums(map(int.__mul__, w, low), 24),
        s_lo=unit_sums(low, 12),
        q=unit_sums(w, 12),
        z=weights.offset,
        a=weights.scale,
        m=activations.m,
        e=activations.e % 2**12,
        two=words - 1,
    )


def exact_value(weights: Weights, activations: Activations) -> Fraction:
    pairs = zip(weights.codes, activations.codes, strict=True)
    dot = sum((w - weights.offset) * x for w, x in pairs)
    return half(weights.scale) * activations.m * Fraction(2) ** activations.e * dot


def check_row(lane: Model, quantise: Callable[[list[float]], Weights], words: int) -> bool:
    rng = random.Random(1)
    row, expected, unrounded = 0, Fraction(0), Fraction(0)
    for _ in range(BLOCKS):
        weights = quantise([rng.gauss(0, 0.05) for _ in range(BLOCK_ELEMENTS)])
        activations = quantise_activations([rng.gauss(0, 1) for _ in range(BLOCK_ELEMENTS)], words)
        row = lane.LaneAdd(row, lane_value(lane, weights, activations, words))
        value = exact_value(weights, activations)
        expected = rounded(expected + rounded(value, SP), SP)
        unrounded += value
    agree = single(row) == expected
    print(
        f"{quantise.__name__.upper()}, {words}-word activations: lane {float(single(row)):.9f} "
        f"{'==' if agree else '!='} reference {float(expected):.9f}, "
        f"unrounded {float(unrounded):.9f}"
    )
    return agree


def main() -> int:
    lane = Model()
    results = [check_row(lane, quantise, words) for quantise in (q8_0, q4_0) for words in (1, 2)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
