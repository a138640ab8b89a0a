"""Polynomials with rational coefficients: the normal form in which widths are compared.

Each operation gives `None` where the result is no polynomial, or is too large to be of use.
"""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from fractions import Fraction

    from specparse.semantics.symbolic.terms import Variable

Monomial: TypeAlias = "tuple[Variable, ...]"
"""Factors in order of name, each repeated as often as its power."""
Polynomial: TypeAlias = "dict[Monomial, int | Fraction]"
"""No coefficient is zero."""

_MAX_PRODUCTS = 4096
_MAX_DEGREE = 64
_MAX_COEFFICIENT_BITS = 2**20


def constant(value: int) -> Polynomial:
    return {(): value} if value else {}


def as_number(polynomial: Polynomial) -> int | None:
    if not polynomial:
        return 0
    value = polynomial.get(())
    if value is None or len(polynomial) > 1 or value.denominator != 1:
        return None
    return value.numerator


def add(left: Polynomial, right: Polynomial) -> Polynomial:
    total = dict(left)
    for monomial, coefficient in right.items():
        total[monomial] = total.get(monomial, 0) + coefficient
        if not total[monomial]:
            del total[monomial]
    return total


def negate(polynomial: Polynomial) -> Polynomial:
    return {monomial: -coefficient for monomial, coefficient in polynomial.items()}


def subtract(left: Polynomial, right: Polynomial) -> Polynomial:
    return add(left, negate(right))


def multiply(left: Polynomial, right: Polynomial) -> Polynomial | None:
    if len(left) * len(right) > _MAX_PRODUCTS:
        return None
    product: Polynomial = {}
    for first, a in left.items():
        for second, b in right.items():
            size = a.numerator.bit_length() + b.numerator.bit_length()
            if len(first) + len(second) > _MAX_DEGREE or size > _MAX_COEFFICIENT_BITS:
                return None
            monomial = tuple(sorted(first + second, key=lambda factor: factor.name))
            product[monomial] = product.get(monomial, 0) + a * b
    return {monomial: coefficient for monomial, coefficient in product.items() if coefficient}


def divide(dividend: Polynomial, divisor: Polynomial) -> Polynomial | None:
    """Divides by a single term whose variables all cancel."""
    if len(divisor) != 1:
        return None
    ((factors, scale),) = divisor.items()
    removed = Counter(factors)
    quotient: Polynomial = {}
    for monomial, coefficient in dividend.items():
        powers = Counter(monomial)
        if not removed <= powers:
            return None
        quotient[tuple((powers - removed).elements())] = _ratio(coefficient, scale)
    return quotient


def _ratio(a: int | Fraction, b: int | Fraction) -> int | Fraction:
    if a % b == 0:
        return a // b
    from fractions import Fraction

    return Fraction(a, b)
