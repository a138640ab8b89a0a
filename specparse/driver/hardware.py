"""Builds the Verilog modules that a project asks for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from specparse.driver.hardware_plans import plan_modules
from specparse.driver.ledger import Ledger, Passage
from specparse.driver.parallel import core_count, parallel_map
from specparse.driver.recording import RecordingProgram
from specparse.ir.summary import Summary
from specparse.links.link import Origin
from specparse.project.settings import VerilogModule
from specparse.source.diagnostics import Diagnostic, SpecError
from specparse.verilog.modules import Hardware, Module, Plan, Refusal

if TYPE_CHECKING:
    from specparse.driver.workspace import Workspace

_Outcome = Module | list[Diagnostic]
_Job = TypeVar("_Job")
_LARGEST_BATCH = 32


def build_modules(workspace: Workspace) -> Hardware:
    """The modules in the settings. Raises `SpecError` if one asked for by name cannot be built."""
    settings = workspace.project.settings
    return build_requested(workspace, settings.verilog, settings.verilog_all)


def build_requested(
    workspace: Workspace, requests: Sequence[VerilogModule], everything: bool
) -> Hardware:
    """With `everything`, also each function that can be built, and a refusal for each other."""
    if not requests and not everything:
        return Hardware()
    workspace.require_sound()
    return workspace.memo(
        ("verilog", tuple(requests), everything),
        lambda: _build(workspace, plan_modules(workspace, requests, everything)),
    )


def _build(workspace: Workspace, plans: Sequence[Plan]) -> Hardware:
    from specparse.verilog.compiler import Compiler

    outcomes = _outcomes(workspace, plans)
    built = [outcome for outcome in outcomes.values() if isinstance(outcome, Module)]
    failed = {plan: outcome for plan, outcome in outcomes.items() if isinstance(outcome, list)}
    if errors := [error for plan, found in failed.items() if not plan.optional for error in found]:
        raise SpecError(*dict.fromkeys(errors))
    wrapped = defaultdict(list)
    for module in built:
        if module.plan.wrapper:
            wrapped[module.plan.wrapper].append(module)
    compiler = Compiler(workspace.specification(), workspace.links().origin, ())
    wrappers = [compiler.wrapper(name, variants) for name, variants in wrapped.items()]
    refused = tuple(Refusal(plan.symbol, _reason(found[0])) for plan, found in failed.items())
    return Hardware((*built, *wrappers), refused)


def _outcomes(workspace: Workspace, plans: Sequence[Plan]) -> dict[Plan, _Outcome]:
    """Compiles, in parallel, only the plans that an edit may have changed."""
    from specparse.verilog.compiler import Compiler

    named, origin_of = [plan for plan in plans if not plan.optional], workspace.links().origin
    specification = workspace.specification()

    def attempt(plan: Plan) -> tuple[_Outcome, tuple[Passage, ...]]:
        program = RecordingProgram(specification)
        try:
            return Compiler(program, origin_of, named).module(plan), tuple(program.passages)
        except SpecError as error:
            places = ((d.file, 0, 0) for d in error.diagnostics if d.file in workspace.layouts)
            return list(error.diagnostics), (*program.passages, *places)

    ledger: Ledger[tuple[Plan, Origin], _Outcome] = workspace.ledger("verilog", named)
    keys = {plan: (plan, origin_of(plan.symbol)) for plan in plans}
    outcomes = {plan: known for plan in plans if (known := ledger.get(keys[plan]))}
    missing = [plan for plan in plans if plan not in outcomes]
    summaries = {found.symbol: found for found in workspace.analysis().summaries}
    batches = dealt(missing, lambda plan: _lines_reached(plan.symbol, summaries), 16)
    with workspace.progress("Building Verilog", len(missing)) as advance:
        results = parallel_map(
            lambda batch: list(map(attempt, batch)), batches, done=lambda b: advance(len(b))
        )
    for plan, (outcome, passages) in zip(chain(*batches), chain(*results), strict=True):
        outcomes[plan] = outcome
        ledger.put(keys[plan], outcome, passages)
    ledger.save(workspace.analysis().evaluated)
    return {plan: outcomes[plan] for plan in plans}


def dealt(jobs: Sequence[_Job], weight: Callable[[_Job], int], per_core: int) -> list[list[_Job]]:
    """Batches that share out the heavy jobs, heaviest first, so that all cores end together."""
    count = max(per_core * core_count(), -(-len(jobs) // _LARGEST_BATCH))
    ordered = sorted(jobs, key=weight, reverse=True)
    return [ordered[start::count] for start in range(min(count, len(jobs)))]


def _lines_reached(symbol: str, summaries: Mapping[str, Summary]) -> int:
    """The source that a module may be made from: a guess at how long it takes to build."""
    lines, seen, pending = 0, {symbol}, [symbol]
    while pending:
        if (found := summaries.get(pending.pop())) and found.kind == "function":
            lines += found.end_line - found.line
            pending += (used for used in found.uses if used not in seen)
            seen.update(found.uses)
    return lines


def _reason(found: Diagnostic) -> str:
    reason = f"{found.code} {found.rule}: {found.message} ({found.file}:{found.line})"
    return f"{reason}; {found.help}" if found.help else reason
