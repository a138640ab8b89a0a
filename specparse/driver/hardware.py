"""Builds the Verilog modules that a project asks for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from specparse.driver.hardware_plans import plan_modules
from specparse.driver.ledger import Ledger, Passage
from specparse.driver.parallel import core_count, parallel_map
from specparse.driver.recording import RecordingProgram
from specparse.links.link import Origin
from specparse.project.settings import VerilogModule
from specparse.source.diagnostics import Diagnostic, SpecError
from specparse.verilog.modules import Hardware, Module, Plan, Refusal

if TYPE_CHECKING:
    from specparse.driver.workspace import Workspace

_Outcome = Module | list[Diagnostic]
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
    # Neighbours share a worker, as they share callees.
    size = max(1, min(_LARGEST_BATCH, len(missing) // (16 * core_count())))
    batches = [missing[start : start + size] for start in range(0, len(missing), size)]
    with workspace.progress("Building Verilog", len(missing)) as advance:
        results = parallel_map(
            lambda batch: list(map(attempt, batch)), batches, done=lambda b: advance(len(b))
        )
    for plan, (outcome, passages) in zip(missing, chain.from_iterable(results), strict=True):
        outcomes[plan] = outcome
        ledger.put(keys[plan], outcome, passages)
    ledger.save(workspace.analysis().evaluated)
    return {plan: outcomes[plan] for plan in plans}


def _reason(found: Diagnostic) -> str:
    reason = f"{found.code} {found.rule}: {found.message} ({found.file}:{found.line})"
    return f"{reason}; {found.help}" if found.help else reason
