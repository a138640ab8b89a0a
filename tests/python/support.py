"""Compiles ASL text to a machine or to an imported package."""

import importlib
import itertools
import sys
from textwrap import dedent

from specparse.driver.compiling import with_needs
from specparse.links.link import Link, Origin
from specparse.python.code import Options
from specparse.python.compiler import compile_symbol
from specparse.python.machine import Machine
from specparse.python.package import render_package
from specparse.semantics.specification import Specification
from specparse.values.errors import AslError
from tests.semantics.support import check_all, outlined, run_main

MODES = (Options(), Options(optimise=False), Options(coverage=True), Options(run_once=True))
TRACED = Origin("UNIT-A", (Link("C-001", "owns"), Link("C-002", "serves")))

_serial = itertools.count()


def checked(text, path="test.asl"):
    """The specification and its symbols."""
    file = outlined(dedent(text).lstrip("\n"), path)
    specification = Specification([file])
    diagnostics, summaries = check_all(specification, file)
    assert not diagnostics, [each.message for each in diagnostics]
    return specification, [summary.symbol for summary in summaries]


def machine_of(specification, options=MODES[0], write=None):
    def load(symbol):
        return compile_symbol(specification, symbol, options).assembled()

    return Machine(load, specification.storage(), write)


def machine(text, options=MODES[0]):
    return machine_of(checked(text)[0], options)


def source_of(text, symbol):
    code = compile_symbol(checked(text)[0], symbol, Options())
    return code.prelude + code.text


def printed(text):
    """What `main` prints, and then the line of any error. All modes must match the evaluator."""
    specification, _ = checked(text)
    expected = run_main(specification)
    for options in MODES:
        output, lines = [], ()
        try:
            machine_of(specification, options, output.append).call("main")
        except AslError as error:
            lines = (error.line,)
        assert ("".join(output), lines) == (expected.stdout, expected.lines), options
    return expected.stdout + "".join(f"error on line {line}" for line in expected.lines)


def rendered(text, name="model", hooks=(), origin=TRACED, path="test.asl"):
    specification, symbols = checked(text, path)
    options = Options(frozenset(hooks))
    codes = with_needs(symbols, (), lambda symbol: compile_symbol(specification, symbol, options))
    return render_package(name, codes, specification.storage(), lambda _: origin, frozenset(hooks))


def package(folder, text, **options):
    """Writes the package under a new name, and imports it."""
    name = f"generated_{next(_serial)}"
    for path, content in rendered(text, name, **options).files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(content, encoding="utf-8")
    sys.path.insert(0, str(folder))
    try:
        importlib.invalidate_caches()
        return importlib.import_module(name)
    finally:
        sys.path.remove(str(folder))
