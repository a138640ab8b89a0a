"""The arguments and flags that every command that reads sources shares."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from specparse.cli.progress import progress_bar
from specparse.cli.reporting import reporting_errors
from specparse.driver.workspace import Workspace
from specparse.project.settings import CONFIG_FILE, NDF_FILE, Overrides, VerilogModule

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]
Paths = Sequence[Path]

FILE = click.Path(dir_okay=False, path_type=Path)
_EXISTING_PATH = click.Path(exists=True, path_type=Path)
_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def not_a_source(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
    """For a file to write. Leaving its name out would otherwise make the next PATH that file."""
    if path and path.is_file() and (path.suffix == ".asl" or path.name in (CONFIG_FILE, NDF_FILE)):
        raise click.BadParameter(f"refusing to overwrite {path} with a report")
    return path


def _pairs(convert: Callable[[str], object]) -> Callable[..., dict[str, object]]:
    def parse(_: click.Context, option: click.Parameter, given: Sequence[str]) -> dict[str, object]:
        parts = [text.partition("=") for text in given]
        if not all(name and value for name, _, value in parts):
            raise click.BadParameter(f"it takes {option.metavar}")
        return {name: convert(value) for name, _, value in parts}

    return parse


def _modules(
    _: click.Context, __: click.Parameter, given: Sequence[str]
) -> tuple[VerilogModule, ...]:
    with reporting_errors(Path()):
        return tuple(map(VerilogModule.from_flag, given))


def _applying(*decorators: Decorator) -> Decorator:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


_source_flags = _applying(
    click.argument("paths", metavar="[PATH]...", nargs=-1, type=_EXISTING_PATH),
    click.option(
        "--generated",
        metavar="NAME=FILE",
        multiple=True,
        callback=_pairs(Path),
        help="The source of graph node generated:NAME.  [default: build/NAME.asl]",
    ),
    click.option(
        "--test-support",
        type=_EXISTING_FILE,
        multiple=True,
        help="Declarations that only tests may use.",
    ),
    click.option(
        "--patch",
        type=_EXISTING_FILE,
        multiple=True,
        help="Declarations that replace those of the same name.",
    ),
    click.option(
        "--set",
        metavar="NAME=VALUE",
        multiple=True,
        callback=_pairs(str),
        help="The value of an ASL config.",
    ),
    click.option(
        "--evidence",
        type=FILE,
        multiple=True,
        help="Test results and coverage.  [default: build/specparse-evidence.json]",
    ),
    click.option("--no-cache", is_flag=True, help="Neither read nor write cached results."),
)

verilog_options = _applying(
    click.option(
        "--verilog",
        metavar="FUNC[@STAGES]",
        multiple=True,
        callback=_modules,
        help="A function to make a Verilog module of, pipelined if STAGES is given.",
    ),
    click.option("--verilog-all", is_flag=True, help="Every function that can become a module."),
)


def workspace_options(*, tests: bool, to_open: Callable[[Paths], Paths] = list) -> Decorator:
    """Adds the shared flags, and passes the command a `workspace` in their place.

    Any option of the command that is named as a field of `Overrides` goes to the workspace too.
    `to_open` may exchange the paths given for others.
    """

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(paths: Paths, no_cache: bool, **options: Any) -> Any:
            flags = {name: options.pop(name) for name in Overrides._fields if name in options}
            with reporting_errors(Path()):
                workspace = Workspace.open(
                    to_open(paths) if paths else [Path()],
                    Overrides(**flags),
                    not no_cache,
                    tests=tests,
                    progress=progress_bar,
                )
            with reporting_errors(workspace.model.root):
                return command(workspace=workspace, **options)

        return _source_flags(run)

    return decorate


source_options = workspace_options(tests=True)
model_options = workspace_options(tests=False)
