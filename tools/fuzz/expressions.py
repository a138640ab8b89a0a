"""Random expressions of a given type. Each is parenthesised, so that any can be an operand.

One factor of every product is bounded, so values grow slowly however often a loop repeats it.
"""

from tools.fuzz import literals
from tools.fuzz.asl_types import (
    BOOLEAN,
    INTEGER,
    REAL,
    STRING,
    Array,
    Bits,
    Bounded,
    Enumeration,
    Record,
    Register,
    Tuple,
    Type,
    holds,
)
from tools.fuzz.scope import Effects, Function, Scope, Variable

_COUNTS = (
    "BitCount",
    "LowestSetBit",
    "HighestSetBit",
    "CountLeadingZeroBits",
    "CountLeadingSignBits",
)
_LOGARITHMS = ("FloorLog2", "CeilLog2", "CeilPow2")
_SHIFTS = ("LSL", "LSR", "ASR", "ROR", "ROL")
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class Expressions:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.random = scope.random
        self.pick = scope.random.choice

    def of(self, type: Type, depth: int) -> str:
        scope = self.scope
        if depth <= 0 or scope.chance(0.15):
            stored = self.read(type, depth) if scope.chance(0.85) else None
            return stored or self._build(type, 0)
        if scope.chance(0.2) and (call := self.call(type, depth - 1)):
            return call
        if scope.chance(0.1):
            condition = self.of(BOOLEAN, depth - 1)
            return (
                f"(if {condition} then {self.of(type, depth - 1)} else {self.of(type, depth - 1)})"
            )
        if isinstance(type, Array | Record | Enumeration) and scope.chance(0.75):
            return self.of(type, 0)
        return self._build(type, depth)

    def readonly(self, type: Type, depth: int) -> str:
        with self.scope.block(effects=Effects.READONLY):
            return self.of(type, depth)

    def read(self, type: Type, depth: int) -> str | None:
        holders = [variable for variable in self.scope.visible() if holds(variable.type, type)]
        return self.path(self.recent(holders), type, depth) if holders else None

    def place(self, type: Type) -> str | None:
        """Something of this type that may be assigned to."""
        holders = [v for v in self.scope.assignable() if holds(v.type, type)]
        holders = [v for v in holders if v.type == type or not isinstance(v.type, Tuple)]
        return self.path(self.recent(holders), type, 2) if holders else None

    def recent(self, variables: list[Variable]) -> Variable:
        return self.pick(variables[-3:] if self.scope.chance(0.5) else variables)

    def path(self, variable: Variable, wanted: Type, depth: int) -> str:
        """A part of a variable that has the wanted type."""
        text, type = variable.name, variable.type
        while type != wanted:
            if isinstance(type, Array):
                text, type = f"{text}[[{self.index(type.length, depth - 1)}]]", type.element
            elif isinstance(type, Record | Register | Tuple):
                name, type = self.pick([f for f in type.fields if holds(f[1], wanted)])
                text = f"{text}.{name}"
        return text

    def index(self, length: int, depth: int) -> str:
        """In a long array only a few places are used, so that reads meet writes."""
        places = literals.busy_places(length)
        if depth < 0 or self.scope.chance(0.4):
            return str(self.pick(places))
        if length == len(places):
            return self.below(length, depth)
        return f"({self.below(len(places), depth)} * {places[1]})"

    def below(self, limit: int, depth: int) -> str:
        """An integer from 0 to `limit - 1`; if risky, now and then just outside that."""
        if self.scope.risky():
            return f"((({self.of(INTEGER, depth)} MOD {limit + 2}) - 1) as integer)"
        if self.scope.chance(0.25):
            return str(self.random.randrange(limit))
        return f"({self.of(INTEGER, depth)} MOD {limit})"

    def call(self, result: Type | None, depth: int) -> str | None:
        def gives(function: Function) -> bool:
            return function.result == result or (function.generic and isinstance(result, Bits))

        functions = [function for function in self.scope.affordable() if gives(function)]
        return self.call_of(self.pick(functions), result, depth) if functions else None

    def call_of(self, function: Function, result: Type | None, depth: int) -> str:
        self.scope.spend(function.cost)
        name, args = function.name, function.args
        if function.generic and isinstance(result, Bits):
            name += f"{{{result.width}}}"
            args = tuple(result if arg == Bits("N") else arg for arg in args)
        return f"{name}({', '.join(self.of(arg, depth) for arg in args)})"

    def some_bits(self) -> Bits:
        types = [*self.scope.types, *(variable.type for variable in self.scope.visible())]
        return self.pick([type for type in types if isinstance(type, Bits)])

    def sized_bits(self) -> int:
        return self.pick(
            [t.width for t in self.scope.types if isinstance(t, Bits) and isinstance(t.width, int)]
        )

    def _build(self, type: Type, depth: int) -> str:
        inner = depth - 1
        match type:
            case Record(name=name, fields=fields):
                shuffled = self.random.sample(fields, len(fields))
                values = ", ".join(f"{field} = {self.of(t, inner)}" for field, t in shuffled)
                return f"{name} {{{values}}}"
            case Array(name=name):
                return f"Make_{name}({self.random.randrange(9)})"
            case Tuple(items=items):
                return f"({', '.join(self.of(item, inner) for item in items)})"
            case Register(name=name, width=width):
                return f"({self.of(Bits(width), inner)} as {name})"
            case Bounded(low=low, high=high) if depth > 0:
                return f"(({self.below(high - low + 1, inner)} + {low}) as {type})"
            case Bits(width=width) if depth > 0:
                if isinstance(width, int) and self.scope.chance(0.5):
                    return self._resized(width, inner)
                return self._bits(type, inner)
        makers = {
            INTEGER: self._integer,
            BOOLEAN: self._boolean,
            REAL: self._real,
            STRING: self._string,
        }
        if depth > 0 and type in makers:
            return makers[type](inner)
        if type == INTEGER and self.scope.chance(0.6):
            return self._bounded_integer(-1)
        return literals.of(self.random, type)

    def _bounded_integer(self, depth: int) -> str:
        bounded = self.pick([type for type in self.scope.types if isinstance(type, Bounded)])
        return self.scope.one_of(
            lambda: f"{self.pick(('UInt', 'SInt'))}({self.of(self.some_bits(), depth)})",
            lambda: self.of(bounded, depth),
            lambda: literals.of(self.random, INTEGER),
        )

    def _positive(self, depth: int) -> str:
        if self.scope.chance(0.6):
            return str(self.pick((1, 2, 3, 4, 5, 7, 8, 10, 16, 255, 256)))
        return f"({self.below(self.pick((3, 9, 100)), depth)} + 1)"

    def _integer(self, depth: int) -> str:
        def a() -> str:
            return self.of(INTEGER, depth)

        def loose() -> str:
            return f"({a()} as integer)"  # ASLRef is slow to multiply wide constraints.

        factor = self.pick((2, 3, 4, 6))
        return self.scope.one_of(
            lambda: f"({a()} {self.pick('+-')} {a()})",
            lambda: f"({a()} + {a()} + {a()})",
            lambda: f"({loose()} * {self._bounded_integer(depth)})",
            lambda: f"({loose()} {self.pick(('DIVRM', 'MOD'))} {self._positive(depth)})",
            lambda: f"(({loose()} * {1 if self.scope.risky() else factor}) DIV {factor})",
            lambda: (
                f"({loose()} {self.pick(('<<', '>>'))} {self.below(self.pick((4, 12, 40)), depth)})"
            ),
            lambda: f"({self.pick(('2', '2', '3', '(-2)'))} ^ {self.below(9, depth)})",
            lambda: f"{self.pick(('-', 'Abs'))}({a()})".join("()"),
            lambda: f"{self.pick(('Min', 'Max'))}({a()}, {a()})",
            lambda: f"{self.pick(_COUNTS)}({self.of(self.some_bits(), depth)})",
            lambda: (
                f"{self.pick(('RoundDown', 'RoundUp', 'RoundTowardsZero'))}({self.of(REAL, depth)})"
            ),
            lambda: f"{self.pick(_LOGARITHMS)}(Abs({a()}) + {int(not self.scope.risky())})",
            lambda: f"ILog2({self._divisor(depth)})",
            lambda: self._bounded_integer(depth),
            lambda: self._bounded_integer(depth),
        )

    def _divisor(self, depth: int) -> str:
        return self.scope.one_of(
            lambda: self.pick(("2.0", "4.0", "0.5", "3.0", "10.0", "(-8.0)", "0.75")),
            lambda: f"Real({self._positive(depth)})",
            lambda: f"(2.0 ^ ({self.below(12, depth)} - 6))",
        )

    def _real(self, depth: int) -> str:
        def a() -> str:
            return self.of(REAL, depth)

        return self.scope.one_of(
            lambda: f"({a()} {self.pick('+-')} {a()})",
            lambda: f"({a()} {self.pick('*/')} {self._divisor(depth)})",
            lambda: f"({self._bounded_integer(depth)} * {a()})",
            lambda: f"Real({self.of(INTEGER, depth)})",
            lambda: f"(Real({self._bounded_integer(depth)}) / {self._divisor(depth)})",
            lambda: f"({self._divisor(depth)} ^ {self.pick((-2, -1, 0, 2, 3))})",
            lambda: f"{self.pick(('-', 'Abs'))}({a()})".join("()"),
            lambda: f"{self.pick(('Min', 'Max'))}({a()}, {a()})",
        )

    def _boolean(self, depth: int) -> str:
        def both(type: Type, *operators: str) -> str:
            return f"({self.of(type, depth)} {self.pick(operators)} {self.of(type, depth)})"

        subject = self.scrutinee()
        pattern_set = f"{self.pick(('', '!'))}{{{literals.patterns(self.random, subject)}}}"
        return self.scope.one_of(
            lambda: both(INTEGER, *_COMPARISONS),
            lambda: both(self.pick((INTEGER, REAL)), *_COMPARISONS),
            lambda: both(subject, "==", "!="),
            lambda: both(BOOLEAN, "&&", "||", "&&", "||", "==>", "<=>", "!="),
            lambda: f"(!{self.of(BOOLEAN, depth)})",
            lambda: f"({self.of(subject, depth)} IN {pattern_set})",
            lambda: f"{self.pick(('IsZero', 'IsOnes'))}({self.of(self.some_bits(), depth)})",
            lambda: f"{self.pick(('IsEven', 'IsOdd', 'IsPow2'))}({self.of(INTEGER, depth)})",
        )

    def scrutinee(self) -> Type:
        """A type whose values patterns can match."""
        simple = Bounded | Bits | Enumeration
        return self.pick([type for type in self.scope.types if isinstance(type, simple)])

    def _string(self, depth: int) -> str:
        other = self.pick((STRING, INTEGER, BOOLEAN, REAL, self.scrutinee()))
        with self.scope.block():  # A stored string is used once, so that its length cannot double.
            head = self.of(STRING, depth)
            self.scope.variables = [v for v in self.scope.variables if not holds(v.type, STRING)]
            tail = literals.of(self.random, STRING) if other == STRING else self.of(other, depth)
        return f"({head} ++ {tail})"

    def _bits(self, type: Bits, depth: int) -> str:
        def a() -> str:
            return self.of(type, depth)

        counts = type.width + 3 if isinstance(type.width, int) else 9
        return self.scope.one_of(
            lambda: f"({a()} {self.pick(('AND', 'OR', 'XOR'))} {a()})",
            lambda: f"({a()} {self.pick('+-')} {self.of(self.pick((type, INTEGER)), depth)})",
            lambda: f"(NOT {a()})",
            lambda: f"{self.pick(_SHIFTS)}({a()}, {self.below(counts, depth)})",
            lambda: f"({self.of(INTEGER, depth)})[{self.pick((0, 0, 1, 5))} +: {type.width}]",
        )

    def _resized(self, width: int, depth: int) -> str:
        other = self.sized_bits()
        value = self.of(Bits(other), depth)
        if other < width:
            return self.scope.one_of(
                lambda: f"{self.pick(('Zero', 'Sign'))}Extend{{{width}}}({value})",
                lambda: f"({value} :: {self.of(Bits(width - other), depth)})",
                lambda: f"({self.of(Bits(width - other), depth)} :: {value})",
                lambda: None if width % other else f"Replicate{{{width}}}({value})",
            )
        return f"{value}[{self.slices(other, width, depth)}]"

    def slices(self, whole: int, width: int, depth: int) -> str:
        """Slices that do not overlap, and select `width` of `whole` bits."""
        low = self.random.randint(0, whole - width)
        split = self.random.randint(0, width - 1)
        with self.scope.block(effects=Effects.READONLY):
            return self.scope.one_of(
                lambda: f"{low + width - 1}:{low}",
                lambda: f"{self.below(whole - width + 1, depth)} +: {width}",
                lambda: (
                    f"{low} +: {split}, {whole - 1}:{whole - (width - split)}" if split else None
                ),
                lambda: self.below(whole, depth) if width == 1 else None,
            )
