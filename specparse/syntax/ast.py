"""The syntax tree of ASL1, as written: nothing is resolved and no sugar is removed.

Every node starts with the offsets of its text. Nodes are not frozen, since that would double the
cost of building them, but only the parser changes one. Brackets around one expression or type
leave no node. Chains (`a + b + c`, `elsif`, `else if`) are flat, so depth follows real nesting
and never exceeds `MAX_NESTING`.
"""

from __future__ import annotations

from typing import Literal

from specparse.source.tree_node import tree_node


@tree_node
class Node:
    start: int
    end: int


# Expressions.


@tree_node
class Name(Node):
    """An identifier: a use in an expression, or a name that a declaration introduces."""

    name: str


@tree_node
class IntLiteral(Node):
    value: int


@tree_node
class RealLiteral(Node):
    """`1.50` is 150 over 100: the fraction is not reduced."""

    numerator: int
    denominator: int


@tree_node
class BoolLiteral(Node):
    value: bool


@tree_node
class BitsLiteral(Node):
    width: int
    value: int


@tree_node
class StringLiteral(Node):
    value: str


@tree_node
class Unary(Node):
    op: Literal["!", "-", "NOT"]
    operand: Expression


@tree_node
class Binary(Node):
    """Two or more operands joined, from the left, by one operator, spelt as in the source."""

    op: str
    operands: list[Expression]


@tree_node
class Conditional(Node):
    """`if c1 then v1 else if c2 then v2 else otherwise`; an arm is a condition and a value."""

    arms: list[tuple[Expression, Expression]]
    otherwise: Expression


@tree_node
class Call(Node):
    """`name{parameters}(args)`, of a function, procedure or accessor. The name is at `start`."""

    name: str
    parameters: list[Expression]
    args: list[Expression]


@tree_node
class Sliced(Node):
    base: Expression
    slices: list[Slice]


@tree_node
class Index(Node):
    """`base[[index]]`."""

    base: Expression
    index: Expression


@tree_node
class Field(Node):
    """`base.name`. The name ends at `end`."""

    base: Expression
    name: str


@tree_node
class Fields(Node):
    """`base.[a, b]`."""

    base: Expression
    names: list[Name]


@tree_node
class As(Node):
    """`value as type`; `value as {1..2}` has an `IntegerType`."""

    value: Expression
    type: Type


@tree_node
class In(Node):
    """`value IN {...}`, and also `value == 'mask'` and `value != 'mask'`."""

    value: Expression
    patterns: PatternSet


@tree_node
class Arbitrary(Node):
    type: Type


@tree_node
class RecordValue(Node):
    """`name {a = 1, b = 2}`, of a record or exception type. The name is at `start`."""

    name: str
    fields: list[tuple[Name, Expression]]


@tree_node
class TupleValue(Node):
    items: list[Expression]


Expression = (
    Name
    | IntLiteral
    | RealLiteral
    | BoolLiteral
    | BitsLiteral
    | StringLiteral
    | Unary
    | Binary
    | Conditional
    | Call
    | Sliced
    | Index
    | Field
    | Fields
    | As
    | In
    | Arbitrary
    | RecordValue
    | TupleValue
)


@tree_node
class RangeSlice(Node):
    """`high : low`."""

    high: Expression
    low: Expression


@tree_node
class LengthSlice(Node):
    """`low +: length`."""

    low: Expression
    length: Expression


Slice = RangeSlice | LengthSlice | Expression
"""A bare expression selects one bit."""


# Patterns and constraints.


@tree_node
class Range(Node):
    """`low .. high`, in a pattern or a constraint."""

    low: Expression
    high: Expression


@tree_node
class Discard(Node):
    """`-`: a pattern that matches anything, or a place whose value is thrown away."""


@tree_node
class AtMost(Node):
    bound: Expression


@tree_node
class AtLeast(Node):
    bound: Expression


@tree_node
class Mask(Node):
    """Matches `x` when `x AND care == value`."""

    width: int
    care: int
    value: int


Pattern = Range | Discard | AtMost | AtLeast | Mask | Expression


@tree_node
class PatternSet(Node):
    patterns: list[Pattern]
    negated: bool


# Types.


@tree_node
class IntegerType(Node):
    """`constraints` is None for plain `integer`, and empty for the pending `integer{}`."""

    constraints: list[Range | Expression] | None


@tree_node
class SimpleType(Node):
    name: Literal["real", "boolean", "string"]


@tree_node
class BitField(Node):
    """`[slices] name`, with at most one of `{ fields }` and `: type` (else None)."""

    slices: list[Slice]
    name: Name
    fields: list[BitField] | None
    type: Type | None


@tree_node
class BitsType(Node):
    """`bits(width) { fields }`; `bit` is `bits(1)`."""

    width: Expression
    fields: list[BitField]


@tree_node
class TupleType(Node):
    items: list[Type]


@tree_node
class NamedType(Node):
    name: str


@tree_node
class ArrayType(Node):
    length: Expression
    element: Type


@tree_node
class EnumerationType(Node):
    labels: list[Name]


@tree_node
class TypedName(Node):
    """`name: type`, an argument or a field. The name is at `start`."""

    name: str
    type: Type


@tree_node
class RecordType(Node):
    kind: Literal["record", "exception", "collection"]
    fields: list[TypedName]


Type = (
    IntegerType
    | SimpleType
    | BitsType
    | TupleType
    | NamedType
    | ArrayType
    | EnumerationType
    | RecordType
)


# Statements.


@tree_node
class TupleTarget(Node):
    """`(a, -, b.x)`; `r.(x, -, y)` is `(r.x, -, r.y)`. In a declaration, items are names or `-`."""

    items: list[Target]


Target = Name | Index | Field | Fields | Sliced | Call | Discard | TupleTarget
"""A `Name`, or a `Call` of an accessor, under any `Index` and `Field` and then one `Sliced`; or
`Fields` directly on either. `Index` is never over a `Call`, nor a `Call` in a `TupleTarget`."""


@tree_node
class Pass(Node):
    pass


@tree_node
class Local(Node):
    """`let` or `var`. Only a `var` with a type may have no value."""

    keyword: Literal["let", "var"]
    target: Name | TupleTarget
    type: Type | None
    value: Expression | None


@tree_node
class Variables(Node):
    """`var a, b: type;`, local or global."""

    names: list[Name]
    type: Type


@tree_node
class Assign(Node):
    target: Target
    value: Expression


@tree_node
class Return(Node):
    value: Expression | None


@tree_node
class Assert(Node):
    condition: Expression


@tree_node
class Branch(Node):
    """An `if` or `elsif` and the statements under it."""

    condition: Expression
    body: list[Statement]


@tree_node
class If(Node):
    """`otherwise` is empty without `else`: a block as written is never empty."""

    branches: list[Branch]
    otherwise: list[Statement]


@tree_node
class When(Node):
    patterns: PatternSet
    guard: Expression | None
    body: list[Statement]


@tree_node
class Case(Node):
    subject: Expression
    arms: list[When]
    otherwise: list[Statement]


@tree_node
class While(Node):
    condition: Expression
    limit: Expression | None
    body: list[Statement]


@tree_node
class Repeat(Node):
    body: list[Statement]
    condition: Expression
    limit: Expression | None


@tree_node
class For(Node):
    index: Name
    first: Expression
    downward: bool
    last: Expression
    limit: Expression | None
    body: list[Statement]


@tree_node
class Catcher(Node):
    name: Name | None
    type: Type
    body: list[Statement]


@tree_node
class Try(Node):
    body: list[Statement]
    catchers: list[Catcher]
    otherwise: list[Statement]


@tree_node
class Throw(Node):
    value: Expression


@tree_node
class Print(Node):
    args: list[Expression]
    newline: bool


@tree_node
class Unreachable(Node):
    pass


@tree_node
class Pragma(Node):
    """A statement or a declaration."""

    name: Name
    args: list[Expression]


Statement = (
    Pass
    | Local
    | Variables
    | Assign
    | Call
    | Return
    | Assert
    | If
    | Case
    | While
    | Repeat
    | For
    | Try
    | Throw
    | Print
    | Unreachable
    | Pragma
)


# Declarations.


@tree_node
class Parameter(Node):
    """`N` or `N: type` between braces. The name is at `start`."""

    name: str
    type: Type | None


@tree_node
class Function(Node):
    """A procedure has no `result`. From `parse_header`, `body` is empty."""

    qualifier: Literal["", "pure", "readonly", "noreturn"]
    override: Literal["", "impdef", "implementation"]
    name: Name
    parameters: list[Parameter]
    args: list[TypedName]
    result: Type | None
    recursion_limit: Expression | None
    body: list[Statement]


@tree_node
class Accessor(Node):
    """`value` is the setter's argument, after `<=>`; `readonly` qualifies the getter.

    `parse_header` gives all of an accessor, since that qualifier is in its body.
    """

    override: Literal["", "impdef", "implementation"]
    name: Name
    parameters: list[Parameter]
    args: list[TypedName]
    value: TypedName
    readonly: bool
    getter: list[Statement]
    setter: list[Statement]


@tree_node
class TypeDeclaration(Node):
    name: Name
    type: Type


@tree_node
class Global(Node):
    """Only a `var` with a type may have no value, and a `config` has both."""

    keyword: Literal["let", "var", "constant", "config"]
    name: Name
    type: Type | None
    value: Expression | None


TopLevel = Function | Accessor | TypeDeclaration | Global | Variables | Pragma
