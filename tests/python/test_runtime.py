"""The runtime's own representations against plain ones."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from specparse.ir.build import MEANING
from specparse.ir.ops import Op
from specparse.values import aggregates, reals, wide
from specparse.values.errors import MAX_BITS, AslError

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
scales = st.sampled_from([1, 6, 1 << 700, 3**500])
ratios = st.builds(
    lambda top, bottom, scale: (top * scale, bottom * scale),
    st.integers(-50, 50),
    st.integers(1, 1 << 70),
    scales,
)


@pytest.mark.parametrize("two", [(2, 1), (4, 2)])
def test_a_power_has_one_limit_however_its_base_is_held(two):
    assert reals.real_pow(two, MAX_BITS - 1)[0].bit_length() == MAX_BITS
    with pytest.raises(AslError, match="limit"):
        reals.real_pow(two, MAX_BITS)


@pytest.mark.parametrize("op", [Op.REAL_ADD, Op.REAL_SUB, Op.REAL_MUL, Op.REAL_DIV])
@seeded
@given(ratios, ratios.filter(lambda ratio: ratio[0]))
def test_unreduced_pairs_give_exact_results(op, a, b):
    top, bottom = getattr(reals, op)(a, b)
    assert bottom > 0
    assert Fraction(top, bottom) == MEANING[op](Fraction(*a), Fraction(*b))


@seeded
@given(ratios, st.integers(-900, 900))
def test_scaling(a, power):
    assert Fraction(*reals.real_scale(a, power)) == Fraction(*a) * Fraction(2) ** power


def test_a_pair_does_not_grow_while_its_value_stays_small():
    value = (1, 1)
    for _ in range(2000):
        value = reals.real_div(reals.real_mul(value, (7, 3)), (7, 3))
    assert value[0] == value[1] < 1 << 700


@seeded
@given(st.sampled_from([40, 1024, 1025, 4096, 5000]), st.data())
def test_arrays_match_lists_and_keep_their_old_versions(length, data):
    places = st.integers(0, length - 1)
    array, plain = aggregates.filled(length, 0), [0] * length
    versions = []
    for value in range(1, 5):
        versions.append((array, plain.copy()))
        first, last = sorted([data.draw(places), data.draw(places)])
        array = aggregates.updated(array, [first], -value)
        aggregates.fill(array, first + 1, last, value)
        plain[first : last + 1] = [-value] + [value] * (last - first)
    for old, expected in [*versions, (array, plain), (aggregates.array_of(plain), plain)]:
        assert list(aggregates.elements(old)) == expected


@seeded
@given(st.integers(0, 1 << 200), st.integers(0, 250), st.integers(0, 1))
def test_single_bits(a, at, value):
    assert wide.bit(a, at) == a >> at & 1
    assert wide.with_bit(a, at, value) == a & ~(1 << at) | value << at
