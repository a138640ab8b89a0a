"""Bounds an integer by going through the cases of the choices in it.

That finds, say, that `e - Max(e, least)` is never positive, which intervals alone cannot.
"""

from collections.abc import Callable

from specparse.verilog.elaborate import linear
from specparse.verilog.elaborate.facts import Facts
from specparse.verilog.elaborate.values import Atom, Choice, Int, Quotient

_MAX_SPLITS = 12
_MAX_CASES = 300


def tighten(facts: Facts, x: Int, first: Int, charge: Callable[[int], None]) -> Int:
    """The choices in `first` are gone through whether or not they seem to matter."""
    x = facts.sharpen(x)
    if not x.terms:
        return x
    search = _Search([atom for atom, _ in first.terms if isinstance(atom.origin, Choice)])
    search.visit(facts, x, frozenset())
    charge(search.cases * (1 + len(facts.known) // 8))
    return linear.within(x, *search.hull) if search.hull else x


class _Search:
    def __init__(self, first: list[Atom]) -> None:
        self._first = first
        self.hull: tuple[int, int] | None = None
        """The least and greatest values of the cases so far."""
        self.cases = 0

    def visit(self, facts: Facts, x: Int, split: frozenset[Atom]) -> None:
        x = _through_known_sums(facts, _through_quotients(facts, x))
        lo, hi = self.hull or (x.hi, x.lo)
        if self.hull and lo <= x.lo and x.hi <= hi:
            return
        self.cases += 1
        affordable = x.terms and self.cases < _MAX_CASES and len(split) < _MAX_SPLITS
        atom = None
        if affordable:
            atom = next((a for a in self._first if a not in split), None)
            atom = atom or _next_choice(facts, x, split)
        if atom is None or not isinstance(choice := atom.origin, Choice):
            self.hull = min(lo, x.lo), max(hi, x.hi)
            return
        for truth, value in ((True, choice.then), (False, choice.otherwise)):
            case = facts.assume(choice.condition, truth)
            if case and (case := case.equating(atom, value)):
                y = case.sharpen(linear.substituted(x, atom, value))
                if y.lo <= x.hi and x.lo <= y.hi:
                    self.visit(case, linear.within(y, x.lo, x.hi), split | {atom})


def _through_quotients(facts: Facts, x: Int) -> Int:
    """Sees that `e - 2 * (e DIVRM 2)` is 0 or 1, and that a midpoint halves a distance."""
    for atom, factor in x.terms:
        origin = atom.origin
        if isinstance(origin, Quotient) and (
            len(x.terms) == 1 or linear.overlap(x, origin.dividend)
        ):
            rest = linear.times(linear.substituted(x, atom, linear.ZERO), origin.divisor)
            many = facts.sharpen(linear.combine(rest, origin.dividend, factor))
            many = linear.combine(many, origin.remainder, -factor)
            x = linear.within(x, -(-many.lo // origin.divisor), many.hi // origin.divisor)
    return x


def _through_known_sums(facts: Facts, x: Int) -> Int:
    """Bounds `a + b + c` by what is known of `a + b`."""
    own = dict(x.terms)
    for key in facts.known if len(own) > 2 else ():
        if isinstance(key, tuple) and len(key) > 1 and all(atom in own for atom, _ in key):
            known, factor = linear.form(key), own[key[0][0]] // key[0][1]
            rest = facts.sharpen(linear.combine(x, known, -factor))
            both = linear.combine(rest, facts.sharpen(known), factor)
            x = linear.within(x, both.lo, both.hi)
    return x


def _next_choice(facts: Facts, x: Int, split: frozenset[Atom]) -> Atom | None:
    """The newest choice that is settled here, or that is related to something else in `x`."""
    own = {atom for atom, _ in x.terms}
    atoms = set(own)
    for key in facts.known if len(own) > 1 else ():
        if isinstance(key, tuple) and any(_draws_on(atom, own) for atom, _ in key):
            atoms.update(atom for atom, _ in key)
    choices = [(a, a.origin) for a in atoms - split if isinstance(a.origin, Choice)]
    choices.sort(key=lambda pair: -pair[0].serial)
    conditions = [choice.condition for _, choice in choices]
    for atom, choice in choices:
        if _draws_on(atom, own) or conditions.count(choice.condition) > 1:
            return atom
        if facts.decide(choice.condition) is not None:
            return atom
    return None


def _draws_on(atom: Atom, atoms: set[Atom], depth: int = 3) -> bool:
    """Whether a choice, or one nested in it, can be one of some atoms."""
    if not depth or not isinstance(choice := atom.origin, Choice) or choice.leaves:
        return False
    inner = (term[0] for term in choice.then.terms + choice.otherwise.terms)
    return any(other in atoms or _draws_on(other, atoms, depth - 1) for other in inner)
