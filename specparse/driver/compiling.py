"""Compiles every symbol of the model to Python, checking it on the way."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from specparse.driver.analysis import (
    Place,
    Verdict,
    check_declaration,
    errors_in,
    for_each_declaration,
)
from specparse.driver.ledger import Ledger, Passage
from specparse.driver.recording import RecordingProgram
from specparse.python.code import Code, Options
from specparse.source.diagnostics import Diagnostic, SpecError

if TYPE_CHECKING:
    from specparse.driver.workspace import Workspace
    from specparse.ir.program import Program

_Compiled = tuple[Verdict, tuple[Code, ...], tuple[Diagnostic, ...]]
"""A verdict, the code of the declaration's symbols, and the errors met in compiling them."""


class CompiledModel(NamedTuple):
    codes: dict[str, Code]
    """The model's symbols in source order, then those of the standard library that they need."""
    storage: tuple[str, ...]


def compile_model(workspace: Workspace, options: Options, *, assembled: bool) -> CompiledModel:
    """Raises `SpecError` unless the model is sound. `assembled` gives bytecode instead of text."""
    if not workspace.project.complete:
        workspace.require_sound()

    def work(place: Place) -> tuple[_Compiled, tuple[Passage, ...] | None]:
        verdict = check_declaration(workspace, place)
        if errors_in(verdict[0]):
            return (verdict, (), ()), None
        program = RecordingProgram(workspace.specification())
        symbols = [summary.symbol for summary in verdict[1] if not summary.replaced]
        try:
            codes = tuple(compile_one(program, symbol, options, assembled) for symbol in symbols)
        except SpecError as error:
            return (verdict, (), error.diagnostics), None
        return (verdict, codes, ()), tuple({workspace.passage(place), *program.passages})

    ledger: Ledger[Place, _Compiled] = workspace.ledger("python", options_key(options), assembled)
    results = for_each_declaration(workspace, ledger, "Compiling", work)
    workspace.analysis({place: result[0] for place, result in results.items()})
    workspace.require_sound()
    if refusals := [found for result in results.values() for found in result[2]]:
        raise SpecError(*dict.fromkeys(refusals))
    codes = {code.symbol: code for result in results.values() for code in result[1]}
    library, storage = workspace.memo(
        ("library", options_key(options), assembled),
        lambda: _library_and_storage(workspace.specification(), codes, options, assembled),
    )
    return CompiledModel(codes | library, storage)


def compile_one(program: Program, symbol: str, options: Options, assembled: bool) -> Code:
    from specparse.python.compiler import compile_symbol

    code = compile_symbol(program, symbol, options)
    return code.assembled() if assembled else code


def with_needs(
    symbols: Iterable[str], known: Container[str], compile_symbol: Callable[[str], Code]
) -> dict[str, Code]:
    """The code of `symbols` and of all that they need, except what is `known`."""
    codes: dict[str, Code] = {}
    pending = list(symbols)
    while pending:
        symbol = pending.pop()
        if symbol not in known and symbol not in codes:
            codes[symbol] = compile_symbol(symbol)
            pending += codes[symbol].needs
    return dict(sorted(codes.items()))


def options_key(options: Options) -> tuple[object, ...]:
    # A set's text differs from run to run.
    return tuple(sorted(value) if isinstance(value, frozenset) else value for value in options)


def _library_and_storage(
    program: Program, codes: Mapping[str, Code], options: Options, assembled: bool
) -> tuple[dict[str, Code], tuple[str, ...]]:
    needed = {symbol for code in codes.values() for symbol in code.needs}
    library = with_needs(needed, codes, lambda name: compile_one(program, name, options, assembled))
    return library, tuple(program.storage())
