"""Binary formats on top of MPFR, which does all the arithmetic and rounding."""

import math
from typing import NamedTuple

import gmpy2

from tests.systems.matrix_inputs import sparse


class Format(NamedTuple):
    """Every value of these formats is also a Python float."""

    exponent_bits: int
    fraction_bits: int

    @property
    def bias(self):
        return 2 ** (self.exponent_bits - 1) - 1

    @property
    def sign(self):
        return 1 << self.exponent_bits + self.fraction_bits

    @property
    def infinity(self):
        return self.sign - (1 << self.fraction_bits)

    def context(self, rounding=gmpy2.RoundToNearest):
        # MPFR's significands lie in [0.5, 1), and its emin is that of the least subnormal.
        return gmpy2.context(
            precision=self.fraction_bits + 1,
            emax=self.bias + 1,
            emin=2 - self.bias - self.fraction_bits,
            subnormalize=True,
            round=rounding,
        )

    def value(self, pattern):
        code = pattern % self.sign
        if code >= self.infinity:
            size = math.inf if code == self.infinity else math.nan
        else:
            binade = max(code >> self.fraction_bits, 1)
            significand = code - (binade - 1 << self.fraction_bits)
            size = math.ldexp(significand, binade - self.bias - self.fraction_bits)
        return gmpy2.mpfr(-size if pattern & self.sign else size)

    def pattern(self, x):
        """The pattern of a value that the format holds exactly."""
        x = float(x)
        if math.isnan(x):
            return self.infinity | 1 << self.fraction_bits - 1
        code = self.infinity if x else 0
        if x and math.isfinite(x):
            binade = max(math.frexp(x)[1] - 1 + self.bias, 1)
            significand = math.ldexp(abs(x), self.bias + self.fraction_bits - binade)
            assert significand.is_integer()
            code = (binade - 1 << self.fraction_bits) + int(significand)
        return code | (self.sign if math.copysign(1, x) < 0 else 0)

    def random(self, rng):
        """A pattern, most often near one, near either end of the range, or special."""
        top = 2**self.exponent_bits - 1
        near_one = self.bias + rng.randint(-12, 12)
        exponent = rng.choice((rng.randint(0, top), near_one, near_one, rng.randint(-2, 2) & top))
        fraction = sparse(rng, self.fraction_bits)
        return rng.choice((0, self.sign)) | exponent << self.fraction_bits | fraction

    def corners(self):
        normal = 1 << self.fraction_bits
        codes = (0, 1, normal, self.bias * normal, *(self.infinity + step for step in (-1, 0, 1)))
        return [sign | code for sign in (0, self.sign) for code in codes]

    def near(self, x, rng):
        """A pattern within a few places of a value, to provoke cancellation."""
        return (self.pattern(self.context().plus(x)) + rng.randint(-2, 2)) % (2 * self.sign)


HALF = Format(5, 10)
BFLOAT = Format(8, 7)
FLOAT19 = Format(8, 10)
SINGLE = Format(8, 23)
ACCUMULATOR = Format(10, 23)
