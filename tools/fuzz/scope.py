"""What the generator may use at the point where it is writing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from random import Random
from typing import NamedTuple, TypeVar

from tools.fuzz.asl_types import Record, Type

_Choice = TypeVar("_Choice")

# Legal in ASL, but keywords or likely temporaries in Python or Verilog.
AWKWARD_NAMES = """
    class def lambda None True self state model int len range list tuple min max abs is in not and
    or from import pass_ global yield with del async match result fault clk wire reg input output
    module assign always signed logic valid enable tmp t0 t1 _t0 _1 v0 x x_ x_1 X i j n value
    Model Fraction AslError copy index fields name mro _ _value_ result_0
"""
_MAX_COST = 400
"""Roughly the statements that one call may run."""


class Effects(IntEnum):
    PURE = 0
    READONLY = 1
    ANY = 2


class Variable(NamedTuple):
    name: str
    type: Type
    mutable: bool
    effects: Effects = Effects.PURE


class Function(NamedTuple):
    """With `generic`, it has the width parameter N. An `accessor` can also be assigned to."""

    name: str
    args: tuple[Type, ...]
    result: Type | None
    effects: Effects
    cost: int
    generic: bool = False
    accessor: bool = False


@dataclass
class Scope:
    """For `hardware`, there is no text, and every global has a bounded type."""

    random: Random
    hardware: bool
    risk: float
    """The chance that an operation which can fail is left unguarded."""
    types: list[Type] = field(default_factory=list)
    exceptions: list[Record] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    variables: list[Variable] = field(default_factory=list)
    taken: set[str] = field(default_factory=set)
    effects: Effects = Effects.ANY
    repeats: int = 1
    cost: int = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def risky(self) -> bool:
        return self.chance(self.risk)

    def one_of(self, *makers: Callable[[], _Choice | None]) -> _Choice:
        """The result of a random maker. One that does not apply gives None; one must apply."""
        results = (make() for make in self.random.sample(makers, len(makers)))
        return next(result for result in results if result is not None)

    def new_name(self, stem: str) -> str:
        """A name that is free until the end of the current block."""
        name = self.random.choice(AWKWARD_NAMES.split()) if self.chance(0.25) else stem
        number = 0
        while name in self.taken:
            number += 1
            name = f"{stem}{number}"
        self.taken.add(name)
        return name

    def declare(self, type: Type, mutable: bool, stem: str = "v") -> str:
        name = self.new_name(stem)
        self.variables.append(Variable(name, type, mutable))
        return name

    def visible(self) -> list[Variable]:
        return [variable for variable in self.variables if variable.effects <= self.effects]

    def assignable(self) -> list[Variable]:
        anything = self.effects == Effects.ANY
        return [v for v in self.variables if v.mutable and (anything or v.effects == Effects.PURE)]

    def affordable(self) -> list[Function]:
        """The functions that may be called here without making the program slow."""
        room = (_MAX_COST // (4 if self.hardware else 1) - self.cost) // self.repeats
        return [f for f in self.functions if f.effects <= self.effects and f.cost <= room]

    def spend(self, cost: int) -> None:
        self.cost += cost * self.repeats

    @contextmanager
    def block(self, repeats: int = 1, effects: Effects = Effects.ANY) -> Iterator[None]:
        """An inner scope that runs up to `repeats` times, with at most these effects."""
        outer = list(self.variables), set(self.taken), self.effects, self.repeats
        self.effects = min(self.effects, effects)
        self.repeats *= repeats
        yield
        self.variables, self.taken, self.effects, self.repeats = outer
