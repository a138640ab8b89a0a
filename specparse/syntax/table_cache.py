"""A safe place for Lark to cache its parse table.

Lark writes its file in place and checks only the first line. So each writer gets a file of its
own, and afterwards vouches for it with an empty file named after its checksum. A damaged or
half-written table has no such seal, and is never read.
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
    folder = cache_folder().absolute() / "grammar"
    stem = f"{crc32(os.fsencode(folder) + key.encode()):08x}"  # Lark's own key has the path too.
    if sound := _find_sound(folder, stem):
        yield str(sound)
        return
    fresh = folder / f"{stem}-{os.urandom(8).hex()}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    yield os.access(folder, os.W_OK) and str(fresh)
    with suppress(OSError):
        _seal(fresh).touch()


def _seal(table: Path) -> Path:
    return table.with_suffix(f".{crc32(table.read_bytes()):08x}")


def _find_sound(folder: Path, stem: str) -> Path | None:
    with suppress(OSError):
        for seal in folder.iterdir():
            if seal.name.startswith(stem) and seal.suffix:
                table = seal.with_suffix("")
                if table.is_file() and _seal(table) == seal:
                    return table
    return None
