"""Turn files into source text."""

import io
import os

from specparse.source.diagnostics import Code, SpecError, UsageError
from specparse.source.files import SourceFile
from specparse.source.limits import MAX_FILE_BYTES

UNREADABLE = Code("SP001", "unreadable-source")


def read_source(root: str | os.PathLike[str], path: str) -> SourceFile:
    """Read the file that output calls `path`, which is relative to `root`."""
    return decode_source(path, read_bytes(root, path))


def read_bytes(root: str | os.PathLike[str], path: str) -> bytes:
    """The content of a file, refused if it is past the size limit."""
    try:
        with open(os.path.join(root, path), "rb") as file:
            # A pipe or device reports no size, so only a bounded read is safe.
            size = os.fstat(file.fileno()).st_size or MAX_FILE_BYTES
            data = file.read(size + 1) if size <= MAX_FILE_BYTES else None
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    if data is None or len(data) > MAX_FILE_BYTES:
        message = f"this file is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB"
        raise SpecError(UNREADABLE.on_line(path, 1, message))
    return data


def decode_source(path: str, data: bytes) -> SourceFile:
    """Decode UTF-8, dropping a byte-order mark and taking any kind of line ending."""
    try:
        return SourceFile(path, io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read())
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        message = f"this file is not UTF-8 text: byte 0x{error.object[error.start]:02x} is invalid"
        raise SpecError(UNREADABLE.on_line(path, line, message, "save it as UTF-8")) from error
