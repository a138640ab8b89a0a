"""Global variables. Each field that a function touches gets a port in and a port out."""

from collections.abc import Iterator
from functools import cache, partial

from specparse.ir.evaluator import Evaluator
from specparse.ir.nodes import GlobalRef
from specparse.ir.program import Program
from specparse.ir.types import ArrayType, Size, Type
from specparse.verilog.elaborate import layout
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.constants import lift
from specparse.verilog.elaborate.layout import Path
from specparse.verilog.elaborate.ports import Ports
from specparse.verilog.elaborate.values import Stored, Value


class Storage:
    """`uses` counts accesses to variables, so that a call can be seen to have made none."""

    def __init__(self, c: Circuit, program: Program, evaluator: Evaluator, ports: Ports) -> None:
        self._c = c
        self._program = program
        self._evaluator = evaluator
        self._ports = ports
        self.uses = 0
        self._initial: dict[str, Value] = {}
        self._types: dict[str, Type] = {}
        self._opened: set[tuple[str, Path]] = set()

    def read(self, name: str) -> Value:
        """The value on entry."""
        if name not in self._initial:
            variable = self._program.variable(name)
            if variable.kind == "var":
                type = self._types[name] = layout.concrete(variable.type, self._number)
                self._initial[name] = self._stored(type, _port_name(name), name, ())
            else:
                value = self._evaluator.evaluate(GlobalRef(name, variable.type, mutable=False))
                self._initial[name] = lift(self._c, value)
        self.uses += name in self._types
        return self._initial[name]

    def _number(self, size: Size) -> int:
        return size if isinstance(size, int) else int(self._evaluator.evaluate(size))

    def _stored(self, type: Type, name: str, root: str, path: Path) -> Stored:
        is_scalar = layout.members(type) is None and not isinstance(type, ArrayType)
        return Stored(cache(partial(self._open, type, name, root, path)), is_scalar)

    def _open(self, type: Type, name: str, root: str, path: Path) -> Value:
        parts = layout.members(type)
        if parts is None:
            self._opened.add((root, path))
            return self._ports.input(type, name, "state", root, path)
        return tuple(
            self._stored(part, f"{name}_{field}", root, (*path, position))
            for position, (field, part) in enumerate(parts)
        )

    def write_back(self, written: dict[str, Value]) -> None:
        """Makes the output ports."""
        for *_, before, after in self._leaves(written):
            if after is not before:
                for value in (before, after):
                    if isinstance(value, Stored):
                        value.open()
        for type, name, root, path, _before, after in self._leaves(written):
            if (root, path) in self._opened:
                self._ports.output(type, name, "state", root, path, after)

    def _leaves(
        self, written: dict[str, Value]
    ) -> Iterator[tuple[Type, str, str, Path, Value, Value]]:
        for root in sorted(self._types):
            before = self._initial[root]
            for type, name, path in layout.leaves(self._types[root], _port_name(root)):
                after = layout.part_at(written.get(root, before), path)
                yield type, name, root, path, layout.part_at(before, path), after


def _port_name(variable: str) -> str:
    bare = variable.lstrip("_")
    return bare if bare.isidentifier() else variable
