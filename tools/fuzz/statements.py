"""Random statements, as lines of text."""

from collections.abc import Iterator

from tools.fuzz import idioms, literals
from tools.fuzz.asl_types import BOOLEAN, INTEGER, Array, Bits, Record, Register, Tuple, Type
from tools.fuzz.expressions import Expressions
from tools.fuzz.scope import Effects, Scope, Variable

Lines = list[str]


def indent(lines: Lines) -> Lines:
    return [f"    {line}" for line in lines]


def parts(text: str, type: Type) -> Iterator[str]:
    """Every printable part of a value."""
    match type:
        case Array(length=length, element=element):
            for place in literals.busy_places(length):
                yield from parts(f"{text}[[{place}]]", element)
        case Record(fields=fields) | Tuple(fields=fields):
            for name, field in fields:
                yield from parts(f"{text}.{name}", field)
        case _:
            yield text


def show(variable: Variable) -> str:
    return "println " + ', " ", '.join(parts(variable.name, variable.type)) + ";"


class Statements:
    """Writes the body of one subprogram, which returns `result`."""

    def __init__(self, scope: Scope, result: Type | None, may_return: bool = True) -> None:
        self.scope = scope
        self.result = result
        self.may_return = may_return
        self.random = scope.random
        self.pick = scope.random.choice
        self.make = Expressions(scope)

    def sequence(self, count: int, depth: int) -> Lines:
        return [line for _ in range(count) for line in self._statement(depth)]

    def returning(self) -> str:
        return f"return {self.make.of(self.result, 2)};" if self.result else "return;"

    def _block(self, depth: int, repeats: int = 1, may_leave: bool = True) -> Lines:
        with self.scope.block(repeats):
            outer = len(self.scope.variables)
            lines = self.sequence(self.random.randint(1, 3), depth - 1)
            if not self.scope.hardware and self.scope.effects == Effects.ANY:
                lines += map(show, self.scope.variables[outer:])
            if may_leave and self.scope.chance(0.25):
                lines += self._leave()
        return indent(lines)

    def _leave(self) -> Lines:
        scope = self.scope
        if scope.exceptions and scope.effects == Effects.ANY and scope.chance(0.4):
            return [f"throw {self.make.of(self.pick(scope.exceptions), 1)};"]
        if scope.risky():
            return ["unreachable;"]
        return [self.returning()] if self.may_return else []

    def _statement(self, depth: int) -> Lines:
        scope = self.scope
        scope.spend(1)
        if depth > 0 and scope.chance(0.35):
            return scope.one_of(
                lambda: self._if(depth),
                lambda: self._if(depth),
                lambda: self._case(depth),
                lambda: self._for(depth),
                lambda: self._counted_loop(depth),
                lambda: self.guarded(depth),
                lambda: idioms.some(self.make),
                lambda: idioms.some(self.make),
            )
        return scope.one_of(
            self._declare, self._declare, self._assign, self._assign, self._assign, self._update,
            self._assign_slice, self._unpack, self._call, self._set, self._print, self._assert,
        )  # fmt: skip

    def _some_type(self) -> Type:
        stored = [variable.type for variable in self.scope.visible()]
        return self.pick(stored if stored and self.scope.chance(0.5) else self.scope.types)

    def _declare(self) -> Lines:
        type = self._some_type()
        sized = not isinstance(type, Bits) or isinstance(type.width, int)
        if sized and self.scope.chance(0.1):
            return [f"var {self.scope.declare(type, True)}: {type};"]
        value = self.make.of(type, 3)
        mutable = self.scope.chance(0.65)
        name = self.scope.declare(type, mutable)
        return [f"{'var' if mutable else 'let'} {name}: {type} = {value};"]

    def _assign(self) -> Lines | None:
        type = self._some_type()
        place = self.make.place(type)
        return [f"{place} = {self.make.of(type, 3)};"] if place else None

    def _update(self) -> Lines | None:
        """`x = F(x, ...)`, which a compiler is tempted to do in place."""
        updaters = [
            f for f in self.scope.affordable() if f.args[:1] == (f.result,) and not f.generic
        ]
        if not updaters:
            return None
        function = self.pick(updaters)
        if not (place := self.make.place(function.args[0])):
            return None
        self.scope.spend(function.cost)
        args = [place, *(self.make.of(arg, 1) for arg in function.args[1:])]
        return [f"{place} = {function.name}({', '.join(args)});"]

    def _assign_slice(self) -> Lines | None:
        whole = self.make.sized_bits()
        width = self.pick((1, self.random.randint(1, whole)))
        if not (place := self.make.place(Bits(whole))):
            return None
        return [f"{place}[{self.make.slices(whole, width, 1)}] = {self.make.of(Bits(width), 2)};"]

    def _unpack(self) -> Lines | None:
        type = self.pick([type for type in self.scope.types if isinstance(type, Tuple)])
        value = self.make.of(type, 2)
        if self.scope.chance(0.5):
            names = ", ".join(self.scope.declare(item, True) for item in type.items)
            return [f"var ({names}): {type} = {value};"]
        places: list[str] = []
        with self.scope.block():
            for item in type.items:
                places.append(self.make.place(item) or "-")
                root = places[-1].split(".")[0].split("[")[0]  # It may be written only once.
                self.scope.variables = [v for v in self.scope.variables if v.name != root]
        return [f"({', '.join(places)}) = {value};"]

    def _call(self) -> Lines | None:
        if not (functions := self.scope.affordable()):
            return None
        function = self.pick(functions)
        result = self.make.some_bits() if function.generic else function.result
        call = self.make.call_of(function, result, 2)
        if result is None:
            return [f"{call};"]
        return [f"let {self.scope.declare(result, False)}: {result} = {call};"]

    def _set(self) -> Lines | None:
        accessors = [function for function in self.scope.affordable() if function.accessor]
        if not accessors:
            return None
        accessor = self.pick(accessors)
        target, type = self.make.call_of(accessor, accessor.result, 1), accessor.result
        if isinstance(type, Record | Register) and self.scope.chance(0.6):
            name, type = self.pick(type.fields)
            target += f".{name}"
        return [f"{target} = {self.make.of(type, 2)};"] if type else None

    def _print(self) -> Lines | None:
        if self.scope.hardware or self.scope.effects != Effects.ANY:
            return None
        return [show(self.make.recent(self.scope.visible()))]

    def _assert(self) -> Lines | None:
        return [f"assert {self.make.readonly(BOOLEAN, 2)};"] if self.scope.risky() else None

    def _if(self, depth: int) -> Lines:
        lines = [f"if {self.make.of(BOOLEAN, 2)} then", *self._block(depth)]
        while self.scope.chance(0.25):
            lines += [f"elsif {self.make.of(BOOLEAN, 2)} then", *self._block(depth)]
        if self.scope.chance(0.5):
            lines += ["else", *self._block(depth, may_leave=False)]
        return [*lines, "end;"]

    def _case(self, depth: int) -> Lines:
        type = self.make.scrutinee()
        subject = self.make.of(type, 2)
        arms = []
        for _ in range(self.pick((1, 2, 3, 9))):
            guard = f" where {self.make.of(BOOLEAN, 1)}" if self.scope.chance(0.15) else ""
            arms += [f"when {literals.patterns(self.random, type)}{guard} =>", *self._block(1)]
        if not self.scope.risky():
            arms += ["otherwise =>", *self._block(depth, may_leave=False)]
        return [f"case {subject} of", *indent(arms), "end;"]

    def _limit(self, passes: int) -> str:
        return f" looplimit {self.random.randint(0, passes) if self.scope.risky() else passes}"

    def _for(self, depth: int) -> Lines:
        with self.scope.block(effects=Effects.READONLY):
            low, high = self.pick(("0", "1", "-1", self.make.below(3, 1))), self.make.below(4, 1)
        bounds = f"{low} to {high}" if self.scope.chance(0.6) else f"{high} downto {low}"
        limit = self._limit(6) if self.scope.chance(0.3) else ""
        with self.scope.block():
            index = self.scope.declare(INTEGER, False, "i")
            return [f"for {index} = {bounds}{limit} do", *self._block(depth, 4), "end;"]

    def _counted_loop(self, depth: int) -> Lines:
        start = self.make.below(4, 1)
        count = self.scope.declare(INTEGER, False, "left")
        condition = f"{count} > 0"
        if self.scope.chance(0.4):
            condition = f"{self.make.of(BOOLEAN, 1)} && {condition}"
        body = [*self._block(depth, 3), f"    {count} = {count} - 1;"]
        if self.scope.chance(0.6):
            loop = [f"while {condition}{self._limit(3)} do", *body, "end;"]
        else:
            loop = ["repeat", *body, f"until !({condition}){self._limit(3)};"]
        return [f"var {count}: integer = {start};", *loop]

    def guarded(self, depth: int, catch_all: bool = False) -> Lines | None:
        """A `try` statement."""
        scope = self.scope
        if not scope.exceptions or scope.effects != Effects.ANY:
            return None
        lines = ["try", *self._block(depth + 1), "catch"]
        for exception in self.random.sample(scope.exceptions, self.random.randint(1, 2)):
            with scope.block():
                name = scope.declare(exception, False, "e")
                handler = [] if scope.hardware else [show(scope.variables[-1])]
                if not catch_all:
                    handler += self.sequence(1, 0)
                lines += indent([f"when {name}: {exception} =>", *indent(handler)])
        if catch_all or scope.chance(0.3):
            lines += indent(
                ["otherwise =>", "    pass;" if scope.hardware else '    println "caught";']
            )
        return [*lines, "end;"]
