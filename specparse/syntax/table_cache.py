"""A safe place for Lark to cache its parse table.

Lark writes its file in place and checks only the first line. So it writes under a private name,
and the file is then renamed after its own checksum: a damaged or half-written one is never read.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

from specparse.source.cache_folder import cache_folder


@contextmanager
def table_file(key: str, use_cache: bool) -> Iterator[str | bool]:
    """The value for Lark's `cache` option: a sound table for this key, or a path for a new one."""
    if not use_cache:
        yield False
        return
    folder = cache_folder() / "grammar"
    stem = f"{crc32(key.encode()):08x}"
    if sound := _find_sound(folder, stem):
        yield str(sound)
        return
    fresh = folder / f"new-{os.urandom(8).hex()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        fresh.touch()
    except OSError:
        yield False
        return
    try:
        yield str(fresh)
        with suppress(OSError):
            fresh.replace(folder / _name(stem, fresh))
    finally:
        with suppress(OSError):
            fresh.unlink()


def _name(stem: str, file: Path) -> str:
    return f"{stem}-{crc32(file.read_bytes()):08x}"


def _find_sound(folder: Path, stem: str) -> Path | None:
    with suppress(OSError):
        for file in folder.iterdir():
            if file.name.startswith(stem) and file.name == _name(stem, file):
                return file
    return None
