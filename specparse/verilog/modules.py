"""What to build, and what comes of it: plain data that is cheap to import, cache and send."""

from typing import NamedTuple

from specparse.project.settings import Bound
from specparse.verilog.emit.interface import Interface, Pin, Timing
from specparse.verilog.netlist.patterns import Pattern


class Plan(NamedTuple):
    """A module to build. An `optional` one that cannot be built is no error."""

    name: str
    symbol: str
    widths: tuple[int, ...] = ()
    timing: Timing = Timing()
    bounds: tuple[Bound, ...] = ()
    wrapper: str = ""
    optional: bool = False


class Module(NamedTuple):
    """One Verilog file. A wrapper has no `interface`, and is otherwise as its default variant."""

    plan: Plan
    text: str
    ports: tuple[Pin, ...]
    submodules: tuple[str, ...] = ()
    interface: Interface | None = None
    patterns: tuple[Pattern, ...] = ()

    @property
    def name(self) -> str:
        return self.plan.name

    @property
    def symbol(self) -> str:
        return self.plan.symbol

    @property
    def latency(self) -> int:
        return self.plan.timing.stages

    @property
    def path(self) -> str:
        """Its place in the output folder."""
        return f"verilog/{self.name}.v"


class Refusal(NamedTuple):
    symbol: str
    reason: str


class Hardware(NamedTuple):
    modules: tuple[Module, ...] = ()
    refused: tuple[Refusal, ...] = ()
