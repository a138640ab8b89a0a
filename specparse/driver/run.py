"""Runs a specification's `main`."""

import sys
from collections.abc import Callable

from specparse.driver.compiling import compile_model
from specparse.driver.workspace import Workspace
from specparse.python.code import Options
from specparse.python.machine import Machine
from specparse.source.diagnostics import SpecError
from specparse.testing.failures import diagnose
from specparse.values.errors import AslError


def run(workspace: Workspace, write: Callable[[str], object] | None = None) -> int:
    """The value of `main`. Its output goes to `write`, or else to standard output.

    A static or a dynamic error raises `SpecError`.
    """
    model = compile_model(workspace, Options(), assembled=True)
    entry = workspace.memo("entry point", lambda: workspace.specification().entry_point())
    machine = Machine(model.codes.__getitem__, model.storage, write or sys.stdout.write)
    try:
        status = machine.call(entry)
    except AslError as error:
        raise SpecError(diagnose(error)) from error
    assert isinstance(status, int)
    return status
