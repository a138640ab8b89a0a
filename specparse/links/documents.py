"""Reads and formats the versioned JSON files that specparse keeps for its users."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from specparse.source.diagnostics import UsageError

T = TypeVar("T")


def read_document(path: Path, kind: str, version: int, parse: Callable[[Any], T], remedy: str) -> T:
    """What `parse` makes of the file. It may fail in any way that wrong data makes Python fail."""
    try:
        document = json.loads(path.read_bytes())
        if document["format"] != version:
            raise UsageError(
                f"{path} has format {document['format']!r}, and this version of specparse reads"
                f" {kind} of format {version}; {remedy}"
            )
        return parse(document)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise UsageError(f"{path} is damaged, or is not {kind}; {remedy}") from error


def format_document(version: int, fields: Mapping[str, object]) -> str:
    """JSON with each item of a top-level list on a line of its own, for `grep` and `diff`."""
    members = [f'"format": {version}']
    for name, value in fields.items():
        if isinstance(value, list) and value:
            members.append(f'"{name}": [\n  ' + ",\n  ".join(map(json.dumps, value)) + "\n]")
        else:
            members.append(f'"{name}": {json.dumps(value)}')
    return "{\n" + ",\n".join(members) + "\n}\n"
