"""Find the ASL of the graph nodes that other tools generate."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from specparse.project.codes import MISSING_GENERATED, STALE_GENERATED
from specparse.project.discover import relative
from specparse.project.model import GENERATED_PREFIX, GeneratedNode, Unit
from specparse.project.patterns import find_files
from specparse.project.settings import CONFIG_FILE, Generated, Settings
from specparse.source.diagnostics import Diagnostic, UsageError

_NODE = re.compile(GENERATED_PREFIX + r"(\w[\w.-]*)")


def generated_nodes(
    root: Path, settings: Settings, units: Iterable[Unit]
) -> tuple[list[GeneratedNode], list[Diagnostic]]:
    """The nodes that are configured or depended on, and what is wrong with their files."""
    first_user: dict[str, Unit] = {}
    for unit in units:
        for dependency in unit.depends_on:
            if match := _NODE.fullmatch(dependency):
                first_user.setdefault(match[1], unit)
    nodes, faults = [], []
    for name in sorted({*first_user, *settings.generated}):
        source = settings.generated.get(name) or Generated(root / "build" / f"{name}.asl")
        node = GeneratedNode(GENERATED_PREFIX + name, relative(source.file, root))
        nodes.append(node)
        if source.file.is_file():
            faults += _staleness(root, node, source)
            continue
        user = first_user.get(name)
        if not user and not (root / CONFIG_FILE).is_file():
            raise UsageError(f"{node.file}, the source of `{node.id}`, does not exist")
        faults.append(
            MISSING_GENERATED.on_line(
                *((user.file, user.line) if user else (CONFIG_FILE, 1)),
                f"`{node.id}` has not been generated: {node.file} does not exist",
                f"{_remedy(root, node, source)}, or name the file with `--generated {name}=FILE`",
            )
        )
    return nodes, faults


def _staleness(root: Path, node: GeneratedNode, source: Generated) -> list[Diagnostic]:
    written = source.file.stat().st_mtime_ns
    for file in find_files(root, source.inputs, suffix=""):
        if os.stat(os.path.join(root, file)).st_mtime_ns > written:
            message = f"`{node.id}` is stale: its input {file} is newer"
            return [STALE_GENERATED.on_line(node.file, 1, message, _remedy(root, node, source))]
    return []


def _remedy(root: Path, node: GeneratedNode, source: Generated) -> str:
    if source.command:
        return f"run `{source.command}`"
    makefile = root / "Makefile"
    if makefile.is_file() and os.fsencode(node.file) in makefile.read_bytes():
        return f"run `make {node.file}`"
    return f"run the tool that writes {node.file}"
