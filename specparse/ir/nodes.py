"""The typed IR: names resolved, sugar gone, evaluation order explicit.

Operands run left to right, in the order of a node's fields. Arrays, records and tuples are values.
Nodes are frozen, and compare and hash by identity.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

from msgspec import Struct

from specparse.ir.ops import Op
from specparse.ir.types import ArrayType, BoolType, IntType, RecordType, TupleType, Type
from specparse.source.files import Span

if TYPE_CHECKING:
    from fractions import Fraction

Value: TypeAlias = "int | bool | Fraction | str | tuple[Value, ...]"
"""A label is its position. A tuple, an array and a record (in declared order) are tuples."""


class Const(Struct, frozen=True, eq=False):
    value: Value
    type: Type


class Local(Struct, frozen=True, eq=False):
    """A parameter or local variable; every use is this same object.

    Two locals of a function share a name only if their scopes are disjoint. The names of
    temporaries begin with `__`, which ASL reserves. Parameters are immutable.
    """

    name: str
    type: Type
    mutable: bool = False


class GlobalRef(Struct, frozen=True, eq=False):
    """A global `var`, `let` or `config`. A `constant` appears as a `Const` instead."""

    name: str
    type: Type
    mutable: bool


class Prim(Struct, frozen=True, eq=False):
    op: Op
    args: tuple[Expr, ...]
    type: Type
    span: Span


Purity: TypeAlias = Literal["pure", "readonly", "impure"]


class Call(Struct, frozen=True, eq=False):
    """`args` holds the width parameters, then the arguments. A procedure's type is `NO_RESULT`."""

    symbol: str
    args: tuple[Expr, ...]
    type: Type
    purity: Purity
    span: Span


NO_RESULT = TupleType(())


class And(Struct, frozen=True, eq=False):
    """Stops at the first false operand."""

    operands: tuple[Expr, ...]
    type: BoolType


class Or(Struct, frozen=True, eq=False):
    """Stops at the first true operand."""

    operands: tuple[Expr, ...]
    type: BoolType


class Select(Struct, frozen=True, eq=False):
    """Runs only the side that `condition` chooses."""

    condition: Expr
    then: Expr
    otherwise: Expr
    type: Type
    span: Span


class Let(Struct, frozen=True, eq=False):
    """Names `value`, so that `body` can use it more than once."""

    local: Local
    value: Expr
    body: Expr
    type: Type


class Narrow(Struct, frozen=True, eq=False):
    """`value as integer{...}`: a dynamic error unless the value is within the ranges of `type`."""

    value: Expr
    type: IntType
    span: Span


class Guard(Struct, frozen=True, eq=False):
    """`value`, or a dynamic error with `message` if `condition` is false."""

    condition: Expr
    value: Expr
    message: str
    type: Type
    span: Span


class Index(Struct, frozen=True, eq=False):
    """An array element; a dynamic error if `index` is outside the array."""

    array: Expr
    index: Expr
    type: Type
    span: Span


class Field(Struct, frozen=True, eq=False):
    """The field of a record, or the item of a tuple, at `position`."""

    base: Expr
    position: int
    type: Type


class MakeTuple(Struct, frozen=True, eq=False):
    items: tuple[Expr, ...]
    type: TupleType


class MakeRecord(Struct, frozen=True, eq=False):
    """`fields` pairs each field's position with its value, in the order written."""

    fields: tuple[tuple[int, Expr], ...]
    type: RecordType


class Fill(Struct, frozen=True, eq=False):
    """An array of `length` equal elements; a dynamic error if the length is negative."""

    length: Expr
    element: Expr
    type: ArrayType
    span: Span


class Default(Struct, frozen=True, eq=False):
    """The base value of an array, record or tuple type whose lengths and ranges are all numbers."""

    type: Type


Expr: TypeAlias = (
    Const
    | Local
    | GlobalRef
    | Prim
    | Call
    | And
    | Or
    | Select
    | Let
    | Narrow
    | Guard
    | Index
    | Field
    | MakeTuple
    | MakeRecord
    | Fill
    | Default
)


class Declare(Struct, frozen=True, eq=False):
    local: Local
    value: Expr
    span: Span


class Unpack(Struct, frozen=True, eq=False):
    """Declares a local for each item of a tuple; `None` discards one."""

    locals: tuple[Local | None, ...]
    value: Expr
    span: Span


class Assign(Struct, frozen=True, eq=False):
    """Runs `value`, then stores it. Slices and bitfields are stored through `Op.INSERT`.

    `target` is a `Local` or `GlobalRef` under any number of `Index` and `Field` steps, and its
    indices change no state.
    """

    target: Expr
    value: Expr
    span: Span


class Evaluate(Struct, frozen=True, eq=False):
    """A procedure call, or a value computed only for its effects and errors."""

    value: Expr
    span: Span


class Arm(Struct, frozen=True, eq=False):
    condition: Expr
    body: Block
    span: Span


class If(Struct, frozen=True, eq=False):
    """Runs the first arm whose condition holds. An `elsif` chain or a `case` is one flat `If`.

    A `case` tests a `Local`: a value with `EQ(local, Const)`, a mask with
    `EQ(BITS_AND(local, Const), Const)`, and several patterns with `Or`.
    """

    arms: tuple[Arm, ...]
    otherwise: Block
    span: Span


class For(Struct, frozen=True, eq=False):
    """Counts from `first` to `last`, inclusive, by `step` (1 or -1).

    Every loop runs `limit` once, at its start, and fails before the pass that would exceed it.
    """

    counter: Local
    first: Expr
    last: Expr
    step: int
    limit: Expr | None
    body: Block
    span: Span


class While(Struct, frozen=True, eq=False):
    limit: Expr | None
    condition: Expr
    body: Block
    span: Span


class Repeat(Struct, frozen=True, eq=False):
    limit: Expr | None
    body: Block
    until: Expr
    span: Span


class Return(Struct, frozen=True, eq=False):
    value: Expr | None
    span: Span


class Assert(Struct, frozen=True, eq=False):
    """`span` covers the condition, so its text is the assertion as written."""

    condition: Expr
    span: Span


class Fail(Struct, frozen=True, eq=False):
    """A dynamic error: `unreachable`, or a `case` that nothing matched."""

    message: str
    span: Span


class Throw(Struct, frozen=True, eq=False):
    """Throws an exception record; the name of its type decides who catches it."""

    value: Expr
    span: Span


class Catcher(Struct, frozen=True, eq=False):
    """Catches exceptions of `type`, or all of them if it is `None`."""

    type: RecordType | None
    local: Local | None
    body: Block
    span: Span


class Try(Struct, frozen=True, eq=False):
    body: Block
    catchers: tuple[Catcher, ...]
    span: Span


class Print(Struct, frozen=True, eq=False):
    """Runs all the string `parts`, then writes them. A `println` ends with a newline part."""

    parts: tuple[Expr, ...]
    span: Span


Stmt: TypeAlias = (
    Declare
    | Unpack
    | Assign
    | Evaluate
    | If
    | For
    | While
    | Repeat
    | Return
    | Assert
    | Fail
    | Throw
    | Try
    | Print
)
Block: TypeAlias = tuple[Stmt, ...]


class Function(Struct, frozen=True, eq=False):
    """A function, procedure, getter or setter.

    `symbol` is unique in the program and an identifier: the ASL `name`, with a suffix from the
    signature if that name is overloaded. The first `width_count` of `params` are width parameters.
    `span` covers the declaration.
    """

    symbol: str
    name: str
    params: tuple[Local, ...]
    width_count: int
    result: Type
    body: Block
    purity: Purity
    recursion_limit: Expr | None
    span: Span
    in_stdlib: bool = False


class Global(Struct, frozen=True, eq=False):
    """Global storage. The `initial` value of a `constant` is a `Const` or a `Default`."""

    name: str
    kind: Literal["var", "let", "config", "constant"]
    type: Type
    initial: Expr
    span: Span
