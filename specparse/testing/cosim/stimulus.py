"""Chooses inputs: all if they are few, else corners and random ones that mostly do not fault."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from random import Random

from specparse.ir.types import BitsType, RealType, Type
from specparse.testing.cosim.oracle import Case, Oracle, total_width
from specparse.testing.cosim.packing import ranges_of, scalars
from specparse.testing.cosim.search import climb
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import mask
from specparse.verilog.netlist.patterns import Pattern

_FIELD_WIDTHS = (4, 8, 12, 16, 24, 32, 64)
_EXHAUSTIVE_FACTOR = 4
_ATTEMPTS_PER_CASE = 8
_FAULTING_SHARE = 0.25


def is_exhaustive(oracle: Oracle, count: int) -> bool:
    return total_width(oracle.interface.inputs) < (count * _EXHAUSTIVE_FACTOR).bit_length()


def choose_cases(
    oracle: Oracle,
    patterns: Sequence[Pattern],
    netlist: Callable[[], Netlist],
    count: int,
    seed: int,
) -> list[Case]:
    """About `count` random cases, after the corners and a case for each pattern.

    Once enough cases fault, further ones that do are dropped, and new inputs come more and more
    from small changes to those that did not. `netlist` is needed only if all the first cases fault.
    """
    if is_exhaustive(oracle, count):
        return [oracle.case(bits) for bits in range(1 << total_width(oracle.interface.inputs))]
    inputs = _Inputs(oracle, patterns, Random(f"{seed} {oracle.function.symbol}"))
    directed = chain(islice(inputs.corners(), count // 4), inputs.matches(count * 4))
    cases = {bits: oracle.case(bits) for bits in dict.fromkeys(directed)}
    if all(case.outputs is None for case in cases.values()):
        found = climb(netlist(), inputs.fresh(), lambda bits: inputs.changed([bits]))
        cases[found] = oracle.case(found)
    clean = [bits for bits, case in cases.items() if case.outputs is not None]
    wanted, faults_left, fresh_yield = len(cases) + count, count * _FAULTING_SHARE, 1.0
    for _ in range(count * _ATTEMPTS_PER_CASE):
        is_fresh = not clean or inputs.random.random() < 0.2 + 0.6 * fresh_yield
        bits = inputs.fresh() if is_fresh else inputs.changed(clean)
        if bits in cases:
            continue
        case = oracle.case(bits)
        if is_fresh:
            fresh_yield += ((case.outputs is not None) - fresh_yield) / 16
        if case.outputs is not None:
            clean.append(bits)
        elif (faults_left := faults_left - 1) < 0:
            continue
        cases[bits] = case
        if len(cases) == wanted:
            break
    return list(cases.values())


class _Inputs:
    """Makes the bits of all inputs at once."""

    def __init__(self, oracle: Oracle, patterns: Sequence[Pattern], random: Random) -> None:
        self.random = random
        self._patterns = patterns
        self._styles: tuple[Callable[[int], int], ...] = (
            random.getrandbits,
            random.getrandbits,
            self._runs,
            self._runs,
            self._fields_of,
            self._fields_of,
            lambda width: random.getrandbits(random.randint(0, width)),
            lambda width: random.getrandbits(random.randint(0, min(width, 6))),
            lambda width: ~random.getrandbits(random.randrange(width)),
            lambda width: (1 << random.randrange(width)) - random.getrandbits(1),
        )
        self._fields: list[tuple[int, int, Type]] = []
        low = 0
        for _, port in oracle.interface.inputs:
            for type, width, _ in scalars(port):
                if width:
                    self._fields.append((low, width, type))
                low += width

    def corners(self) -> Iterator[int]:
        """Every field at the same corner, then each at a corner among random others."""
        corners = [(low, width, _corners(type, width)) for low, width, type in self._fields]
        for choice in range(6):
            yield sum((c[choice % len(c)] & mask(width)) << low for low, width, c in corners)
        for choice in range(6):
            for low, width, values in corners:
                yield _with_field(self.fresh(), low, width, values[choice % len(values)])

    def matches(self, limit: int) -> Iterator[int]:
        for chosen, value in self.random.sample(self._patterns, min(limit, len(self._patterns))):
            yield self.fresh() & ~chosen | value

    def fresh(self) -> int:
        bits, previous = 0, 0
        for low, width, type in self._fields:
            is_close = isinstance(type, BitsType) and self.random.random() < 0.1
            previous = self._near(previous, width) if is_close else self._scalar(type, width)
            bits |= (previous & mask(width)) << low
        return self._matched(bits) if self.random.random() < 0.4 else bits

    def changed(self, clean: Sequence[int]) -> int:
        """A clean input with one bit flipped, or mixed with two others, or with new fields."""
        random = self.random
        bits, way = random.choice(clean[-8:] if random.random() < 0.7 else clean), random.random()
        if way < 0.2:
            low, width, _ = random.choice(self._fields)
            return bits ^ 1 << low + random.randrange(width)
        if way < 0.45 and len(clean) > 1:
            free = random.choice(clean) ^ random.choice(clean)
            return bits ^ free & random.getrandbits(free.bit_length())
        for _ in range(random.choice((1, 1, 2, 4))):
            low, width, type = random.choice(self._fields)
            part = random.choice(_FIELD_WIDTHS)
            if width > part and random.random() < 0.6:
                start = low + part * random.randrange(width // part)
                bits = _with_field(bits, start, part, self._word(part))
            else:
                bits = _with_field(bits, low, width, self._scalar(type, width))
        return self._matched(bits) if random.random() < 0.2 else bits

    def _matched(self, bits: int) -> int:
        for _ in range(self.random.randint(1, 3) if self._patterns else 0):
            chosen, value = self.random.choice(self._patterns)
            bits = bits & ~chosen | value
        return bits

    def _near(self, value: int, width: int) -> int:
        """Equal, opposite or almost so, as operands must be to tie or to cancel."""
        sign = self.random.getrandbits(1) << width - 1
        return value ^ sign ^ self.random.getrandbits(self.random.randrange(width))

    def _scalar(self, type: Type, width: int) -> int:
        random = self.random
        if isinstance(type, BitsType | RealType):
            return self._word(width)
        if random.random() < 0.1 / len(self._fields):
            return random.getrandbits(width)
        lo, hi = random.choice(ranges_of(type))
        return int(lo + self._word(width) % (hi - lo + 1) if width > 6 else random.randint(lo, hi))

    def _word(self, width: int) -> int:
        return self.random.choice(self._styles)(width) & mask(width)

    def _runs(self, width: int) -> int:
        """Long runs of equal bits, which make carries travel and roundings tie."""
        value = self.random.getrandbits(width) & -1 << self.random.randint(0, width)
        for _ in range(self.random.randrange(3)):
            value ^= mask(self.random.randint(0, width))
        return value

    def _fields_of(self, width: int) -> int:
        """One narrower word, alone or repeated, or several of the same size."""
        part = self.random.choice(_FIELD_WIDTHS)
        if part >= width:
            return self.random.getrandbits(width)
        if width % part or self.random.random() < 0.4:
            return self._word(part)
        if self.random.getrandbits(1):
            return self._word(part) * (mask(width) // mask(part))
        size = self.random.randint(1, part)
        return sum(self.random.getrandbits(size) << low for low in range(0, width, part))


def _corners(type: Type, width: int) -> list[int]:
    if isinstance(type, BitsType | RealType):
        return [0, -1, 1, 1 << width - 1, mask(width - 1), -2]
    lo, hi = min(lo for lo, _ in ranges_of(type)), max(hi for _, hi in ranges_of(type))
    return [lo, hi, hi + 1, lo - 1, min(max(0, lo), hi)]


def _with_field(bits: int, low: int, width: int, value: int) -> int:
    return bits & ~(mask(width) << low) | (value & mask(width)) << low
