"""Work out, from the paths that a user gave, a project's root, settings and files."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from specparse.project.codes import INVALID_CONFIGURATION
from specparse.project.patterns import find_files, walk
from specparse.project.settings import (
    CONFIG_FILE,
    NDF_FILE,
    Overrides,
    Settings,
    anchored,
    overridden,
)
from specparse.project.store import Store
from specparse.source.diagnostics import SpecError, UsageError
from specparse.source.reading import decode_source, read_bytes


class Location(NamedTuple):
    root: Path
    loose_files: list[Path]
    """Empty for a project folder."""


class Discovery(NamedTuple):
    """Any of `sources` may turn out to be a test."""

    root: Path
    settings: Settings
    loose: bool
    sources: list[str]

    def list_tests(self) -> list[str]:
        """The other files, which must all be tests."""
        sources = set(self.sources)
        return [file for file in find_files(self.root, self.settings.tests) if file not in sources]


def locate(paths: Sequence[Path], store: Store) -> Location:
    """The folder from which the project's files are named."""
    for path in paths:
        if not path.exists():
            raise UsageError(f"{path} does not exist")
    given = [Path(os.path.abspath(path)) for path in paths or [Path()]]
    given = [path.parent if path.name in (CONFIG_FILE, NDF_FILE) else path for path in given]
    if not any(path.is_dir() for path in given):
        common = Path(os.path.commonpath([file.parent for file in given]))
        return Location(Path.cwd() if common.is_relative_to(Path.cwd()) else common, given)
    if len(given) > 1:
        raise UsageError("give one project folder, or any number of .asl files")
    return Location(_project_root(given[0], store), [])


def discover(location: Location, overrides: Overrides, store: Store) -> Discovery:
    """Read the settings and list the sources."""
    root, loose_files = location
    if loose_files:
        settings = overridden(anchored(Settings(name=loose_files[0].stem), Path.cwd()), overrides)
        sources = dict.fromkeys(relative(file, root) for file in loose_files)
        return Discovery(root, settings, True, list(sources))
    found = _folder(root, overridden(_settings(root, store), overrides))
    if not found.sources:
        raise _no_sources(found)
    return found


def relative(path: Path, root: Path) -> str:
    """How a project names a file: from its root, with `/`."""
    return os.path.relpath(path, root).replace(os.sep, "/")


def is_within(file: str, path: str) -> bool:
    """Whether `path` is the file or a folder above it. Both are named as `relative` names them."""
    return f"{file}/".startswith(f"{path}/")


def configured_root(folder: Path) -> Path | None:
    """The nearest folder with a configuration, from this one up to the top of its repository."""
    for root in (folder, *folder.parents):
        if (root / CONFIG_FILE).is_file() or (root / NDF_FILE).is_file():
            return root
        if (root / ".git").exists():
            break
    return None


def claims(root: Path, paths: Sequence[Path], store: Store) -> bool:
    """Whether each path is, or holds, a source or a test of the project configured at `root`."""
    try:
        found = _folder(root, _settings(root, store))
    except SpecError:
        return True  # Loading it will say what is wrong.
    files = found.sources + found.list_tests()
    names = (relative(path, root) for path in paths)
    return all(any(is_within(file, name) for file in files) for name in names)


def _project_root(folder: Path, store: Store) -> Path:
    """The project above the folder, if that has files in it or the user merely stands there."""
    root = configured_root(folder) or folder
    if root == folder or claims(root, [folder], store):
        return root
    return root if folder == Path.cwd() and not walk(folder, "", ".asl") else folder


def _settings(root: Path, store: Store) -> Settings:
    names = [name for name in (NDF_FILE, CONFIG_FILE) if (root / name).is_file()]
    texts = {name: decode_source(name, read_bytes(root, name)).text for name in names}

    def read() -> Settings:
        from specparse.project.config import read_settings

        return read_settings(texts)

    settings = store.memo(("settings", *texts.items()), read) if texts else Settings()
    return anchored(settings._replace(name=settings.name or root.name), root)


def _folder(root: Path, settings: Settings) -> Discovery:
    if settings.sources:
        sources = find_files(root, settings.sources)
    else:
        from specparse.project.ignored import Ignored

        sources = sorted(walk(root, "", ".asl", Ignored(root, settings.output)))
    return Discovery(root, settings, False, sources)


def _no_sources(found: Discovery) -> Exception:
    patterns = ", ".join(f"`{pattern}`" for pattern in found.settings.sources)
    if not patterns:
        return UsageError(
            f"there is no .asl file in {found.root}; `specparse init` starts a project"
        )
    file = CONFIG_FILE if (found.root / CONFIG_FILE).is_file() else NDF_FILE
    return SpecError(INVALID_CONFIGURATION.on_line(file, 1, f"no .asl file matches {patterns}"))
