"""Writes output so that nothing of the user's is lost, and a failure leaves the old output whole.

A folder of output has a JSON listing whose `files` are those that specparse wrote there. Only
these are ever replaced or removed.
"""

import fcntl
import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from specparse.driver.interrupts import uninterrupted
from specparse.source.diagnostics import Code, SpecError, UsageError

FOREIGN_FILE = Code("SP701", "foreign-file")
LISTING = ".specparse-files.json"


def write_file(path: Path, content: str | bytes) -> None:
    """Replaces one file in one step, unless it has this content already."""
    data = _encoded(content)
    with _reporting_failure():
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # Such as /dev/stdout.
        elif _content(path) != data:
            _commit({path.resolve(): data}, ())


def write_folder(
    folder: Path, files: Mapping[str, str | bytes], listing: str = LISTING
) -> list[str]:
    """Makes `folder` hold `files`, and gives the names of those changed or removed.

    If `files` has no `listing`, one is added.
    """
    if listing not in files:
        files = {**files, listing: json.dumps({"files": sorted(files)}, indent=1) + "\n"}
    with locked(folder):
        ours = _listed(folder, listing)
        changed = _changed(folder, files)
        _refuse_foreign(folder, [name for name in changed if name not in ours], listing)
        for name in {os.path.dirname(name): name for name in changed}.values():
            if not _is_inside(folder, name):
                raise UsageError(f"{folder / name} would be written outside {folder}")
        obsolete = _obsolete(folder, ours, files)
        # The listing goes last, so that even a power cut leaves no file of ours unaccounted for.
        order = sorted(changed, key=lambda name: name == listing)
        _commit({folder / name: changed[name] for name in order}, [folder / n for n in obsolete])
        for name in obsolete:
            _remove_empty_parents(folder, name)
    return [*changed, *obsolete]


def stale_files(folder: Path, files: Mapping[str, str | bytes], listing: str) -> list[str]:
    """The names of the files that `write_folder` would change or remove."""
    with _reporting_failure():
        return [*_changed(folder, files), *_obsolete(folder, _listed(folder, listing), files)]


def _refuse_foreign(folder: Path, unlisted: Iterable[str], listing: str) -> None:
    foreign = [name for name in unlisted if os.path.lexists(folder / name)]
    message = "refusing to overwrite a file that specparse did not write"
    remedy = "move it away, or choose another output folder"
    if listing in foreign:
        # Without the listing, every other file would seem foreign too.
        foreign = [listing]
        message += ", or that is damaged, as by a merge conflict"
        remedy = "restore it, move the whole folder away, or choose another output folder"
    if foreign:
        raise SpecError(
            *(FOREIGN_FILE.on_line(str(folder / name), 1, message, remedy) for name in foreign)
        )


def _encoded(content: str | bytes) -> bytes:
    # A file name that is not UTF-8 brings in characters that UTF-8 cannot hold.
    return content.encode(errors="backslashreplace") if isinstance(content, str) else content


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):
        return None


def _changed(folder: Path, files: Mapping[str, str | bytes]) -> dict[str, bytes]:
    encoded = ((name, _encoded(content)) for name, content in files.items())
    return {name: data for name, data in encoded if _content(folder / name) != data}


def _listed(folder: Path, listing: str) -> set[str]:
    """The files that an earlier run wrote: none, if the listing is missing or is not ours."""
    try:
        names = json.loads(_content(folder / listing) or b"")["files"]
    except (ValueError, KeyError, TypeError):
        return set()
    if not isinstance(names, list):
        return set()
    return {listing, *(name for name in names if isinstance(name, str))}


def _obsolete(folder: Path, ours: set[str], files: Mapping[str, object]) -> list[str]:
    unwanted = sorted(ours - files.keys())
    return [name for name in unwanted if (folder / name).is_file() and _is_inside(folder, name)]


def _is_inside(folder: Path, name: str) -> bool:
    return (folder / name).parent.resolve().is_relative_to(folder.resolve())


def _commit(changed: Mapping[Path, bytes], obsolete: Sequence[Path]) -> None:
    """Writes everything beside its place first; only renames and removals touch the old files."""
    staged = {
        path: path.with_name(f".specparse-{os.getpid()}-{n}") for n, path in enumerate(changed)
    }
    try:
        for parent in {path.parent for path in changed}:
            parent.mkdir(parents=True, exist_ok=True)
        for path, data in changed.items():
            staged[path].write_bytes(data)
        with uninterrupted():
            for path in obsolete:
                path.unlink()
            for path in changed:
                staged[path].replace(path)
                del staged[path]
            _remove_bytecode([*obsolete, *changed])
    finally:
        for leftover in staged.values():
            with suppress(OSError):
                leftover.unlink()


def _remove_bytecode(paths: Iterable[Path]) -> None:
    # Python would trust it for a new file of the same size written within the same second.
    modules = {(path.parent, path.stem) for path in paths if path.suffix == ".py"}
    for parent in {parent for parent, _ in modules}:
        for bytecode in parent.glob("__pycache__/*.pyc"):
            if (parent, bytecode.name.partition(".")[0]) in modules:
                bytecode.unlink()


def _remove_empty_parents(folder: Path, name: str) -> None:
    for parent in Path(os.path.relpath(folder / name, folder)).parents[:-1]:
        for empty in (folder / parent / "__pycache__", folder / parent):
            with suppress(OSError):
                empty.rmdir()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes the folder if need be, and keeps other runs from writing to it meanwhile."""
    with _reporting_failure():
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            with suppress(OSError):  # Some network file systems have no locks.
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)


@contextmanager
def _reporting_failure() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"cannot write {error.filename or 'output'}: {error.strerror}") from error
