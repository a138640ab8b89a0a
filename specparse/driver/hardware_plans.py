"""Turns requests for Verilog into plans: checks them, and gives each module a distinct name."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from specparse.driver.symbols import resolve_function
from specparse.project.settings import VerilogModule
from specparse.source.diagnostics import Code, SpecError, UsageError
from specparse.verilog.emit.interface import Timing
from specparse.verilog.emit.names import escaped
from specparse.verilog.modules import Plan

if TYPE_CHECKING:
    from specparse.driver.workspace import Workspace

BAD_REQUEST = Code("SP551", "bad-module-request")
MAX_STAGES = 1000
_MAX_NAME = 100
"""Verilator replaces much longer names with a hash, and then cannot find their files."""


def plan_modules(
    workspace: Workspace, requests: Sequence[VerilogModule], everything: bool
) -> list[Plan]:
    """A plan for each distinct request; with `everything`, an optional one for each function."""
    asked: dict[Plan, VerilogModule] = {}
    for request in requests:
        asked.setdefault(_plan(workspace, request), request)
    variants = Counter((plan.symbol, plan.timing) for plan in asked if plan.widths)
    names = _ModuleNames(asked)
    plans = []
    for plan, request in asked.items():
        has_siblings = variants[plan.symbol, plan.timing] > 1
        suffix = f"_p{plan.timing.stages}" if plan.timing.stages else ""
        wrapper = plan.wrapper or (names.wrapper(plan.symbol + suffix) if has_siblings else "")
        values = "".join(f"_{name}{value}" for name, value in request.parameters if wrapper)
        name = plan.name or names.free(plan.symbol + values.replace("-", "m") + suffix)
        plans.append(plan._replace(name=name, wrapper=wrapper))
    if everything:
        built = {plan.symbol for plan in asked if not plan.name and not plan.timing.stages}
        for found in workspace.analysis().summaries:
            if found.kind == "function" and not found.replaced and found.symbol not in built:
                plans.append(Plan(names.free(found.symbol), found.symbol, optional=True))
    return plans


def _refusal(request: VerilogModule, message: str, remedy: str = "") -> Exception:
    if request.line:
        return SpecError(BAD_REQUEST.on_line("specparse.toml", request.line, message, remedy))
    return UsageError(f"{message}; {remedy}" if remedy else message)


def _plan(workspace: Workspace, request: VerilogModule) -> Plan:
    try:
        symbol = resolve_function(workspace, request.function)
    except UsageError as error:
        raise _refusal(request, str(error)) from None
    if request.stages > MAX_STAGES:
        raise _refusal(request, f"a pipeline has at most {MAX_STAGES} stages")
    if (request.valid or request.enable) and not request.stages:
        raise _refusal(request, "`valid` and `enable` are for pipelines", "give `stages` too")
    for name in (request.name, request.wrapper):
        if name and not (name.isascii() and name.isidentifier() and escaped(name) == name):
            raise _refusal(request, f"`{name}` cannot name a Verilog module")
        if len(name) > _MAX_NAME:
            raise _refusal(request, f"a module's name has at most {_MAX_NAME} characters")
    timing = Timing(request.stages, request.valid, request.enable)
    widths = _widths(workspace, symbol, request)
    return Plan(request.name, symbol, widths, timing, request.bounds, request.wrapper)


def _widths(workspace: Workspace, symbol: str, request: VerilogModule) -> tuple[int, ...]:
    function = workspace.specification().function(symbol)
    names = [local.name for local in function.params[: function.width_count]]
    given = dict(request.parameters)
    if unknown := [name for name in given if name not in names]:
        raise _refusal(request, f"`{symbol}` has no width parameter `{unknown[0]}`")
    if request.wrapper and not names:
        raise _refusal(request, f"`{symbol}` has no width parameter for a wrapper to select by")
    if missing := [name for name in names if name not in given]:
        example = ", ".join(f"{name} = 8" for name in names)
        message = f"`{symbol}` needs a value for its width parameter `{missing[0]}`"
        remedy = f"list it under [[verilog]] in specparse.toml, with parameters = {{ {example} }}"
        raise SpecError(BAD_REQUEST.at(function.span, message, remedy))
    return tuple(given[name] for name in names)


class _ModuleNames:
    """Names that differ even where files' names ignore case. Those given by the user come first."""

    def __init__(self, asked: dict[Plan, VerilogModule]) -> None:
        self._taken: set[str] = set()
        self._automatic: dict[str, str] = {}
        wrapped: dict[str, list[Plan]] = {}
        for plan, request in asked.items():
            siblings = wrapped.setdefault(plan.wrapper, []) if plan.wrapper else []
            for name in filter(None, (plan.name, "" if siblings else plan.wrapper)):
                if name.lower() in self._taken:
                    raise _refusal(request, f"two modules are named `{name}`, ignoring case")
                self._taken.add(name.lower())
            if any(s.symbol != plan.symbol or s.widths == plan.widths for s in siblings):
                message = f"`{plan.wrapper}` must wrap one function, with different parameters"
                raise _refusal(request, message)
            siblings.append(plan)

    def free(self, wish: str) -> str:
        stem = name = escaped(wish[:_MAX_NAME])
        count = 1
        while name.lower() in self._taken:
            count += 1
            name = f"{stem}_{count}"
        self._taken.add(name.lower())
        return name

    def wrapper(self, wish: str) -> str:
        if wish not in self._automatic:
            self._automatic[wish] = self.free(wish)
        return self._automatic[wish]
