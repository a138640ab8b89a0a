"""What the rest of a program may know of a declaration."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from specparse.ir import nodes as n
from specparse.semantics.scope import Binding
from specparse.semantics.symbolic.terms import Term, Variable
from specparse.semantics.types import Type
from specparse.syntax import ast

if TYPE_CHECKING:
    from specparse.semantics.index import Entity


class TypeDefinition(NamedTuple):
    """`effects` are those of using the type, and `labels` is empty but for an enumeration."""

    type: Type
    effects: int
    labels: dict[str, Binding]


class Storage(NamedTuple):
    """`effects` are those of computing the initial value."""

    binding: Binding
    lowered: n.Global
    effects: int


class Parameter(NamedTuple):
    name: str
    variable: Variable
    type: Type


class Instance(NamedTuple):
    """A signature's types for given values of its parameters."""

    values: tuple[Term, ...]
    args: tuple[Type, ...]
    result: Type | None


class Signature(Struct, eq=False):
    entity: Entity
    symbol: str
    kind: str
    """`function`, `procedure`, `getter` or `setter`."""
    qualifier: str
    purity: n.Purity
    effects: int
    parameters: tuple[Parameter, ...]
    args: tuple[Type, ...]
    result: Type | None
    locals: dict[str, Binding]
    """The parameters, then the arguments."""
    roles: tuple[str, ...]
    """How a message names each argument."""
    recursion_limit: n.Expr | None
    takes_records: bool
    """If so, an argument may satisfy its type and yet not select this overload."""
    may_omit_width: bool
    """Whether the last parameter may be left out, and taken from the first argument."""
    primitive: tuple[ast.Call, list[str]] | None
    """The operation that is all of its body, and the names in that, in the order of their use."""
    instances: dict[tuple[Term, ...], Instance]
    """Those met so far whose values are all numbers."""

    def instance(self, values: tuple[Term, ...]) -> Instance:
        found = self.instances.get(values)
        if found is None:
            found = Instance(values, self.args, self.result)
            if values:
                given = dict(zip((each.variable for each in self.parameters), values, strict=True))
                args = tuple([arg.substitute(given) for arg in self.args])
                found = Instance(values, args, self.result and self.result.substitute(given))
            if all(isinstance(value, int) for value in values):
                self.instances[values] = found
        return found
