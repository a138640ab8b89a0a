"""The syntax tree of ASL1, as written: nothing is resolved and no sugar is removed.

Every node starts with the offsets of its text. Only the parser changes a node. Brackets around
one expression or type leave no node. Chains (`a + b + c`, `elsif`, `else if`) are flat, so depth
follows real nesting and never exceeds `MAX_NESTING`.
"""

from __future__ import annotations

from typing import Literal

from msgspec import Struct


class Node(Struct, eq=False):
    start: int
    end: int


# Expressions.


class Name(Node):
    """An identifier: a use in an expression, or a name that a declaration introduces."""

    name: str


class IntLiteral(Node):
    value: int


class RealLiteral(Node):
    """`1.50` is 150 over 100: the fraction is not reduced."""

    numerator: int
    denominator: int


class BoolLiteral(Node):
    value: bool


class BitsLiteral(Node):
    width: int
    value: int


class StringLiteral(Node):
    value: str


class Unary(Node):
    op: Literal["!", "-", "NOT"]
    operand: Expression


class Binary(Node):
    """Two or more operands joined, from the left, by one operator, spelt as in the source."""

    op: str
    operands: list[Expression]


class Conditional(Node):
    """`if c1 then v1 else if c2 then v2 else otherwise`; an arm is a condition and a value."""

    arms: list[tuple[Expression, Expression]]
    otherwise: Expression


class Call(Node):
    """`name{parameters}(args)`, of a function, procedure or accessor. The name is at `start`."""

    name: str
    parameters: list[Expression]
    args: list[Expression]


class Sliced(Node):
    base: Expression
    slices: list[Slice]


class Index(Node):
    """`base[[index]]`."""

    base: Expression
    index: Expression


class Field(Node):
    """`base.name`. The name ends at `end`."""

    base: Expression
    name: str


class Fields(Node):
    """`base.[a, b]`."""

    base: Expression
    names: list[Name]


class As(Node):
    """`value as type`; `value as {1..2}` has an `IntegerType`."""

    value: Expression
    type: Type


class In(Node):
    """`value IN {...}`, and also `value == 'mask'` and `value != 'mask'`."""

    value: Expression
    patterns: PatternSet


class Arbitrary(Node):
    type: Type


class RecordValue(Node):
    """`name {a = 1, b = 2}`, of a record or exception type. The name is at `start`."""

    name: str
    fields: list[tuple[Name, Expression]]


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


class RangeSlice(Node):
    """`high : low`."""

    high: Expression
    low: Expression


class LengthSlice(Node):
    """`low +: length`."""

    low: Expression
    length: Expression


Slice = RangeSlice | LengthSlice | Expression
"""A bare expression selects one bit."""


# Patterns and constraints.


class Range(Node):
    """`low .. high`, in a pattern or a constraint."""

    low: Expression
    high: Expression


class Discard(Node):
    """`-`: a pattern that matches anything, or a place whose value is thrown away."""


class AtMost(Node):
    bound: Expression


class AtLeast(Node):
    bound: Expression


class Mask(Node):
    """Matches `x` when `x AND care == value`."""

    width: int
    care: int
    value: int


Pattern = Range | Discard | AtMost | AtLeast | Mask | Expression


class PatternSet(Node):
    patterns: list[Pattern]
    negated: bool


# Types.


class IntegerType(Node):
    """`constraints` is None for plain `integer`, and empty for the pending `integer{}`."""

    constraints: list[Range | Expression] | None


class SimpleType(Node):
    name: Literal["real", "boolean", "string"]


class BitField(Node):
    """`[slices] name`, with at most one of `{ fields }` and `: type` (else None)."""

    slices: list[Slice]
    name: Name
    fields: list[BitField] | None
    type: Type | None


class BitsType(Node):
    """`bits(width) { fields }`; `bit` is `bits(1)`."""

    width: Expression
    fields: list[BitField]


class TupleType(Node):
    items: list[Type]


class NamedType(Node):
    name: str


class ArrayType(Node):
    length: Expression
    element: Type


class EnumerationType(Node):
    labels: list[Name]


class TypedName(Node):
    """`name: type`, an argument or a field. The name is at `start`."""

    name: str
    type: Type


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


class TupleTarget(Node):
    """`(a, -, b.x)`; `r.(x, -, y)` is `(r.x, -, r.y)`. In a declaration, items are names or `-`."""

    items: list[Target]


Target = Name | Index | Field | Fields | Sliced | Call | Discard | TupleTarget
"""A `Name`, or a `Call` of an accessor, under any `Index` and `Field` and then one `Sliced`; or
`Fields` directly on either. `Index` is never over a `Call`, nor a `Call` in a `TupleTarget`."""


class Pass(Node):
    pass


class Local(Node):
    """`let` or `var`. Only a `var` with a type may have no value."""

    keyword: Literal["let", "var"]
    target: Name | TupleTarget
    type: Type | None
    value: Expression | None


class Variables(Node):
    """`var a, b: type;`, local or global."""

    names: list[Name]
    type: Type


class Assign(Node):
    target: Target
    value: Expression


class Return(Node):
    value: Expression | None


class Assert(Node):
    condition: Expression


class Branch(Node):
    """An `if` or `elsif` and the statements under it."""

    condition: Expression
    body: list[Statement]


class If(Node):
    """`otherwise` is empty without `else`: a block as written is never empty."""

    branches: list[Branch]
    otherwise: list[Statement]


class When(Node):
    patterns: PatternSet
    guard: Expression | None
    body: list[Statement]


class Case(Node):
    subject: Expression
    arms: list[When]
    otherwise: list[Statement]


class While(Node):
    condition: Expression
    limit: Expression | None
    body: list[Statement]


class Repeat(Node):
    body: list[Statement]
    condition: Expression
    limit: Expression | None


class For(Node):
    index: Name
    first: Expression
    downward: bool
    last: Expression
    limit: Expression | None
    body: list[Statement]


class Catcher(Node):
    name: Name | None
    type: Type
    body: list[Statement]


class Try(Node):
    body: list[Statement]
    catchers: list[Catcher]
    otherwise: list[Statement]


class Throw(Node):
    value: Expression


class Print(Node):
    args: list[Expression]
    newline: bool


class Unreachable(Node):
    pass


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


class Parameter(Node):
    """`N` or `N: type` between braces. The name is at `start`."""

    name: str
    type: Type | None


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


class TypeDeclaration(Node):
    name: Name
    type: Type


class Global(Node):
    """Only a `var` with a type may have no value, and a `config` has both."""

    keyword: Literal["let", "var", "constant", "config"]
    name: Name
    type: Type | None
    value: Expression | None


TopLevel = Function | Accessor | TypeDeclaration | Global | Variables | Pragma
