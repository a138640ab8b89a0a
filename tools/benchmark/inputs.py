"""Prepares scratch copies of the benchmark's inputs."""

import json
import shutil
import subprocess
import time
from itertools import count
from pathlib import Path

from tools.benchmark.measure import Command, from_environment

SUPPORT = ("--test-support", "build/support.asl")
_edits = count(1)


def copy_pto_spec(scratch: Path) -> Path:
    """A copy of the checkout, with its test support generated."""
    copy = scratch / "pto-spec"
    shutil.copytree(from_environment("PTO_SPEC"), copy, ignore=shutil.ignore_patterns(".git"))
    with open(copy / SUPPORT[1], "w") as support:
        generate = [f"{copy}/scripts/generate-asl-decoders", "--kind", "monolithic"]
        subprocess.run(generate, stdout=support, check=True)
    return copy


def overlay_postprocess(pto_spec: Path) -> None:
    units = from_environment("SPECPARSE_SHARED") / "systems/postprocess"
    shutil.copyfile(
        units / "matrix-postprocess.asl", pto_spec / "asl/arch/profile/matrix-postprocess.asl"
    )
    shutil.copyfile(
        units / "matrix-scale.asl", pto_spec / "asl/tile/model/execution/matrix-scale.asl"
    )


def assemble(project: Command, destination: Path) -> Path:
    """The whole model as one file, which is how ASLRef takes it."""
    nodes = json.loads(project.warm("graph", "--format", "json").output)["nodes"]
    destination.write_text("\n".join((project.folder / n["file"]).read_text() for n in nodes))
    return destination


def edit_function(project: Path, name: str) -> None:
    """Adds a statement that no earlier edit added to the body of a function."""
    for path in project.rglob("*.asl"):
        text = path.read_text()
        if (header := text.find(f"func {name}(")) >= 0 and "build" not in path.parts:
            body = text.index("begin", header) + len("begin")
            path.write_text(f"{text[:body]}\n    assert {next(_edits)} > 0;{text[body:]}")
            return
    raise SystemExit(f"{project} has no function {name}")


def let_settle() -> None:
    """The cache does not trust the times of files written in the last two seconds."""
    time.sleep(2.5)
