"""Reads a vector file: a JSON object a line, with `function` or `module`, `args` and `result`."""

import json
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from specparse.ir.nodes import Value
from specparse.ir.types import ArrayType, EnumType, RealType, RecordType, TupleType, Type
from specparse.source.diagnostics import Code, SpecError, suggest
from specparse.source.reading import read_source
from specparse.testing.cosim.mismatch import shown
from specparse.testing.cosim.oracle import Case, Oracle, packed, split
from specparse.testing.cosim.packing import Codec, OutsideType, part_at
from specparse.verilog.netlist.module import Port

BAD_VECTOR = Code("SP552", "bad-vector")


class Vector(NamedTuple):
    """One line. It names a `function` or a `module`; `state` gives state inputs by port."""

    file: str
    line: int
    function: str
    module: str
    args: Mapping[str, Any]
    state: Mapping[str, Any]
    result: Any

    def error(self, message: str, remedy: str = "") -> SpecError:
        return SpecError(BAD_VECTOR.on_line(self.file, self.line, message, remedy))


def read_vectors(path: Path) -> list[Vector]:
    lines = read_source(Path(), str(path)).text.split("\n")
    return [_vector(str(path), n, text) for n, text in enumerate(lines, 1) if text.strip()]


def _vector(file: str, line: int, text: str) -> Vector:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise SpecError(BAD_VECTOR.on_line(file, line, f"this is not JSON: {error}")) from None
    match data:
        case {"function": str(), "args": dict()} | {"module": str(), "args": dict()} if isinstance(
            data.get("state", {}), dict
        ):
            names = str(data.get("function", "")), str(data.get("module", ""))
            return Vector(
                file, line, *names, data["args"], data.get("state", {}), data.get("result")
            )
    message = "a vector is an object with `function` or `module`, and `args` by name"
    raise SpecError(BAD_VECTOR.on_line(file, line, message))


def case_for(vector: Vector, oracle: Oracle) -> Case:
    """The vector's inputs, with the model's outputs."""
    types = {local.name: local.type for local in oracle.function.params}
    for name in vector.args.keys() - types.keys():
        raise vector.error(f"`{oracle.function.name}` has no `{name}`", suggest(name, types))
    inputs = {}
    for name, port in oracle.interface.inputs:
        if port.role == "argument" and port.root in vector.args:
            inputs[name] = _bits(vector, port, vector.args[port.root], types[port.root])
        elif port.role == "argument":
            raise vector.error(f"`args` lacks `{port.root}`")
        elif name in vector.state:
            inputs[name] = _bits(vector, replace(port, path=()), vector.state[name], port.type)
        else:
            inputs[name] = Codec(port).encode(part_at(oracle.initial(port.root), port.path))
    for name in vector.state.keys() - inputs.keys():
        raise vector.error(f"the module has no input `{name}`", suggest(name, inputs))
    return oracle.case(packed(inputs, oracle.interface.inputs))


def disagreements(vector: Vector, case: Case, oracle: Oracle) -> list[str]:
    """How the model's result differs from the one in the file, if it has one."""
    if vector.result is None:
        return []
    if case.outputs is None:
        return [f"the file has a result, but the model fails: {case.cause}"]
    model, lines = split(case.outputs, oracle.interface.outputs), []
    for name, port in oracle.interface.outputs:
        if port.role == "result":
            given = _bits(vector, port, vector.result, oracle.function.result)
            if given != model[name]:
                values = shown(given, port), shown(model[name], port)
                lines.append(f"{name}: the file has {values[0]}, the model {values[1]}")
    return lines


def _bits(vector: Vector, port: Port, data: Any, type: Type) -> int:
    try:
        return Codec(port).encode(part_at(_value(data, type), port.path))
    except (OutsideType, ValueError, TypeError, LookupError, ZeroDivisionError):
        raise vector.error(f"`{port.name}` cannot take its value from {json.dumps(data)}") from None


def _value(data: Any, type: Type) -> Value:
    match type, data:
        case RecordType(), dict():
            return tuple(_value(data[name], field) for name, field in type.fields)
        case TupleType(), list():
            return tuple(_value(part, item) for part, item in zip(data, type.items, strict=True))
        case ArrayType(), list():
            return tuple(_value(part, type.element) for part in data)
        case RecordType() | TupleType() | ArrayType(), _:
            raise TypeError
        case EnumType(), str():
            return type.labels.index(data)
        case RealType(), str() if "0x" not in data:
            return Fraction(data)
        case _, str():
            return int(data, 16)
        case _, int():
            return data
    raise TypeError
