"""Finds the code that carries out each instruction.

A record's handler is the function of that name. If there is none, the handler is an enumeration
label that the instruction's own code names, as `Kind_Handler` or `Handler`, and the functions
outside instruction units that dispatch on that label handle it.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from specparse.ir.summary import Summary
from specparse.links.sets import group
from specparse.project.model import Instruction


class Handler(NamedTuple):
    """Instructions are named by their files."""

    instructions: set[str]
    arms: Mapping[str, set[str]]
    """For each function that a dispatcher calls in a `when`, the instructions that lead there."""


def find_handlers(
    instructions: Sequence[Instruction], declarations: Collection[Summary]
) -> dict[str, Handler]:
    if not instructions:
        return {}
    functions = [found for found in declarations if found.kind == "function"]
    symbols = group((function.name, function.symbol) for function in functions)
    wanted = [(found.file, name) for found in instructions for name in found.handlers]
    named = group((symbol, file) for file, name in wanted for symbol in symbols.get(name, ()))
    handlers = {symbol: Handler(set(files), {}) for symbol, files in named.items()}
    unnamed = group((file, name) for file, name in wanted if name not in symbols)
    labels = group(_handler_labels(unnamed, functions))
    own_files = {instruction.file for instruction in instructions}
    for symbol, dispatcher in _dispatchers(
        labels, [f for f in functions if f.file not in own_files]
    ):
        dispatcher.instructions.update(named.get(symbol, ()))
        handlers[symbol] = dispatcher
    return handlers


def _handler_labels(
    handlers: Mapping[str, list[str]], functions: Sequence[Summary]
) -> Iterator[tuple[str, str]]:
    for function in functions:
        for handler in handlers.get(function.file, ()):
            for label in function.labels:
                if f"_{label}".endswith(f"_{handler}"):
                    yield label, function.file


def _dispatchers(
    files: Mapping[str, list[str]], functions: Sequence[Summary]
) -> Iterator[tuple[str, Handler]]:
    """Those with a `when` for a label; if no function has one, those that name it at all."""
    wanted = set(files)
    naming = [function for function in functions if not wanted.isdisjoint(function.labels)]
    in_arms = {f.symbol: {label for labels, _ in f.cases for label in labels} for f in naming}
    without_arm = wanted.difference(*in_arms.values())
    for function in naming:
        handled = wanted & in_arms[function.symbol] | without_arm.intersection(function.labels)
        arms: dict[str, set[str]] = {}
        for labels, callees in function.cases:
            for label in wanted.intersection(labels):
                for callee in callees:
                    arms.setdefault(callee, set()).update(files[label])
        if handled:
            yield (
                function.symbol,
                Handler({file for label in handled for file in files[label]}, arms),
            )
