"""Whole random programs. A seed always gives the same text."""

from random import Random

from tools.fuzz import idioms, literals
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
)
from tools.fuzz.expressions import Expressions
from tools.fuzz.scope import Effects, Function, Scope, Variable
from tools.fuzz.statements import Lines, Statements, indent, show

TOP = "Top"
"""The function of a hardware program that becomes a module."""

_QUALIFIER = {Effects.PURE: "pure ", Effects.READONLY: "readonly ", Effects.ANY: ""}


def software(seed: int) -> str:
    """A program whose `main` prints much of what it computes."""
    writer = _Writer(Random(seed), hardware=False)
    writer.declare_everything(functions=writer.random.randint(3, 7))
    writer.main()
    return writer.text()


def hardware(seed: int) -> str:
    """A program whose function `Top` has bounded ports and state."""
    writer = _Writer(Random(seed), hardware=True)
    writer.declare_everything(functions=writer.random.randint(0, 3))
    writer.top()
    return writer.text()


class _Writer:
    def __init__(self, random: Random, hardware: bool) -> None:
        risk = random.choice((0.0, 0.02, 0.1) if hardware else (0.0, 0.0, 0.003, 0.02))
        self.scope = Scope(random, hardware, risk, taken={"N", "main", TOP})
        self.random = random
        self.pick = random.choice
        self.make = Expressions(self.scope)
        self.lines: Lines = []
        self.storable: list[Type] = []

    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def declare_everything(self, functions: int) -> None:
        self._scalar_types()
        self._aggregate_types()
        self._globals()
        for _ in range(functions):
            kinds = (self._function,) * 5 + (self._accessor, self._recursive, self._decoder)
            self.pick(kinds)()

    def _scalar_types(self) -> None:
        scope, random = self.scope, self.random
        widths = (1, 2, 3, 4, 5, 8, 8, 12, 16) + ((32,) if scope.hardware else (32, 64, 70, 1100))
        ranges = ((0, 3), (0, 7), (1, 10), (-4, 3), (-5, 20), (0, 255), (-9, -2), (5, 5))
        labels = tuple(scope.new_name("Label") for _ in range(random.randint(1, 5)))
        enumeration = Enumeration(scope.new_name("Kind"), labels)
        low, mixed, top = (scope.new_name("part") for _ in range(3))
        fields = ((low, Bits(3)), (mixed, Bits(4)), (top, Bits(1)))
        register = Register(scope.new_name("Flags"), 8, fields)
        self.lines += [
            f"type {enumeration} of enumeration {{{', '.join(labels)}}};",
            f"type {register} of bits(8) {{[2:0] {low}, [1, 6:4] {mixed}, [7] {top}}};",
        ]
        self.storable += [BOOLEAN, enumeration, register, *map(Bits, random.sample(widths, 3))]
        self.storable += [Bounded(*bounds) for bounds in random.sample(ranges, 2)]
        if not scope.hardware:
            self.storable += [INTEGER, INTEGER, INTEGER, REAL, STRING]
        scope.types = [*self.storable, INTEGER, REAL]

    def _aggregate_types(self) -> None:
        """Each may hold the one before, and they are used often, so that aliases arise."""
        scope = self.scope
        inner: list[Type] = []
        for _ in range(self.random.randint(1, 2 if scope.hardware else 3)):
            if scope.chance(0.5):
                inner = [self._record("record", inner)]
            else:
                inner = [self._array(self.pick(inner or self.storable))]
            self.storable += inner * (1 if scope.hardware else 3)
            scope.types += inner * (1 if scope.hardware else 3)
        scope.types.append(Tuple((self.pick(self.storable), self.pick(self.storable))))
        if not scope.hardware or scope.chance(0.25):
            scope.exceptions = [self._record("exception", held) for held in (inner, [])]

    def _record(self, keyword: str, held: list[Type]) -> Record:
        scalars = [type for type in self.storable if not isinstance(type, Array | Record)]
        types = held + self.random.sample(scalars, self.random.randint(1, 2))
        name = self.scope.new_name(keyword.title())
        with self.scope.block():
            record = Record(name, tuple((self.scope.new_name("f"), type) for type in types))
        fields = ", ".join(f"{field}: {type}" for field, type in record.fields)
        self.lines.append(f"type {name} of {keyword} {{{fields}}};")
        return record

    def _array(self, element: Type) -> Array:
        scope = self.scope
        nested = any(isinstance(type, Array) and type.length > 8 for type in self.storable)
        lengths = (
            (1, 2, 3, 4) if scope.hardware else (2, 3, 70) if nested else (2, 4, 70, 1027, 1999)
        )
        array = Array(scope.new_name("Row"), self.pick(lengths), element)
        with scope.block(effects=Effects.PURE):
            seed = scope.declare(INTEGER, False, "seed")
            value = self.make.of(element, 1)
            made = scope.new_name("made")
        place = self.pick(literals.busy_places(array.length))
        self.lines.append(f"type {array} of array [[{array.length}]] of {element};")
        body = [f"var {made}: {array};", f"{made}[[{place}]] = {value};", f"return {made};"]
        scope.taken |= {seed, made}
        self._subprogram(f"pure func Make_{array}({seed}: integer) => {array}", body)
        return array

    def _globals(self) -> None:
        scope = self.scope
        for _ in range(self.random.randint(0, 2) if scope.hardware else self.random.randint(3, 6)):
            type = self.pick(self.storable)
            keyword = self.pick(("var",) * 5 + ("let", "constant"))
            if keyword == "constant" and isinstance(type, Array | Record):
                keyword = "let"  # ASLRef has no aggregate constants.
            with scope.block(effects=Effects.PURE):
                risk, scope.risk = scope.risk, 0.0
                value = (
                    f" = {self.make.of(type, 1)}" if keyword != "var" or scope.chance(0.6) else ""
                )
                scope.risk = risk
            name = scope.new_name("G")
            effects = Effects.PURE if keyword == "constant" else Effects.READONLY
            scope.variables.append(Variable(name, type, keyword == "var", effects))
            self.lines.append(f"{keyword} {name}: {type}{value};")

    def _subprogram(self, header: str, body: Lines) -> None:
        self.lines += ["", header, "begin", *indent(body), "end;"]

    def _arguments(self, types: tuple[Type, ...]) -> str:
        return ", ".join(f"{self.scope.declare(type, False, 'a')}: {type}" for type in types)

    def _body(self, result: Type | None, length: int) -> Lines:
        statements = Statements(self.scope, result)
        lines = statements.sequence(length, 2)
        return [*lines, statements.returning()]

    def _function(self) -> None:
        scope = self.scope
        effects = self.pick((Effects.PURE, Effects.READONLY, Effects.ANY, Effects.ANY, Effects.ANY))
        generic = scope.chance(0.15)
        result: Type = Bits("N") if generic else self.pick(scope.types)
        args = tuple(self.pick(scope.types) for _ in range(self.random.randint(0, 2)))
        if generic or scope.chance(0.6):
            args = (result, *args)
        returned = None if not generic and effects == Effects.ANY and scope.chance(0.2) else result
        name = scope.new_name("F")
        scope.cost = 1
        with scope.block(effects=effects):
            header = f"{_QUALIFIER[effects]}func {name}{'{N}' * generic}({self._arguments(args)})"
            body = self._body(returned, self.random.randint(0, 5))
        self._subprogram(header + (f" => {returned}" if returned else ""), body)
        scope.functions.append(Function(name, args, returned, effects, scope.cost, generic))

    def _accessor(self) -> None:
        scope = self.scope
        type, name = self.pick(self.storable), scope.new_name("Access")
        store = f"Store_{name}"
        args = (INTEGER,) * self.random.randint(0, 1)
        scope.variables.append(Variable(store, type, True, Effects.READONLY))
        scope.cost = 2
        with scope.block():
            arguments = self._arguments(args)
            with scope.block():
                getter = [*Statements(scope, type).sequence(1, 0), f"return {store};"]
            value = scope.declare(type, False, "given")
            setter = [f"{store} = {value};", *Statements(scope, None).sequence(1, 0)]
        self.lines += ["", f"var {store}: {type};"]
        body = ["getter", *indent(getter), "end;", "setter", *indent(setter), "end;"]
        self._subprogram(f"accessor {name}({arguments}) <=> {value}: {type}", body)
        scope.functions.append(Function(name, args, type, Effects.ANY, scope.cost, accessor=True))

    def _recursive(self) -> None:
        scope = self.scope
        type, name = self.pick(scope.types), scope.new_name("Recur")
        args = (Bounded(0, 3), type)
        scope.cost = 1
        with scope.block(repeats=4):
            arguments = self._arguments(args)
            left, carried = (variable.name for variable in scope.variables[-2:])
            body = [f"if {left} == 0 then return {carried}; end;"]
            body += Statements(scope, type).sequence(1, 0)
            call = f"{name}(({left} - 1) as {args[0]}, {self.make.of(type, 2)})"
            body += [f"let {scope.declare(type, False)}: {type} = {call};", *self._body(type, 1)]
        limit = self.random.randint(1, 3) if scope.risky() else 4
        self._subprogram(f"func {name}({arguments}) => {type} recurselimit {limit}", body)
        scope.functions.append(Function(name, args, type, Effects.ANY, scope.cost))

    def _decoder(self) -> None:
        scope = self.scope
        name, width = scope.new_name("Decode"), self.make.sized_bits()
        with scope.block():
            word = scope.declare(Bits(width), False, "word")
            key = scope.declare(Bounded(0, 7), False, "key")
        tests = [idioms.decode_test(self.make, word, width) for _ in range(self.pick((4, 12, 30)))]
        if scope.chance(0.3):
            tests = [f"{word} == {literals.of(self.random, Bits(width))}" for _ in tests]
        if scope.chance(0.5):
            tests = [f"{key} == {self.random.randrange(9)} && {test}" for test in tests]
        body = [f"if {test} then return {number}; end;" for number, test in enumerate(tests)]
        self._subprogram(
            f"pure func {name}({word}: bits({width}), {key}: {Bounded(0, 7)}) => integer",
            [*body, "return -1;"],
        )
        scope.functions.append(
            Function(name, (Bits(width), Bounded(0, 7)), INTEGER, Effects.PURE, 5)
        )

    def main(self) -> None:
        scope = self.scope
        statements = Statements(scope, INTEGER, may_return=False)
        exceptions, scope.exceptions = scope.exceptions, []
        functions, scope.functions = scope.functions, []
        body = statements.sequence(3, 0)  # Outside `try`, nothing may throw.
        scope.exceptions, scope.functions = exceptions, functions
        for _ in range(5):
            scope.cost = 0
            body += statements.guarded(1, catch_all=True) or []
        body += [show(variable) for variable in scope.variables]
        self._subprogram("func main() => integer", [*body, f"return {self.random.randrange(4)};"])

    def top(self) -> None:
        scope = self.scope
        scope.cost = 0
        args = tuple(self.pick(self.storable) for _ in range(self.random.randint(1, 3)))
        arguments = self._arguments((self.make.some_bits(), *args))
        first_local = len(scope.variables)
        result = Tuple((self.pick(self.storable), Bits(24)))
        body = Statements(scope, result).sequence(self.random.randint(0, 4), 2)
        if scope.chance(0.7):
            body += idioms.some(self.make) or []
        observed = filter(None, map(_as_integer, scope.variables[first_local:]))
        checksum = " + ".join([self.make.of(INTEGER, 3), *observed])
        body.append(f"return ({self.make.of(result.items[0], 3)}, ({checksum})[23:0]);")
        self._subprogram(f"func {TOP}({arguments}) => {result}", body)


def _as_integer(variable: Variable) -> str | None:
    if isinstance(variable.type, Bits):
        return f"UInt({variable.name})"
    forms: dict[Type, str] = {
        INTEGER: "{}",
        REAL: "RoundDown({} * 4096.0)",
        BOOLEAN: "(if {} then 1000 else 0)",
    }
    return forms.get(variable.type, "").format(variable.name)
