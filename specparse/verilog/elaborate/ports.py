"""Makes the ports of a module, and finds a range for each integer that is declared without one."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from specparse.ir.types import ArrayType, IntType, RealType, StringType, Type
from specparse.verilog.elaborate import layout, linear, logic, markers, reals
from specparse.verilog.elaborate.circuit import Circuit
from specparse.verilog.elaborate.facts import Facts
from specparse.verilog.elaborate.intervals import clip
from specparse.verilog.elaborate.layout import Path
from specparse.verilog.elaborate.refusal import (
    MAX_PORT_BITS,
    PORT_TOO_WIDE,
    STATE_TOO_LARGE,
    UNBOUNDED_PORT,
    UNSUPPORTED_PORT,
    Refusal,
)
from specparse.verilog.elaborate.values import Int, Marked, Real, Stored, Value, items_of
from specparse.verilog.netlist.module import Port
from specparse.verilog.netlist.nodes import Node

Bounds = Mapping[str, tuple[int, ...]]
"""By port name: the least value, the greatest and, for a real, the bits after the point."""
Role = Literal["argument", "result", "state"]

_TRIAL = 2**160
"""An integer input with no range is first tried this large, to see what the assertions leave."""


class Ports:
    def __init__(self, c: Circuit, bounds: Bounds) -> None:
        self._c = c
        self._bounds = bounds
        self.inputs: list[tuple[Port, Node]] = []
        self.outputs: list[tuple[Port, Node]] = []
        self.faults: list[Node] = []
        """Each is 1 where some input is outside its type."""
        self._trial_names: dict[int, str] = {}
        self._trial_types: list[IntType] = []
        self._trials: list[tuple[str, Int]] = []

    def input(self, type: Type, name: str, role: Role, root: str, path: Path) -> Value:
        port = self._port(self._bounded(type, name, role), name, role, root, path, "_in")
        b = self._c.builder
        # The builder tells inputs apart by name, and two ports can have the same one until later.
        while any(port.name == other.name for other, _ in self.inputs):
            port = replace(port, name=f"{port.name}_")
        node = b.input(port.name, port.width, port.signed) if port.width else b.zero
        if port.width:
            self.inputs.append((port, node))
        if isinstance(type, RealType):
            steps = self._admit(self._c.integer(node), self._steps(name))
            return reals.from_integer(self._c, steps, linear.const(port.scale))
        with self._c.knowing(Facts({})):
            return layout.unpack(self._c, port.type, node, self._admit)

    def _admit(self, x: Int, type: Type) -> Int:
        c = self._c
        if id(type) in self._trial_names:
            self._trials.append((self._trial_names[id(type)], x))
        with c.knowing(Facts({})):
            self.faults.append(c.builder.not_(logic.member(c, x, layout.values_of(type)).node))
        return layout.trusted(x, type)

    def output(
        self, type: Type, name: str, role: Role, root: str, path: Path, value: Value
    ) -> None:
        c = self._c
        if isinstance(type, RealType):
            port = self._port(self._bounded(type, name, role), name, role, root, path, "_out")
            node = c.tight_node(self._in_steps(name, value, port.scale))
        else:
            port = self._port(self._fitted(type, name, [value]), name, role, root, path, "_out")
            node = layout.pack(c, port.type, value)
        if port.width:
            self.outputs.append((port, node))

    def _port(self, type: Type, name: str, role: Role, root: str, path: Path, way: str) -> Port:
        held = self._steps(name) if isinstance(type, RealType) else type
        scale = -self._bounds[name][2] if isinstance(type, RealType) else 0
        width = layout.width(held)
        if width > MAX_PORT_BITS:
            raise _too_wide(name, width, role)
        name += way if role == "state" else ""
        return Port(name, width, layout.is_signed(held), type, role, root, path, scale)

    def _steps(self, name: str) -> IntType:
        """The integers that stand for the values of a real port."""
        lo, hi, places = self._bounds[name]
        return IntType(((lo << places, hi << places),))

    def _in_steps(self, name: str, value: Value, scale: int) -> Int:
        c = self._c
        value = value.open() if isinstance(value, Stored) else value
        if isinstance(value, Marked):
            value = markers.merged(self._c, value)
        assert isinstance(value, Real)
        scaled = reals.scale(value, linear.const(-scale))
        steps = reals.round_down(c, scaled)
        exact = reals.equal(c, scaled, reals.from_integer(c, steps))
        if exact is not c.true:
            raise _unbounded_real(name)
        return self._proved(name, steps, self._steps(name))

    def _proved(self, name: str, x: Int, type: IntType) -> Int:
        if logic.member(self._c, self._c.tighten(x), layout.values_of(type)) is self._c.true:
            return x
        raise Refusal(
            UNBOUNDED_PORT,
            f"`{name}` cannot be shown to stay within its configured bounds",
            "widen the bounds, or `assert` them before the value is returned",
        )

    def _bounded(self, type: Type, name: str, role: Role, packed: bool = False) -> Type:
        """An input's type, with a range for every integer."""
        match type:
            case IntType(ranges) if name in self._bounds:
                lo, hi = self._bounds[name][:2]
                return IntType(clip(layout.values_of(type), lo, hi) if ranges else ((lo, hi),))
            case IntType(None):
                self._trial_types.append(trial := IntType(((-_TRIAL, _TRIAL - 1),)))
                self._trial_names[id(trial)] = name
                return trial
            case ArrayType():
                return replace(type, element=self._bounded(type.element, name, role, True))
            case RealType() if packed or len(self._bounds.get(name, ())) < 3:
                raise _unbounded_real(name)
            case StringType():
                raise Refusal(
                    UNSUPPORTED_PORT,
                    f"`{name}` is a string, which no port can carry",
                    "use an enumeration, or build a function that calls this one",
                )
        parts = layout.members(type)
        if parts is None:
            return type
        bounded = [self._bounded(part, f"{name}_{field}", role, packed) for field, part in parts]
        return layout.with_members(type, bounded)

    def _fitted(self, type: Type, name: str, values: Sequence[Value]) -> Type:
        """An output's type. An integer with no range gets the one that is proved."""
        opened = [value.open() if isinstance(value, Stored) else value for value in values]
        match type:
            case IntType(None):
                numbers = [self._c.tighten(x) for x in opened if isinstance(x, Int)]
                ends = [end for x in numbers for end in (x.lo, x.hi)]
                ends += self._bounds.get(name, ())[:2]
                return IntType(((min(ends, default=0), max(ends, default=0)),))
            case ArrayType():
                elements = [item for value in opened for item in items_of(value)]
                return replace(type, element=self._fitted(type.element, name, elements))
            case RealType() | StringType():
                return self._bounded(type, name, "result", packed=True)
        parts = layout.members(type)
        if parts is None:
            return type
        fitted = [
            self._fitted(part, f"{name}_{field}", [items_of(value)[at] for value in opened])
            for at, (field, part) in enumerate(parts)
        ]
        return layout.with_members(type, fitted)

    def check_result(self, type: Type, name: str) -> None:
        """Refuses early a result that no value could make fit."""
        for leaf, port_name, path in layout.leaves(type, name):
            trial = Ports(self._c, self._bounds)
            bounded = trial._bounded(leaf, port_name, "result")
            if not trial._trial_types:
                trial._port(bounded, port_name, "result", "", path, "")

    def found_bounds(self) -> dict[str, tuple[int, ...]]:
        """The ranges that the checks so far leave to the inputs declared with none."""
        found: dict[str, tuple[int, ...]] = {}
        for name, x in self._trials:
            x = self._c.facts.sharpen(x)
            if x.lo < -_TRIAL // 2 or x.hi > _TRIAL // 2:
                raise Refusal(
                    UNBOUNDED_PORT,
                    f"`{name}` is an integer with no bounds, so its port has no width",
                    "constrain its type, `assert` its range, or set `bounds` for the module",
                )
            ends = x.lo, x.hi, *found.get(name, ())
            found[name] = min(ends), max(ends)
        return found


def _unbounded_real(name: str) -> Refusal:
    return Refusal(
        UNBOUNDED_PORT,
        f"`{name}` is a real, and has no fixed-point format that holds it exactly",
        "build a function that encodes it as bits, or set `bounds` for the module to "
        "`[least, greatest, fraction_bits]`",
    )


def _too_wide(name: str, width: int, role: Role) -> Refusal:
    size = f"{width:,} bits, and a port can have {MAX_PORT_BITS:,}"
    if role == "state":
        remedy = "build a function that takes the part it needs as an argument"
        return Refusal(STATE_TOO_LARGE, f"the state `{name}` has {size}", remedy)
    return Refusal(PORT_TOO_WIDE, f"`{name}` has {size}", "pass only the part that is needed")
