"""The generated model as the host reference for a PE kernel.

For each of the kernel's outputs, prints how many elements the reference matches, and how many a
reference that rounds somewhere else would. Rational arithmetic stands in for the device.

    PYTHONPATH=generated/python python tools/examples/pe_reference.py
"""

import argparse
import sys
from collections.abc import Callable
from fractions import Fraction
from math import trunc
from typing import NamedTuple

import numpy as np
from exact import ACCUMULATOR, EP, HP, SP, Format, half, rounded, single
from numerics import Model

KH, KS = 0x34CD, 0x3E99999A  # 0.3 in hp and in sp
HALF_OUTPUTS = ("xh", "fh", "gh", "dh")
EP_BITS = 0xFFFF_E000


class Inputs(NamedTuple):
    """Bit patterns: two hp arrays and two sp arrays."""

    ah: list[int]
    bh: list[int]
    a: list[int]
    b: list[int]


class Reference(NamedTuple):
    description: str
    patterns: list[int]


def random_inputs(count: int, seed: int) -> Inputs:
    rng = np.random.default_rng(seed)
    halves = rng.uniform(0.5, 1, (2, count)).astype(np.float16).view(np.uint16)
    singles = rng.uniform(0.5, 2, (2, count)).astype(np.float32).view(np.uint32)
    return Inputs(*halves.tolist(), *singles.tolist())


def dot_unit(pe: Model, xs: list[int], ys: list[int]) -> int:
    pe.DotClear(0)
    for x, y in zip(xs, ys, strict=True):
        pe.DotAccumulate(0, x, y)
    return pe.DotRead(0)


def chain(multiply_add: Callable[[int, int, int], int], xs: list[int], ys: list[int]) -> int:
    total = 0
    for x, y in zip(xs, ys, strict=True):
        total = multiply_add(total, x, y)
    return total


def references(pe: Model, inputs: Inputs) -> dict[str, tuple[Reference, Reference]]:
    """For each output, the reference that follows the instructions, and one that does not."""
    ah, bh, a, b = inputs

    def hp(description: str, element: Callable[[int, int], int]) -> Reference:
        return Reference(description, list(map(element, ah, bh)))

    def sp(description: str, element: Callable[[int, int], int]) -> Reference:
        return Reference(description, list(map(element, a, b)))

    def ep(x: int) -> int:
        return pe.Fadde(x, 0)

    hp_sum = dot_unit(pe, list(map(pe.Fh2s, ah)), list(map(pe.Fh2s, bh)))
    exact_hp = pe.Finite(sum(half(x) * half(y) for x, y in zip(ah, bh, strict=True)))
    exact_sp = pe.Finite(sum(single(x) * single(y) for x, y in zip(a, b, strict=True)))
    dh = [pe.Fs2h(hp_sum), chain(pe.Fmach, ah, bh)]
    ds = [dot_unit(pe, a, b), chain(pe.Fmacs, a, b), pe.Fh2s(dh[0]), hp_sum]
    return {
        "xh": (
            sp("as rounded to hp", lambda x, _: pe.Fs2h(x)),
            sp("as with the low bits dropped", lambda x, _: pe.Fs2h(x & EP_BITS)),
        ),
        "xe": (
            sp("as rounded to ep", lambda x, _: ep(x)),
            sp("as with the low bits dropped", lambda x, _: x & EP_BITS),
        ),
        "fh": (
            hp("bh + kh*ah, rounded once", lambda x, y: pe.Fmach(y, KH, x)),
            hp("product rounded first", lambda x, y: pe.Faddh(y, pe.Fmulh(KH, x))),
        ),
        "gh": (
            hp("product rounded, then the sum", lambda x, y: pe.Faddh(y, pe.Fmulh(KH, x))),
            hp("rounded once", lambda x, y: pe.Fmach(y, KH, x)),
        ),
        "fs": (
            sp("bs + ks*as, rounded once", lambda x, y: pe.Fmacs(y, KS, x)),
            sp("product rounded first", lambda x, y: pe.Fadds(y, pe.Fmuls(KS, x))),
        ),
        "gs": (
            sp("product rounded, then the sum", lambda x, y: pe.Fadds(y, pe.Fmuls(KS, x))),
            sp("rounded once", lambda x, y: pe.Fmacs(y, KS, x)),
        ),
        "dh": (
            Reference("dot unit, then hp; hp FMA chain", dh),
            Reference("exact sum rounded to hp", [pe.ToHp(exact_hp)] * 2),
        ),
        "ds": (
            Reference("dot unit; sp FMA chain; hp sum; sp sum", ds),
            Reference(
                "all four rounded once from exact",
                [pe.ToSp(total) for total in (exact_sp, exact_sp, exact_hp, exact_hp)],
            ),
        ),
        "mf": (
            sp("factors cut to ep, product rounded to ep", pe.Fmule),
            sp("factors rounded to ep", lambda x, y: pe.Fmule(ep(x), ep(y))),
        ),
        "ps": (sp("as*bs rounded to sp", pe.Fmuls), sp("math fast's result", pe.Fmule)),
        "mfa": (
            sp("factors cut to ep, sum rounded to sp", lambda x, y: pe.Fmaces(y, KS, x)),
            sp("factors rounded to ep", lambda x, y: pe.Fmaces(y, ep(KS), ep(x))),
        ),
        "ea": (
            sp("as + bs rounded to ep", pe.Fadde),
            sp("terms cut to ep first", lambda x, y: pe.Fadde(x & EP_BITS, y & EP_BITS)),
        ),
        "ef": (
            sp("factors cut to ep, sum rounded to ep", lambda x, y: pe.Fmace(y, KS, x)),
            sp("sum rounded to sp", lambda x, y: pe.Fmaces(y, KS, x)),
        ),
        "em": (
            sp("xe*xe rounded to ep", lambda x, _: pe.Fmule(ep(x), ep(x))),
            sp("rounded to sp", lambda x, _: pe.Fmuls(ep(x), ep(x))),
        ),
    }


def device_outputs(inputs: Inputs) -> dict[str, list[Fraction]]:
    """What the kernel leaves in memory."""
    hp = list(zip(map(half, inputs.ah), map(half, inputs.bh), strict=True))
    sp = list(zip(map(single, inputs.a), map(single, inputs.b), strict=True))
    kh, ks = half(KH), single(KS)

    def cut(x: Fraction) -> Fraction:
        return rounded(x, EP, trunc)

    def running_sum(terms: list[Fraction], to: Format) -> Fraction:
        total = Fraction(0)
        for term in terms:
            total = rounded(total + term, to)
        return total

    hp_products, sp_products = [x * y for x, y in hp], [x * y for x, y in sp]
    hp_sum = running_sum(hp_products, ACCUMULATOR)
    sp_sum = running_sum([rounded(p, ACCUMULATOR) for p in sp_products], ACCUMULATOR)
    return {
        "xh": [rounded(x, HP) for x, _ in sp],
        "xe": [rounded(x, EP) for x, _ in sp],
        "fh": [rounded(y + kh * x, HP) for x, y in hp],
        "gh": [rounded(y + rounded(kh * x, HP), HP) for x, y in hp],
        "fs": [rounded(y + ks * x, SP) for x, y in sp],
        "gs": [rounded(y + rounded(ks * x, SP), SP) for x, y in sp],
        "dh": [rounded(hp_sum, HP), running_sum(hp_products, HP)],
        "ds": [sp_sum, running_sum(sp_products, SP), rounded(hp_sum, HP), hp_sum],
        "mf": [rounded(cut(x) * cut(y), EP) for x, y in sp],
        "ps": [rounded(x * y, SP) for x, y in sp],
        "mfa": [rounded(y + cut(ks) * cut(x), SP) for x, y in sp],
        "ea": [rounded(x + y, EP) for x, y in sp],
        "ef": [rounded(y + cut(ks) * cut(x), EP) for x, y in sp],
        "em": [rounded(rounded(x, EP) ** 2, EP) for x, _ in sp],
    }


def matches(name: str, reference: Reference, device: list[Fraction]) -> int:
    values = map(half if name in HALF_OUTPUTS else single, reference.patterns)
    return sum(ours == theirs for ours, theirs in zip(values, device, strict=True))


def main() -> int:
    parser = argparse.ArgumentParser(description="Print the match table of a PE kernel.")
    parser.add_argument("--elements", type=int, choices=range(1, 1001), default=62, metavar="N")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    inputs = random_inputs(options.elements, options.seed)
    device, table = device_outputs(inputs), references(Model(), inputs)

    line = "{:<6}{:<42}{:>9}  {:<34}{:>11}".format
    print(line("array", "model", "match", "a reference that uses", "would match"))
    all_match = True
    for name, (right, other) in table.items():
        total = len(device[name])
        hits, other_hits = matches(name, right, device[name]), matches(name, other, device[name])
        all_match &= hits == total
        scores = f"{hits}/{total}", f"{other_hits}/{total}"
        print(line(name, right.description, scores[0], other.description, scores[1]))
    print()
    print("dh:", *(float(half(pattern)) for pattern in table["dh"][0].patterns))
    print("ds:", *(f"{float(single(pattern)):.8g}" for pattern in table["ds"][0].patterns))
    return 0 if all_match else 1


if __name__ == "__main__":
    sys.exit(main())
