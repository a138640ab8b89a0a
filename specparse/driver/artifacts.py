"""The generated files that reports speak of: those of the last build, or fresh ones in memory."""

from pathlib import Path

from specparse.driver.manifest import MANIFEST
from specparse.driver.workspace import Workspace
from specparse.links.documents import read_document
from specparse.report.artifacts import Artifact, Outputs, read_artifacts
from specparse.source.reading import read_source


def built_outputs(workspace: Workspace) -> Outputs:
    """What is in the output folder or, before the first build, what would be."""
    artifacts, files = _last_build(workspace.project.settings.output)
    if not artifacts:
        return fresh_outputs(workspace)
    return Outputs(artifacts, files, workspace.tree.source)


def fresh_outputs(workspace: Workspace) -> Outputs:
    """What a build would write now, and any other modules that the last one was asked for."""
    from specparse.driver.build import render

    fresh = render(workspace)
    artifacts, files = _last_build(workspace.project.settings.output)
    extra = [a for a in artifacts if a.kind == "verilog" and a.path not in fresh.files]
    return Outputs(
        read_artifacts(fresh.manifest) + extra, files | fresh.files, workspace.tree.source
    )


def read_manifest(folder: Path) -> list[Artifact]:
    return read_document(
        folder / MANIFEST, "a manifest", 1, read_artifacts, "run `specparse build`"
    )


def _last_build(folder: Path) -> tuple[list[Artifact], dict[str, str]]:
    """Its artifacts, and the text of its Verilog. A manifest cannot name a file outside."""
    if not (folder / MANIFEST).is_file():
        return [], {}
    artifacts = read_manifest(folder)
    inside = folder.resolve()
    files = {
        path: read_source(folder, path).text
        for path in {artifact.path for artifact in artifacts if artifact.kind == "verilog"}
        if path.endswith(".v")
        and (folder / path).is_file()
        and (folder / path).resolve().is_relative_to(inside)
    }
    return [a for a in artifacts if a.kind != "verilog" or a.path in files], files
