"""Writes the traceability report."""

from pathlib import Path

from specparse.driver.artifacts import fresh_outputs
from specparse.driver.evidence import load_matrix
from specparse.driver.output import write_folder
from specparse.driver.workspace import Workspace
from specparse.report.exports import EXPORTS
from specparse.report.html.site import INDEX, render_site

DEFAULT_FOLDER = "build/trace"


def write_site(workspace: Workspace, folder: Path | None = None) -> Path:
    """Writes the HTML report, and gives the path of its first page."""
    folder = folder or workspace.project.root / DEFAULT_FOLDER
    pages = render_site(load_matrix(workspace), fresh_outputs(workspace), workspace.tree.source)
    write_folder(folder, pages)
    return folder / INDEX


def export(workspace: Workspace, format: str) -> str:
    """The report as `json`, `markdown`, `csv` or `oft`."""
    return EXPORTS[format](load_matrix(workspace), fresh_outputs(workspace))
