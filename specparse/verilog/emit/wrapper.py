"""A module whose Verilog parameters select among the width-parameter variants of a function."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from specparse.source.templates import environment
from specparse.verilog.emit.expressions import bit_range
from specparse.verilog.emit.interface import Interface, Pin
from specparse.verilog.emit.module import PortDeclaration, latency_note
from specparse.verilog.emit.names import Names, comment


class _Variant(NamedTuple):
    values: Mapping[str, int]
    module: str
    ports: Mapping[str, Pin]
    undriven: Sequence[str]

    @property
    def condition(self) -> str:
        return " && ".join(f"{name} == {value}" for name, value in self.values.items())


def render_wrapper(
    name: str,
    parameters: Sequence[str],
    modules: Mapping[tuple[int, ...], Interface],
    header: Sequence[str],
) -> str:
    """`modules` is keyed by the values of `parameters`. The first is the default."""
    pins = {pin.name: pin for module in modules.values() for pin in module.pins}
    names = Names([name, *pins])
    parameters = [names.port(parameter) for parameter in parameters]
    variants = []
    for values, module in modules.items():
        ports = {pin.name: pin for pin in module.pins}
        undriven = [
            p.name for p in pins.values() if p.direction == "output" and p.name not in ports
        ]
        named = dict(zip(parameters, values, strict=True))
        variants.append(_Variant(named, module.name, ports, undriven))
    latencies = [module.timing.stages for module in modules.values()]
    notes = [
        f"With {variant.condition}: {variant.module}. {latency_note(latency)}"
        for variant, latency in zip(variants, latencies, strict=True)
    ]
    return (
        environment()
        .get_template("verilog/wrapper.v.j2")
        .render(
            header=[comment(line) for line in (*header, *notes)],
            name=name,
            parameters=variants[0].values.items(),
            ports=[_port(pin, variants) for pin in pins.values()],
            latency_name=names.wire("LATENCY"),
            latency=_formula(latencies, variants),
            variants=variants,
            block=names.wire("variant"),
            instance=names.wire("chosen"),
        )
    )


def _port(pin: Pin, variants: Sequence[_Variant]) -> PortDeclaration:
    """A port that a variant lacks, since it has no bits there, is one bit wide."""
    versions = [variant.ports.get(pin.name, pin._replace(width=1)) for variant in variants]
    widths = [version.width for version in versions]
    fixed = len(set(widths)) == 1
    extent = bit_range(0, widths[0]) if fixed else f"[{_formula(widths, variants)} - 1:0]"
    return PortDeclaration(pin.name, pin.direction, extent, all(v.signed for v in versions))


def _formula(numbers: Sequence[int], variants: Sequence[_Variant]) -> str:
    """An expression over the parameters that gives each variant its number."""
    if len(set(numbers)) == 1:
        return str(numbers[0])
    pairs = list(zip(numbers, variants, strict=True))
    for parameter, first in variants[0].values.items():
        factor = numbers[0] // (first or 1)
        if all(number == factor * variant.values[parameter] for number, variant in pairs):
            return parameter if factor == 1 else f"{factor} * {parameter}"
    choices = "".join(f"{variant.condition} ? {number} : " for number, variant in pairs[:-1])
    return f"({choices}{numbers[-1]})"
