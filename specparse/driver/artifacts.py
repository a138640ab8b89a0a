"""The generated files that reports speak of: those of the last build, or fresh ones in memory."""

from pathlib import Path

from specparse.driver.manifest import MANIFEST
from specparse.driver.workspace import Workspace
from specparse.links.documents import read_document
from specparse.report.artifacts import Artifact, Outputs, read_artifacts
from specparse.source.diagnostics import UsageError
from specparse.source.reading import read_source

_Build = tuple[list[Artifact], dict[str, str]]


def built_outputs(workspace: Workspace) -> Outputs:
    """What is in the output folder or, before the first build, what would be."""
    settings = workspace.project.settings
    artifacts, files = _last_build(settings.output)
    if not artifacts:
        key = (
            "artifacts",
            workspace.project.name,
            settings.hooks,
            settings.verilog,
            settings.verilog_all,
        )
        artifacts, files = workspace.memo(key, lambda: _next_build(workspace, (".v",)))
    return Outputs(artifacts, files, workspace.tree.source)


def fresh_outputs(workspace: Workspace) -> Outputs:
    """What a build would write now, and any other modules that the last one was asked for."""
    artifacts, files = _next_build(workspace, (".v", ".py"))
    earlier, earlier_files = _last_build(workspace.project.settings.output)
    extra = [a for a in earlier if a.kind == "verilog" and a.path not in files]
    return Outputs(artifacts + extra, earlier_files | files, workspace.tree.source)


def read_manifest(folder: Path) -> list[Artifact]:
    remedy = "restore it, or move the folder away and run `specparse build`"
    return read_document(folder / MANIFEST, "a manifest", 1, read_artifacts, remedy)


def _next_build(workspace: Workspace, suffixes: tuple[str, ...]) -> _Build:
    from specparse.driver.build import render

    output = render(workspace)
    files = {path: text for path, text in output.files.items() if path.endswith(suffixes)}
    return read_artifacts(output.manifest), files


def _last_build(folder: Path) -> _Build:
    """Its artifacts, and the text of its Verilog. A manifest cannot name a file outside."""
    try:
        artifacts = read_manifest(folder)
    except UsageError:
        return [], {}  # Nothing was built, or the folder is another tool's.
    inside = folder.resolve()
    files = {
        path: read_source(folder, path).text
        for path in {artifact.path for artifact in artifacts if artifact.kind == "verilog"}
        if path.endswith(".v")
        and (folder / path).is_file()
        and (folder / path).resolve().is_relative_to(inside)
    }
    return [a for a in artifacts if a.kind != "verilog" or a.path in files], files
