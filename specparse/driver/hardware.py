"""Builds the Verilog modules that a project asks for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from specparse.driver.hardware_plans import plan_modules
from specparse.driver.parallel import core_count, parallel_map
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

    compiler = Compiler(workspace.specification(), workspace.links().origin, plans)

    def attempt(plan: Plan) -> _Outcome:
        try:
            return compiler.module(plan)
        except SpecError as error:
            return list(error.diagnostics)

    # Neighbours share a worker, as they share callees.
    size = max(1, min(_LARGEST_BATCH, len(plans) // (16 * core_count())))
    batches = [plans[start : start + size] for start in range(0, len(plans), size)]
    with workspace.progress("Building Verilog", len(plans)) as advance:
        results = parallel_map(
            lambda batch: [attempt(plan) for plan in batch], batches, done=lambda b: advance(len(b))
        )
    outcomes = list(zip(plans, (outcome for batch in results for outcome in batch), strict=True))
    built = [outcome for _, outcome in outcomes if isinstance(outcome, Module)]
    failed = [(plan, outcome) for plan, outcome in outcomes if isinstance(outcome, list)]
    if errors := [error for plan, found in failed if not plan.optional for error in found]:
        raise SpecError(*dict.fromkeys(errors))
    wrapped = defaultdict(list)
    for module in built:
        if module.plan.wrapper:
            wrapped[module.plan.wrapper].append(module)
    wrappers = [compiler.wrapper(name, variants) for name, variants in wrapped.items()]
    refused = tuple(Refusal(plan.symbol, _reason(found[0])) for plan, found in failed)
    return Hardware((*built, *wrappers), refused)


def _reason(found: Diagnostic) -> str:
    reason = f"{found.code} {found.rule}: {found.message} ({found.file}:{found.line})"
    return f"{reason}; {found.help}" if found.help else reason
