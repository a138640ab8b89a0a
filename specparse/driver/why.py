"""Finds what a name or a `FILE:LINE` means, and explains its links."""

import os
from pathlib import Path

from specparse.driver.artifacts import built_outputs, read_manifest
from specparse.driver.evidence import load_matrix
from specparse.driver.manifest import MANIFEST
from specparse.driver.workspace import Workspace
from specparse.project.discover import relative
from specparse.report.artifacts import read_marks
from specparse.report.why import Explainer, Explanation
from specparse.source.diagnostics import UsageError, suggest
from specparse.source.files import SourceFile
from specparse.source.reading import read_source


def why(workspace: Workspace, name: str) -> list[Explanation]:
    """`name` is an ID, an ASL or module name, or a source or generated `FILE[:LINE]`."""
    explainer = Explainer(load_matrix(workspace), built_outputs(workspace), workspace.tree.source)
    if found := list(explainer.named(name)):
        return found
    file, _, digits = name.rpartition(":")
    has_line = file and digits.isdecimal() and len(digits) < 10
    file, line = (file, int(digits)) if has_line else (name, None)
    project = workspace.project
    candidates = (folder / file for folder in (Path(), project.root, project.settings.output))
    path = next(filter(os.path.isfile, candidates), None)
    if path is None and has_line:
        raise UsageError(f"there is no file {file}")
    if path is None:
        known = explainer.names()
        hint = suggest(name, known) or suggest(name.upper(), known)
        message = f"no contract, declaration, test, unit or file is called `{name}`"
        raise UsageError(f"{message}; {hint}" if hint else message)
    sources = {*project.files, *project.patches, *project.test_files}
    for source in (relative(path.absolute(), project.root), relative(path.resolve(), project.root)):
        if source in sources:
            _require_line(workspace.tree.source(source), line)
            return explainer.source_line(source, line)
    return _explain_generated(explainer, path.resolve(), file, line)


def _explain_generated(
    explainer: Explainer, path: Path, shown: str, line: int | None
) -> list[Explanation]:
    folder = next((parent for parent in path.parents if (parent / MANIFEST).is_file()), None)
    if folder is None:
        raise UsageError(
            f"{shown} is not a source of this project, nor in a folder with a manifest"
        )
    generated = read_source(folder, path.relative_to(folder).as_posix())
    _require_line(generated, line)
    artifacts = [artifact for artifact in read_manifest(folder) if artifact.path == generated.path]
    if line is None:
        return explainer.generated_line(shown, "", artifacts, None)
    holding = [a for a in artifacts if not a.lines or a.lines[0] <= line <= a.lines[1]]
    marks = read_marks(generated.path, generated.text)
    mark = next((mark for mark in marks if mark.first <= line <= mark.last), None)
    return explainer.generated_line(f"{shown}:{line}", generated.line_text(line), holding, mark)


def _require_line(source: SourceFile, line: int | None) -> None:
    count = source.line_of(len(source.text.rstrip("\n")))
    if line is not None and not 1 <= line <= count:
        raise UsageError(f"{source.path} has no line {line}; its last is {count}")
