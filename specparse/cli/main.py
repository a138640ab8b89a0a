"""The `specparse` command. It loads only the subcommand that is used, to start quickly."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from specparse import __version__

_COMMANDS = {
    "init": "Start a small project.",
    "check": "Parse, type-check and lint.",
    "build": "Write the Python model, Verilog and manifest.",
    "run": "Run a program's main function.",
    "test": "Run PTO-TEST programs.",
    "verify": "Simulate the Verilog against the Python model.",
    "trace": "Write the traceability report.",
    "why": "Show the links of a contract, function, test or generated line.",
    "impact": "Show what the changes since a git revision touch.",
    "accept": "Record that contracts and their code agree.",
    "graph": "Show the unit graph.",
}
_CLOSED_PIPE = 128 + signal.SIGPIPE


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"specparse.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            ctx.exit(_CLOSED_PIPE)  # Click would exit with 1, which blames the specification.

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="specparse", message="%(prog)s %(version)s")
def cli() -> None:
    """Compile ASL1 specifications with NDF contracts to Python and Verilog."""


def main() -> NoReturn:
    # Compiling makes millions of objects and almost no cycles.
    gc.set_threshold(1_000_000, 50, 50)
    _stop_cleanly_on_signals()
    _prepare_streams()
    try:
        status = _run()
        sys.stdout.flush()
        sys.stderr.flush()
    except BrokenPipeError:
        status = _CLOSED_PIPE
    except OSError as error:
        status = 2
        place = f"{error.filename}: " if error.filename else ""
        with suppress(OSError):
            click.echo(f"error: {place}{error.strerror or error}", err=True)
    os._exit(status)  # Freeing the heap object by object would take longer than a small command.


def _stop_cleanly_on_signals() -> None:
    """They act as Ctrl-C does, unless the caller chose to ignore them, as `nohup` does."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)


def _prepare_streams() -> None:
    """Reports are UTF-8 in any locale, and what goes to a closed stream is dropped."""
    sys.stdout = sys.stdout or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Under PYTHONUNBUFFERED, a write that a full disk cuts short would pass unnoticed.
        sys.stdout = io.TextIOWrapper(
            io.BufferedWriter(io.FileIO(sys.stdout.fileno(), "w", closefd=False)),
            encoding="utf-8",
            errors="backslashreplace",
            line_buffering=sys.stdout.line_buffering or sys.stdout.write_through,
        )


def _run() -> int:
    try:
        return cli.main(prog_name="specparse", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        return 128 + signal.SIGINT
    except SystemExit as stop:
        return int(stop.code or 0)
