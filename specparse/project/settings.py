"""A project's settings: what `specparse.toml` says, with command-line flags laid over it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from specparse.source.diagnostics import UsageError

CONFIG_FILE = "specparse.toml"
NDF_FILE = "ndf.yaml"

Level = Literal["error", "warning", "note", "off"]
Bound = tuple[str, int, int] | tuple[str, int, int, int]
"""An input's name, its least and greatest value, and for a real its number of fraction bits."""


class VerilogModule(NamedTuple):
    """A request for hardware: a `[[verilog]]` table, or a `--verilog` flag."""

    function: str
    stages: int = 0
    name: str = ""
    """Empty for the default name."""
    parameters: tuple[tuple[str, int], ...] = ()
    """The value of each width parameter, in written order."""
    valid: bool = False
    enable: bool = False
    bounds: tuple[Bound, ...] = ()
    wrapper: str = ""
    """The wrapper that selects among all modules that give this name."""
    line: int = 0
    """Its line in `specparse.toml`; 0 for a flag."""

    @classmethod
    def from_flag(cls, text: str) -> "VerilogModule":
        """Read `FUNC` or `FUNC@STAGES`."""
        function, at, stages = text.partition("@")
        if not function or (at and not (stages.isdecimal() and len(stages) < 10)):
            raise UsageError(f"--verilog takes FUNC or FUNC@STAGES, not `{text}`")
        return cls(function, int(stages or 0))


class Generated(NamedTuple):
    """Where a generated node's ASL is, and the patterns of the files that it is made from."""

    file: Path
    inputs: tuple[str, ...] = ()
    command: str = ""
    """Shown as the remedy when the file is missing or stale. It is never run."""


class LintSettings(NamedTuple):
    """The `[lint]` table. `severity` is keyed by a rule's name or code."""

    severity: Mapping[str, Level] = {}
    baseline: Path | None = None
    strict: bool = False
    tests: bool = False
    house_style: bool = False
    max_unit_lines: int = 500
    max_test_lines: int = 300
    entry_points: tuple[str, ...] = ()
    surfaces: tuple[str, ...] = ()


class Settings(NamedTuple):
    """In a loaded project every path is absolute; patterns are relative to the root."""

    name: str = ""
    sources: tuple[str, ...] = ()
    tests: tuple[str, ...] = ()
    output: Path = Path("generated")
    generated: Mapping[str, Generated] = {}
    test_support: tuple[Path, ...] = ()
    patch: tuple[Path, ...] = ()
    set: Mapping[str, str] = {}
    """The ASL text of the value for each `config`."""
    evidence: tuple[Path, ...] = (Path("build/specparse-evidence.json"),)
    lock: Path = Path("specparse.lock")
    hooks: tuple[str, ...] = ()
    require_trace: bool = False
    verilog_all: bool = False
    verilog: tuple[VerilogModule, ...] = ()
    id_prefixes: tuple[str, ...] = ()
    """What IDs may start with; empty allows any."""
    layers: tuple[str, ...] = ()
    """The layers that clauses may name; empty allows any."""
    lint: LintSettings = LintSettings()


class Overrides(NamedTuple):
    """Command-line flags. Paths are relative to the working folder; an empty field says nothing."""

    name: str | None = None
    output: Path | None = None
    generated: Mapping[str, Path] = {}
    test_support: tuple[Path, ...] = ()
    patch: tuple[Path, ...] = ()
    set: Mapping[str, str] = {}
    evidence: tuple[Path, ...] = ()
    hooks: tuple[str, ...] = ()
    require_trace: bool = False
    verilog_all: bool = False
    verilog: tuple[VerilogModule, ...] = ()


def overridden(settings: Settings, flags: Overrides) -> Settings:
    """Lay flags over settings. A flag for one value replaces it; the others add to the list."""
    generated = dict(settings.generated)
    for name, file in flags.generated.items():
        generated[name] = generated.get(name, Generated(file))._replace(file=file.absolute())
    return settings._replace(
        name=flags.name or settings.name,
        output=flags.output.absolute() if flags.output else settings.output,
        generated=generated,
        test_support=_joined(settings.test_support, flags.test_support),
        patch=_joined(settings.patch, flags.patch),
        set={**settings.set, **flags.set},
        evidence=_joined((), flags.evidence) or settings.evidence,
        hooks=tuple(dict.fromkeys(settings.hooks + flags.hooks)),
        require_trace=settings.require_trace or flags.require_trace,
        verilog_all=settings.verilog_all or flags.verilog_all,
        verilog=settings.verilog + flags.verilog,
    )


def anchored(settings: Settings, root: Path) -> Settings:
    """Make every path absolute, taking it as relative to `root`."""
    baseline = settings.lint.baseline
    return settings._replace(
        output=root / settings.output,
        generated={
            name: node._replace(file=root / node.file) for name, node in settings.generated.items()
        },
        test_support=tuple(root / file for file in settings.test_support),
        patch=tuple(root / file for file in settings.patch),
        evidence=tuple(root / file for file in settings.evidence),
        lock=root / settings.lock,
        lint=settings.lint._replace(baseline=baseline and root / baseline),
    )


def _joined(configured: tuple[Path, ...], given: tuple[Path, ...]) -> tuple[Path, ...]:
    return tuple(dict.fromkeys([*configured, *(file.absolute() for file in given)]))
