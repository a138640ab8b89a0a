"""Conversion between the evaluator's values and symbolic values that are constant."""

from fractions import Fraction
from typing import Any

from specparse.ir import nodes
from specparse.verilog.elaborate import linear, logic, reals
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.values import Bool, Int, Real, Text, Value


def lift(c: Circuit, value: nodes.Value) -> Value:
    if isinstance(value, int):
        return logic.truth(c, value) if isinstance(value, bool) else linear.const(value)
    if isinstance(value, tuple):
        c.charge(len(value))
        return tuple([lift(c, item) for item in value])
    return reals.constant(c, value) if isinstance(value, Fraction) else Text(value)


def lower(value: Value) -> Any:
    """The constant that a value is, or `None`."""
    if isinstance(value, Int):
        return None if value.terms else value.offset
    if isinstance(value, Bool):
        return value.known
    if isinstance(value, tuple):
        items = []
        for item in value:
            if (constant := lower(item)) is None:
                return None
            items.append(constant)
        return tuple(items)
    if isinstance(value, Real):
        return reals.as_constant(value)
    return value.value if isinstance(value, Text) else None
