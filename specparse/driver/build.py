"""Builds the Python model, the Verilog modules and the manifest."""

from __future__ import annotations

import keyword
import re
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from specparse.driver.compiling import compile_model
from specparse.driver.hardware import build_modules
from specparse.driver.manifest import MANIFEST, Artifact, Manifest, artifact, render_manifest
from specparse.driver.output import stale_files, write_folder
from specparse.driver.symbols import resolve_function
from specparse.driver.workspace import Workspace
from specparse.python.code import Options
from specparse.python.package import render_package
from specparse.source.diagnostics import Code, Diagnostic, SpecError

UNTRACED_ARTIFACT = Code("SP702", "untraced-artifact")
STALE_OUTPUT = Code("SP703", "stale-output")

_STALE_FILES_SHOWN = 10


class Output(NamedTuple):
    files: dict[str, str]
    """The text of each file, by its path within the output folder."""
    manifest: Manifest


class Built(NamedTuple):
    output: Output
    changed: list[str]
    """The files that were written or removed."""


def build(workspace: Workspace) -> Built:
    """Writes the output folder. On any error the folder stays as it was."""
    output = _render_as_configured(workspace)
    return Built(output, write_folder(workspace.project.settings.output, output.files, MANIFEST))


def check_built(workspace: Workspace) -> None:
    """Raises `SpecError` if `build` would change the output folder."""
    folder = workspace.project.settings.output
    if stale := stale_files(folder, _render_as_configured(workspace).files, MANIFEST):
        shown = [f"{name} is out of date" for name in stale[:_STALE_FILES_SHOWN]]
        if rest := len(stale) - len(shown):
            shown.append(f"and {rest:,} more")
        found = STALE_OUTPUT.on_line(str(folder), 0, "the output is stale", "run `specparse build`")
        raise SpecError(found._replace(notes=tuple(shown)))


def render(workspace: Workspace) -> Output:
    """All that `build` would write, in memory."""
    files, artifacts = _render_python(workspace)
    hardware = build_modules(workspace)
    links = workspace.links()
    for module in hardware.modules:
        files[module.path] = module.text
        described = artifact("verilog", module.path, module.symbol, links)
        described["module"] = module.name
        described["ports"] = [port._asdict() for port in module.ports]
        described["latency"] = module.latency
        artifacts.append(described)
    manifest = Manifest(
        format=1,
        artifacts=artifacts,
        refused=[{"symbol": found.symbol, "reason": found.reason} for found in hardware.refused],
        files=sorted(files),
    )
    return Output({**files, MANIFEST: render_manifest(manifest)}, manifest)


def package_name(project_name: str) -> str:
    """The name as an identifier that `import` can reach."""
    # Python reads identifiers in this form, whichever way the file system spells a folder.
    letters = normalize("NFKC", project_name)
    name = re.sub(" +", "_", "".join(c if f"_{c}".isidentifier() else " " for c in letters))
    name = name or "model"
    if not name.isidentifier():
        return f"_{name}"
    return f"{name}_" if keyword.iskeyword(name) or name in sys.stdlib_module_names else name


def _render_python(workspace: Workspace) -> tuple[dict[str, str], list[Artifact]]:
    hooks = frozenset(_hook_symbols(workspace))
    model = compile_model(workspace, Options(hooks), assembled=False)
    links = workspace.links()
    name = package_name(workspace.project.name)
    package = render_package(name, model.codes, model.storage, links.origin, hooks)
    artifacts = []
    for summary in workspace.analysis().summaries:
        if summary.kind == "function" and not summary.replaced:
            path, first, last = package.places[summary.symbol]
            artifacts.append(artifact("python", f"python/{path}", summary.symbol, links))
            artifacts[-1]["lines"] = [first, last]
    return {f"python/{path}": text for path, text in package.files.items()}, artifacts


def _hook_symbols(workspace: Workspace) -> Iterator[str]:
    for name in workspace.project.settings.hooks:
        workspace.require_sound()
        yield resolve_function(workspace, name)


def _render_as_configured(workspace: Workspace) -> Output:
    output = render(workspace)
    required = workspace.project.settings.require_trace
    if required and (untraced := _untraced(output.manifest["artifacts"])):
        raise SpecError(*untraced)
    return output


def _untraced(artifacts: Sequence[Artifact]) -> list[Diagnostic]:
    remedy = "put a contract in its unit, or call it from a function that has one"
    places = {(a["source"], a["line"], a["symbol"]): None for a in artifacts if not a["contracts"]}
    return [
        UNTRACED_ARTIFACT.on_line(file, line, f"`{symbol}` traces to no contract", remedy)
        for file, line, symbol in places
    ]
