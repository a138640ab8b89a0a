"""Read `specparse.toml`, on top of what `ndf.yaml` says."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

from specparse.project.codes import INVALID_CONFIGURATION
from specparse.project.settings import (
    CONFIG_FILE,
    NDF_FILE,
    Bound,
    Generated,
    Level,
    LintSettings,
    Settings,
    VerilogModule,
)
from specparse.project.toml_table import Table
from specparse.source.diagnostics import SpecError

VERSION = 1
_MOST_FRACTION_BITS = 4096
_LEVELS = get_args(Level)


def read_settings(texts: Mapping[str, str]) -> Settings:
    """Settings from the text of each configuration file that exists, keyed by its name."""
    settings = Settings()
    if NDF_FILE in texts:
        from specparse.project.ndf_manifest import read_ndf_manifest

        settings = read_ndf_manifest(texts[NDF_FILE])
    if CONFIG_FILE not in texts:
        return settings
    top = Table(_parse(texts[CONFIG_FILE]), (), texts[CONFIG_FILE], [])
    if top.count("version", VERSION) != VERSION:
        message = f"this specparse reads only version {VERSION} of {CONFIG_FILE}"
        top.report("version", message, "upgrade specparse")
    else:
        settings = _settings(top, settings)
        top.refuse_other_keys()
    if top.errors:
        raise SpecError(*sorted(top.errors, key=lambda error: error.line))
    return settings


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        reason, _, place = str(error).partition(" (at ")
        numbers = [int(number) for number in re.findall(r"\d+", place)]
        line, column = numbers or (text.rstrip().count("\n") + 1, 1)
        found = INVALID_CONFIGURATION.on_line(CONFIG_FILE, line, f"this is not TOML: {reason}")
        raise SpecError(found._replace(column=column)) from error


def _settings(top: Table, base: Settings) -> Settings:
    generated, values = top.table("generated"), top.table("set")
    return Settings(
        name=top.text("name", base.name),
        sources=_patterns(top, "sources", base.sources),
        tests=_patterns(top, "tests", base.tests),
        output=Path(top.text("output") or base.output),
        generated={name: _generated(generated, name) for name in generated.values},
        test_support=tuple(map(Path, top.texts("test-support"))),
        patch=tuple(map(Path, top.texts("patch"))),
        set={name: _asl_text(values, name) for name in values.values},
        evidence=tuple(map(Path, top.texts("evidence"))) or base.evidence,
        lock=Path(top.text("lock") or base.lock),
        hooks=top.texts("hooks"),
        require_trace=top.flag("require-trace"),
        verilog_all=top.flag("verilog-all"),
        verilog=tuple(map(_verilog_module, top.tables("verilog"))),
        id_prefixes=top.texts("id-prefixes", base.id_prefixes),
        layers=top.texts("layers", base.layers),
        lint=_lint(top.table("lint")),
    )


def _patterns(table: Table, key: str, default: tuple[str, ...] = ()) -> tuple[str, ...]:
    patterns = table.texts(key, default)
    if any(Path(pattern).is_absolute() for pattern in patterns):
        table.report(key, f"`{key}` must be relative to the folder of {CONFIG_FILE}")
    return patterns


def _generated(nodes: Table, name: str) -> Generated:
    if isinstance(nodes.values[name], str):
        return Generated(Path(nodes.text(name)))
    table = nodes.table(name)
    file = Path(table.text("file", f"build/{name}.asl"))
    node = Generated(file, _patterns(table, "inputs"), table.text("command"))
    table.refuse_other_keys()
    return node


def _asl_text(values: Table, name: str) -> str:
    wanted = "an integer, true, false, or ASL text in a string"
    value: str | int = values.get(name, "", wanted, lambda value: isinstance(value, str | int))
    return str(value).upper() if isinstance(value, bool) else str(value)


def _verilog_module(table: Table) -> VerilogModule:
    if "function" not in table.values:
        message = "each `[[verilog]]` table needs a `function`"
        table.errors.append(INVALID_CONFIGURATION.on_line(CONFIG_FILE, table.line(), message))
    parameters, bounds = table.table("parameters"), table.table("bounds")
    module = VerilogModule(
        function=table.text("function"),
        stages=table.count("stages"),
        name=table.text("name"),
        parameters=tuple(
            (name, parameters.get(name, 0, "an integer", lambda value: type(value) is int))
            for name in parameters.values
        ),
        valid=table.flag("valid"),
        enable=table.flag("enable"),
        bounds=tuple(_bound(bounds, name) for name in bounds.values),
        wrapper=table.text("wrapper"),
        line=table.line(),
    )
    table.refuse_other_keys()
    return module


def _bound(bounds: Table, name: str) -> Bound:
    def is_bound(value: Any) -> bool:
        match value:
            case [least, greatest, *fraction] if all(type(number) is int for number in value):
                fits = all(0 <= bits <= _MOST_FRACTION_BITS for bits in fraction)
                return fits and len(fraction) <= 1 and least <= greatest
        return False

    wanted = (
        "integers `[least, greatest]`, or for a real `[least, greatest, fraction_bits]` "
        f"with at most {_MOST_FRACTION_BITS} fraction bits"
    )
    least, greatest, *fraction = bounds.get(name, [0, 0], wanted, is_bound)
    return (name, least, greatest, fraction[0]) if fraction else (name, least, greatest)


def _lint(table: Table) -> LintSettings:
    defaults, severity = LintSettings(), table.table("severity")
    wanted = "one of " + ", ".join(f'"{level}"' for level in _LEVELS)
    off: Level = "off"
    baseline = table.text("baseline")
    lint = LintSettings(
        severity={r: severity.get(r, off, wanted, _LEVELS.__contains__) for r in severity.values},
        baseline=Path(baseline) if baseline else None,
        strict=table.flag("strict"),
        tests=table.flag("tests"),
        house_style=table.flag("house-style"),
        max_unit_lines=table.count("max-unit-lines", defaults.max_unit_lines),
        max_test_lines=table.count("max-test-lines", defaults.max_test_lines),
        entry_points=table.texts("entry-points"),
        surfaces=table.texts("surfaces"),
    )
    table.refuse_other_keys()
    return lint
