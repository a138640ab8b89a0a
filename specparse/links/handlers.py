"""Finds the functions that carry out each instruction."""

from collections.abc import Collection, Iterator, Sequence

from specparse.ir.summary import Summary
from specparse.links.sets import group
from specparse.project.model import Instruction


def find_handlers(
    instructions: Sequence[Instruction], declarations: Collection[Summary]
) -> Iterator[tuple[str, str]]:
    """Pairs of a function and the file of an instruction that it handles.

    A record's handler is the function of that name. If there is none, the handler is an
    enumeration label that the instruction's own code names, as `Kind_Handler` or `Handler`,
    and the functions outside instruction units that dispatch on that label handle it.
    """
    if not instructions:
        return
    functions = [d for d in declarations if d.kind == "function"]
    by_name = group((function.name, function.symbol) for function in functions)
    by_label: dict[str, list[str]] = {}
    for instruction in instructions:
        for handler in instruction.handlers:
            if handler in by_name:
                yield from ((symbol, instruction.file) for symbol in by_name[handler])
            else:
                by_label.setdefault(instruction.file, []).append(handler)
    instruction_files = {instruction.file for instruction in instructions}
    files_by_label = group(_handler_labels(by_label, functions))
    wanted = set(files_by_label)
    for function in functions:
        if function.file not in instruction_files:
            for label in sorted(wanted.intersection(function.labels)):
                yield from ((function.symbol, file) for file in files_by_label[label])


def _handler_labels(
    handlers: dict[str, list[str]], functions: Sequence[Summary]
) -> Iterator[tuple[str, str]]:
    for function in functions:
        for handler in handlers.get(function.file, ()):
            for label in function.labels:
                if f"_{label}".endswith(f"_{handler}"):
                    yield label, function.file
