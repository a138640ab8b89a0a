"""Constants and base values as Python text."""

from functools import lru_cache
from typing import Any

from specparse.ir.defaults import base_value
from specparse.ir.types import ArrayType, EnumType, RealType, RecordType, TupleType, Type
from specparse.python.context import Context
from specparse.python.names import symbol_name
from specparse.python.terms import ATOM, CONSTANT, FALSE, TRUE, Term, clamp, digits, number, tupled
from specparse.python.writer import noted

_LONGEST_IN_LINE = 256
_NOT_PLAIN = (EnumType, RealType)


def constant(cx: Context, value: Any, type: Type) -> Term:
    """`value` is in the IR's form, and so is that of the term."""
    if value.__class__ is int and type.__class__ not in _NOT_PLAIN:
        return number(value) if value.bit_length() <= _LONGEST_IN_LINE else integer(cx, value)
    if value is True or value is False:
        return TRUE if value else FALSE
    if isinstance(type, RealType):
        text = f"({digits(value.numerator)}, {digits(value.denominator)})"
    elif isinstance(type, EnumType):
        if cx.options.run_once:
            return number(value)
        return _label(value, type.labels[value])
    elif isinstance(value, str):
        text = ascii(value)
    else:
        text = _aggregate(cx, value, type)
    if len(text) > _LONGEST_IN_LINE or isinstance(type, ArrayType | RecordType):
        text = cx.out.table(text)
    return Term(text, ATOM, CONSTANT, value=value)


@lru_cache(maxsize=4096)
def _label(position: int, name: str) -> Term:
    return Term(noted(str(position), name), ATOM, CONSTANT, position, position, position)


def integer(cx: Context, value: int) -> Term:
    if value.bit_length() <= _LONGEST_IN_LINE:
        return number(value)
    return Term(cx.out.table(_long_integer(value)), ATOM, CONSTANT, *clamp(value, value), value)


def _long_integer(value: int) -> str:
    """A mask is written as the ends of its runs of ones."""
    edges = value ^ (value << 1)
    if value < 0 or edges.bit_count() > 8:
        return hex(value)
    runs = []
    while edges:
        high = edges.bit_length() - 1
        low = (edges ^ (1 << high)).bit_length() - 1
        edges &= (1 << low) - 1
        runs.append(f"(1 << {high}) - (1 << {low})")
    return " + ".join(runs)


def _aggregate(cx: Context, value: tuple[Any, ...], type: Type) -> str:
    if isinstance(type, ArrayType):
        if value and value.count(value[0]) == len(value):
            return f"asl.filled({len(value)}, {constant(cx, value[0], type.element).text})"
        items = [constant(cx, item, type.element).text for item in value]
        return f"asl.array_of([{', '.join(items)}])"
    pairs = zip(value, _parts(type), strict=True)
    return _joined(cx, type, [constant(cx, item, part).text for item, part in pairs])


def default(cx: Context, type: Type) -> Term:
    if isinstance(type, ArrayType):
        text = f"asl.filled({type.length}, {default(cx, type.element).text})"
    elif isinstance(type, RecordType | TupleType):
        text = _joined(cx, type, [default(cx, part).text for part in _parts(type)])
    else:
        return constant(cx, base_value(type), type)
    return Term(cx.out.table(text), ATOM, CONSTANT)


def _parts(type: Type) -> list[Type]:
    if isinstance(type, RecordType):
        return [field for _, field in type.fields]
    assert isinstance(type, TupleType)
    return list(type.items)


def _joined(cx: Context, type: Type, texts: list[str]) -> str:
    if isinstance(type, RecordType):
        return f"{record_class(cx, type)}({', '.join(texts)})"
    return tupled(texts)


def record_class(cx: Context, type: RecordType) -> str:
    cx.types.add(type.name)
    return symbol_name(type.name)
