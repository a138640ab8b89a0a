"""`init`: write a small project that checks, builds and tests, as a place to start."""

import os
from pathlib import Path

from specparse.driver.output import write_file
from specparse.project.settings import NDF_FILE
from specparse.source.diagnostics import UsageError
from specparse.source.templates import environment

_TEMPLATES = "init/"


def init(folder: Path, name: str = "") -> list[Path]:
    """Write the project and give the files written. No file that is there already is touched."""
    files = _render(name or folder.resolve().name)
    if os.path.lexists(folder / ".gitignore"):
        del files[".gitignore"]
    for file in (NDF_FILE, *files):
        if os.path.lexists(folder / file):
            raise UsageError(f"{folder / file} exists already; give `init` another folder")
    for file, text in files.items():
        write_file(folder / file, text)
    return [folder / file for file in files]


def _render(name: str) -> dict[str, str]:
    templates = environment()
    # JSON writes a character past U+FFFF as two escapes, which TOML refuses.
    name = "".join(char if char <= "\ud7ff" else "_" for char in name)
    files = {}
    for template in templates.list_templates(filter_func=lambda t: t.startswith(_TEMPLATES)):
        file = template.removeprefix(_TEMPLATES).removesuffix(".j2")
        files[".gitignore" if file == "gitignore" else file] = templates.get_template(
            template
        ).render(name=name)
    return files
