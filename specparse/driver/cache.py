"""Keeps results between runs. Whatever is missing, damaged or unwritable is computed again."""

import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha1
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

import specparse
from specparse.source.cache_folder import cache_folder

T = TypeVar("T")

_DAY = 24 * 3600
_LIFETIME = 14 * _DAY


def digest(data: bytes) -> bytes:
    return sha1(data, usedforsecurity=False).digest()


@cache
def _tool_identity() -> bytes:
    """Differs between releases, and between any two states of a checkout of specparse."""
    stamps = [(specparse.__version__, sys.version, 0)]
    for folder, subfolders, files in os.walk(specparse.__path__[0], followlinks=True):
        subfolders[:] = sorted(name for name in subfolders if name != "__pycache__")
        for name in sorted(files):
            status = os.stat(f"{folder}/{name}")
            stamps.append((name, str(status.st_mtime_ns), status.st_size))
    return digest(repr(stamps).encode())


class Cache:
    """Pickled values under keys that are nested tuples of strings and numbers."""

    def __init__(self, enabled: bool = True) -> None:
        self.enabled = enabled
        self._folder = cache_folder() / "results" if enabled else Path()

    def load(self, key: object) -> Any:
        """The value saved under `key`, or `None`."""
        if not self.enabled:
            return None
        name = _name(key)
        try:
            with open(self._folder / name, "rb") as file:
                check, data = file.read(4), file.read()
        except OSError:
            return None
        return pickle.loads(data) if check == _checksum(name, data) else None

    def save(self, key: object, value: object) -> None:
        if not self.enabled:
            return
        name = _name(key)
        data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        staged = self._folder / f"{name}.{os.getpid()}"
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with open(staged, "wb") as file:
                file.write(_checksum(name, data))
                file.write(data)
            staged.replace(self._folder / name)
            self._prune()

    def memo(self, key: object, compute: Callable[[], T]) -> T:
        """`compute()`, which `key` must determine."""
        found: tuple[T] | None = self.load(key)
        if found is None:
            found = (compute(),)
            self.save(key, found)
        return found[0]

    def _prune(self) -> None:
        """Once a day, removes what was written long ago."""
        marker, now = self._folder / "pruned", time.time()
        if marker.exists() and now - marker.stat().st_mtime < _DAY:
            return
        marker.touch()
        for entry in self._folder.glob("*.cached*"):
            if now - entry.stat().st_mtime > _LIFETIME:
                entry.unlink()


def _name(key: object) -> str:
    return digest(_tool_identity() + repr(key).encode()).hex() + ".cached"


def _checksum(name: str, data: bytes) -> bytes:
    return crc32(data, crc32(name.encode())).to_bytes(4)
