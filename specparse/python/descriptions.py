"""ASL types as Python text: run-time shapes, and type hints for inner and public values."""

from collections.abc import Callable
from typing import assert_never

from specparse.ir import types as t
from specparse.python.context import Context
from specparse.python.expressions import size
from specparse.python.literals import record_class
from specparse.python.names import export_name, symbol_name
from specparse.python.terms import digits


def shape(cx: Context, type: t.Type, params: list[str] | None = None) -> str:
    """With `params`, sizes that depend on them or on globals are checked at each call."""
    loose = _shape(cx, type, lambda each: digits(each) if isinstance(each, int) else "")
    if params is None or not _is_late(type):
        return loose
    exact = _shape(cx, type, lambda each: size(cx, each).text)
    return f"asl.Late({loose}, lambda {', '.join(['s', *params])}: {exact})"


def _is_late(type: t.Type) -> bool:
    match type:
        case t.BitsType(width):
            return not isinstance(width, int)
        case t.IntType(ranges):
            return any(not isinstance(end, int) for ends in ranges or () for end in ends)
        case t.TupleType(items):
            return any(map(_is_late, items))
        case t.ArrayType(length, element):
            return not isinstance(length, int) or _is_late(element)
    return False


def _shape(cx: Context, type: t.Type, sized: Callable[[t.Size], str]) -> str:
    match type:
        case t.BoolType():
            return "asl.BOOLEAN"
        case t.RealType():
            return "asl.REAL"
        case t.StringType():
            return "asl.STRING"
        case t.BitsType(width):
            return f"asl.Bits({sized(width) or None})"
        case t.IntType(ranges):
            ends = [(sized(low), sized(high)) for low, high in ranges or ()]
            pairs = [f"({low}, {high})" for low, high in ends] if all(map(all, ends)) else []
            return f"asl.Integer({', '.join(pairs)})"
        case t.EnumType(name):
            cx.types.add(name)
            return symbol_name(name)
        case t.TupleType(items):
            return f"asl.Tuple({', '.join([_shape(cx, item, sized) for item in items])})"
        case t.ArrayType(length, element):
            return f"asl.Array({sized(length) or None}, {_shape(cx, element, sized)})"
        case t.RecordType():
            return f"asl.record({record_class(cx, type)})"
        case _:
            assert_never(type)


def inner_hint(type: t.Type) -> str:
    match type:
        case t.RealType():
            return "reals.Ratio"
        case t.TupleType(items):
            return f"tuple[{', '.join(map(inner_hint, items))}]" if items else "None"
        case t.ArrayType():
            return "list"
        case t.RecordType(name):
            return symbol_name(name)
    return _scalar_hint(type)


def public_hint(type: t.Type, *, given: bool = False) -> str:
    """For the package's stub. A value that is `given` by the caller may be of more classes."""
    match type:
        case t.RealType():
            return "__fractions__.Fraction | int" if given else "__fractions__.Fraction"
        case t.TupleType(items):
            hints = [public_hint(item, given=given) for item in items]
            return f"tuple[{', '.join(hints)}]" if items else "None"
        case t.ArrayType(_, element):
            sequence = "__abc__.Sequence" if given else "__Array__"
            return f"{sequence}[{public_hint(element, given=given)}]"
        case t.RecordType(name) | t.EnumType(name):
            return export_name(name)
    return _scalar_hint(type)


def _scalar_hint(type: t.Type) -> str:
    return {t.BoolType: "bool", t.StringType: "str"}.get(type.__class__, "int")
