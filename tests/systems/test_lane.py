"""The lane against MPFR, from the elements themselves and not from their sums."""

import itertools
import random

import gmpy2
import pytest

from tests.systems.backends import FAULT, MODULES, assert_results, execute
from tests.systems.floats import HALF, SINGLE
from tests.systems.matrix_inputs import sparse

LANES = {
    "logos_lane_u2": 0,
    "logos_lane_u16": 0,
    "logos_lane_value_p_u16_w1": 10,
    "logos_lane_value_p_u16_w2": 10,
    "logos_lane_slim_p_u2_w1": 10,
    "logos_lane_slim_p_u2_w2": 10,
}
LATENCIES = {"logos_round88": 0, "logos_round88_p": 5, "logos_fadd": 0, **LANES}
BITS_24 = gmpy2.context(precision=24)


def flushed(x):
    """A value with 24 significant bits, forced into the range of binary32's normal numbers."""
    if abs(x) < 2**-126:
        return gmpy2.copy_sign(gmpy2.zero(), x)
    return gmpy2.copy_sign(gmpy2.inf(), x) if abs(x) >= 2**128 else x


def lane_round(x):
    return SINGLE.pattern(flushed(gmpy2.mpfr(x, 24)))


def lane_add(a, b):
    return SINGLE.pattern(flushed(BITS_24.add(flushed(SINGLE.value(a)), flushed(SINGLE.value(b)))))


def extreme_or_any(rng, least, most, count):
    if rng.random() < 0.3:
        return [rng.choice((least, most))] * count
    return [rng.randint(least, most) for _ in range(count)]


def random_unit(rng, z, two):
    """A unit's input fields, and its D and S."""
    weights = extreme_or_any(rng, max(0, z - 128), min(255, z + 128), 16)
    xs = extreme_or_any(rng, *((-32768, 32767) if two else (-127, 127)), 16)
    high, low = [(x >> 8 * two) + 128 for x in xs], [x % 256 for x in xs]
    fields = {
        "p_hi": sum(map(int.__mul__, weights, high)),
        "s_hi": sum(high),
        "p_lo": sum(map(int.__mul__, weights, low)) if two else rng.getrandbits(24),
        "s_lo": sum(low) if two else rng.getrandbits(12),
        "q": sum(weights),
    }
    return fields, sum((w - z) * x for w, x in zip(weights, xs, strict=True)), sum(xs)


def packed(fields, width):
    return sum(field % 2**width << unit * width for unit, field in enumerate(fields))


def random_block(rng, name):
    """A valid call of a lane module, and its result."""
    parameters, slim = MODULES[name]["parameters"], "slim" in name
    count, accumulates = parameters["UNITS"], "WORDS" not in parameters
    two, z = rng.randrange(parameters.get("WORDS", 2)), 1 << rng.randrange(9) >> 1
    fields, ds, ss = zip(*(random_unit(rng, z, two) for _ in range(count)), strict=True)
    a, b = (rng.choice((0, HALF.sign)) | HALF.random(rng) % HALF.infinity for _ in "ab")
    m, e = rng.randrange(256), rng.choice((-2024, 2042, *rng.sample(range(-180, 120), 8)))
    call = {"z": z, "a": a, "m": m, "e": e % 2**12, "two": two}
    for port in fields[0]:
        call[port] = packed([unit[port] for unit in fields], 24 if port[0] == "p" else 12)

    cs, ns = [1] * count, [0] * count
    if not slim:
        cs, ns = (extreme_or_any(rng, -128, 127, count) for _ in "cn")
        width = 16 if accumulates else 8
        call |= {"b": b, "c": packed(cs, width), "n": packed(ns, width)}
    terms = gmpy2.mpq(HALF.value(a)) * sum(map(int.__mul__, cs, ds))
    terms += gmpy2.mpq(HALF.value(b)) * sum(map(int.__mul__, ns, ss))
    result = lane_round(m * gmpy2.mpq(2) ** e * terms)
    if accumulates:
        call["acc"] = rng.choice((SINGLE.random(rng), SINGLE.near(-SINGLE.value(result), rng)))
        result = lane_add(call["acc"], result)
    return call, result


@pytest.mark.parametrize("name", ["logos_round88", "logos_round88_p"])
def test_rounding(backend, name):
    rng = random.Random(name)
    operands = [(v, least) for v in (0, 1, -1, -(2**87), 2**87 - 1) for least in (-2048, -99, 2047)]
    for _ in range(3000):
        v = rng.choice((1, -1)) * sparse(rng, rng.randint(1, 87))
        leading = rng.choice((-127, -126, 127, 128, rng.randint(-140, 140), rng.randint(-999, 999)))
        operands.append((v, leading + 1 - v.bit_length()))
    calls = [{"v": v % 2**88, "least": least % 2**12} for v, least in operands]
    expected = [lane_round(v * gmpy2.mpq(2) ** least) for v, least in operands]
    assert_results(backend, name, calls, expected)


def test_addition(backend):
    rng = random.Random(1)
    operands = list(itertools.product(SINGLE.corners(), repeat=2))
    for a in (SINGLE.random(rng) for _ in range(1500)):
        operands += [(a, SINGLE.random(rng)), (a, SINGLE.near(-SINGLE.value(a), rng))]
    calls = [{"a": a, "b": b} for a, b in operands]
    assert_results(backend, "logos_fadd", calls, [lane_add(a, b) for a, b in operands])


@pytest.mark.parametrize("name", LANES)
def test_blocks(backend, name):
    rng = random.Random(name)
    assert_results(backend, name, *zip(*(random_block(rng, name) for _ in range(400)), strict=True))


def test_invalid_blocks_fault(backend):
    valid, result = random_block(random.Random(1), "logos_lane_u2")
    changes = [{"z": 3}, {"a": 0x7C00}, {"b": 0xFE00}, {"c": 128}, {"n": 0xFF7F << 16}]
    changes += [{"e": 2043}, {"e": -2025 % 2**12}]
    changes += [{"two": 1, "p_hi": 2**48 - 1}, {"two": 1, "s_hi": 2**24 - 1, "s_lo": 2**24 - 1}]
    calls = [valid, *(valid | change for change in changes)]
    assert_results(backend, "logos_lane_u2", calls, [result] + [FAULT] * len(changes))


def test_a_lane_built_for_one_word_faults_on_two(verilog):
    name = "logos_lane_slim_p_u2_w1"
    valid, result = random_block(random.Random(1), name)
    assert_results(verilog, name, [valid, valid | {"two": 1}, valid], [result, FAULT, result])


@pytest.mark.parametrize("name", LATENCIES)
def test_latency_and_outputs(verilog, name):
    assert verilog.modules[name]["latency"] == LATENCIES[name]
    assert verilog.ports(name, "output") == {"result": 32, "fault": 1}


@pytest.mark.parametrize("name", LANES)
def test_wrapper_selects_the_variant(verilog, name):
    module = MODULES[name]
    overrides = ", ".join(f".{key}({value})" for key, value in module["parameters"].items())
    top = verilog.folder / "top.v"
    top.write_text(f"module top; {module['wrapper']} #({overrides}) lane(); endmodule\n")
    elaborated = execute("iverilog", "-g2005", "-y", verilog.library, "-o", "/dev/stdout", top)
    assert [lane for lane in LANES if f'"{lane}"' in elaborated] == [name]
