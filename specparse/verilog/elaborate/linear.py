"""Linear forms: the arithmetic on integers that needs no hardware yet."""

from math import gcd

from specparse.verilog.elaborate.values import Atom, Int, Terms


def const(value: int) -> Int:
    return Int((), value, value, value)


ZERO = const(0)
ONE = const(1)


def extent(terms: Terms) -> tuple[int, int]:
    """The range of a sum of terms, on any path."""
    lo = hi = 0
    for atom, coefficient in terms:
        node = atom.node
        lo += coefficient * (node.lo if coefficient > 0 else node.hi)
        hi += coefficient * (node.hi if coefficient > 0 else node.lo)
    return lo, hi


def form(terms: Terms, offset: int = 0) -> Int:
    """A form that claims nothing about the path."""
    lo, hi = extent(terms)
    return Int(terms, offset, lo + offset, hi + offset)


def within(x: Int, lo: int | None, hi: int | None) -> Int:
    """`x`, which the caller knows to lie in a range."""
    lo = x.lo if lo is None or lo < x.lo else lo
    hi = x.hi if hi is None or hi > x.hi else hi
    if lo == x.lo and hi == x.hi:
        return x
    return Int(x.terms, x.offset, lo, hi) if lo < hi else const(min(lo, x.hi))


def plus(x: Int, amount: int) -> Int:
    return Int(x.terms, x.offset + amount, x.lo + amount, x.hi + amount) if amount else x


def times(x: Int, factor: int) -> Int:
    if factor in (0, 1):
        return x if factor else ZERO
    terms = tuple([(atom, coefficient * factor) for atom, coefficient in x.terms])
    lo, hi = (x.lo, x.hi) if factor > 0 else (x.hi, x.lo)
    return Int(terms, x.offset * factor, lo * factor, hi * factor)


def combine(a: Int, b: Int, factor: int = 1) -> Int:
    """`a + factor * b`."""
    if not b.terms or not factor:
        return plus(a, b.offset * factor)
    b = times(b, factor)
    if not a.terms:
        return plus(b, a.offset)
    coefficients = dict(a.terms)
    for atom, coefficient in b.terms:
        coefficients[atom] = coefficients.get(atom, 0) + coefficient
    terms = sorted([term for term in coefficients.items() if term[1]], key=_age)
    return within(form(tuple(terms), a.offset + b.offset), a.lo + b.lo, a.hi + b.hi)


def minus(a: Int, b: Int) -> Int:
    return combine(a, b, -1)


def _age(term: tuple[Atom, int]) -> int:
    return term[0].serial


def overlap(a: Int, b: Int) -> bool:
    return any(first is second for first, _ in a.terms for second, _ in b.terms)


def content(terms: Terms) -> int:
    """The greatest common divisor of the coefficients."""
    return abs(terms[0][1]) if len(terms) == 1 else gcd(*[factor for _, factor in terms])


def divided(terms: Terms, divisor: int) -> Terms:
    return terms if divisor == 1 else tuple([(atom, factor // divisor) for atom, factor in terms])


def normalised(terms: Terms) -> tuple[Terms, int]:
    """A key that all multiples of a sum share, and the factor that gives the sum back."""
    if len(terms) == 1:
        return terms[0][0].alone, terms[0][1]
    factor = content(terms) if terms[0][1] > 0 else -content(terms)
    return divided(terms, factor), factor


def substituted(x: Int, atom: Atom, value: Int) -> Int:
    """`x`, where `atom` is known to equal `value`."""
    rest = form(tuple([term for term in x.terms if term[0] is not atom]), x.offset)
    return combine(rest, value, dict(x.terms).get(atom, 0))


def exact_log2(value: int) -> int | None:
    return value.bit_length() - 1 if value > 0 and not value & value - 1 else None
