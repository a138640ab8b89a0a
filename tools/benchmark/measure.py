"""Runs a command, and measures its wall time and the memory of its largest process."""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

Row = tuple[str, ...]


class Unavailable(Exception):
    """An input of the benchmark is missing."""


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    @property
    def time(self) -> str:
        return duration(self.seconds)

    @property
    def memory(self) -> str:
        return f"{self.megabytes:.0f} MB"


def duration(seconds: float) -> str:
    for unit, size in (("h", 3600), ("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def from_environment(variable: str) -> Path:
    if not os.environ.get(variable):
        raise Unavailable(f"{variable} is not set")
    return Path(os.environ[variable]).resolve()


def measure(*command: object, cwd: Path, setup: Callable[[], None] | None = None) -> Measured:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        words = list(map(str, command))
        process = subprocess.Popen(words, cwd=cwd, stdout=output, stderr=errors, preexec_fn=setup)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise SystemExit(f"{' '.join(words)} failed:\n{errors.read()[-2000:]}")
        return Measured(seconds, usage.ru_maxrss / 1024, output.read())


def median(run: Callable[[], Measured], times: int = 5) -> Measured:
    return sorted(run() for _ in range(times))[times // 2]


def aslref(*args: object, cwd: Path) -> Measured:
    def lift_stack_limit() -> None:
        _, most = resource.getrlimit(resource.RLIMIT_STACK)
        resource.setrlimit(resource.RLIMIT_STACK, (most, most))

    return measure(from_environment("ASLREF"), *args, cwd=cwd, setup=lift_stack_limit)


class Command:
    """The installed `specparse`, run in one folder with a cache of its own."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder = folder
        self._cache = Path(tempfile.mkdtemp(dir=scratch))

    def warm(self, *args: object) -> Measured:
        os.environ["SPECPARSE_CACHE_DIR"] = str(self._cache)
        return measure(Path(sys.executable).with_name("specparse"), *args, cwd=self.folder)

    def cold(self, *args: object) -> Measured:
        shutil.rmtree(self._cache, ignore_errors=True)
        return self.warm(*args)
