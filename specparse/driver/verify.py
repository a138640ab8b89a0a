"""Simulates a project's Verilog against its Python model."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from specparse.driver.compiling import compile_one
from specparse.driver.hardware import build_requested, dealt
from specparse.driver.output import write_file, write_folder
from specparse.driver.parallel import parallel_map
from specparse.driver.symbols import resolve_function
from specparse.driver.workspace import Workspace
from specparse.project.settings import VerilogModule
from specparse.python.code import Options
from specparse.python.machine import Machine
from specparse.source.diagnostics import UsageError
from specparse.source.reading import read_source
from specparse.testing.cosim.mismatch import describe_inputs
from specparse.testing.cosim.oracle import Oracle, ResultDoesNotFit
from specparse.testing.cosim.session import Failure, Trial, simulate, trial_files
from specparse.testing.cosim.simulators import find_simulator
from specparse.testing.cosim.stimulus import choose_cases, is_exhaustive
from specparse.testing.cosim.vectors import Vector, case_for, disagreements, read_vectors
from specparse.verilog.compiler import Compiler
from specparse.verilog.modules import Module, Refusal

DEFAULT_COUNT = 2000
DEFAULT_COUNT_FOR_ALL = 200


class Verdict(NamedTuple):
    """How one module fared."""

    module: str
    inputs: int
    clean: int
    """The inputs on which the model raised no error, so that results were compared."""
    exhaustive: bool = False
    failure: Failure | None = None
    edited: tuple[Path, ...] = ()
    """The files read from the output folder that are not what `build` would write now."""
    waveform: Path | None = None


class Verification(NamedTuple):
    verdicts: Sequence[Verdict]
    refused: Sequence[Refusal]
    skipped_vectors: int
    """The lines of the vector file that are for none of the modules."""

    @property
    def passed(self) -> bool:
        return not any(verdict.failure for verdict in self.verdicts)


def verify(
    workspace: Workspace,
    *,
    vectors: Path | None = None,
    simulator: str = "icarus",
    keep: Path | None = None,
    count: int | None = None,
    seed: int = 0,
    fresh: bool = False,
) -> Verification:
    """Checks the modules named by flags or, if there is none, those in the settings.

    A module's file in the output folder is the one simulated, unless `fresh` or there is none.
    """
    tool = find_simulator(simulator)
    workspace.require_sound()
    lines = None if vectors is None else read_vectors(vectors)
    settings = workspace.project.settings
    hardware = build_requested(workspace, _requests(workspace, lines), settings.verilog_all)
    modules = _chosen(workspace, hardware.modules, lines)
    default_count = DEFAULT_COUNT_FOR_ALL if settings.verilog_all else DEFAULT_COUNT
    trials = _Trials(workspace, hardware.modules, lines, count or default_count, seed, fresh)

    def check(batch: Sequence[Module]) -> list[tuple[Verdict, Mapping[str, str]]]:
        prepared = [trials.prepare(module) for module in batch]
        ready = [trial for _, trial in prepared if trial]
        failures = iter(simulate(ready, tool, Path(scratch)) if ready else ())
        return [
            (
                verdict._replace(failure=(trial and next(failures)) or verdict.failure),
                trial_files([trial]) if trial and keep else {},
            )
            for verdict, trial in prepared
        ]

    batches = dealt(modules, lambda module: len(module.text), 2)
    with (
        TemporaryDirectory(prefix="specparse-", ignore_cleanup_errors=True) as scratch,
        workspace.progress("Simulating", len(modules)) as advance,
    ):
        checked = parallel_map(check, batches, done=lambda batch: advance(len(batch)))
    results = {verdict.module: (verdict, files) for batch in checked for verdict, files in batch}
    verdicts = _save([results[m.name] for m in modules], keep, workspace.project.root)
    skipped = sum(not any(_is_for(line, module) for module in modules) for line in lines or ())
    return Verification(verdicts, hardware.refused, skipped)


def _is_for(vector: Vector, module: Module) -> bool:
    return vector.module == module.name or (not vector.module and vector.function == module.symbol)


def _requests(workspace: Workspace, lines: Sequence[Vector] | None) -> list[VerilogModule]:
    """What to build: all that `build` would, and with no flag the functions that vectors name."""
    requests = workspace.project.settings.verilog
    named = {request.name for request in requests if request.line}
    kept = [request for request in requests if request.line or request.function not in named]
    if lines and all(request.line for request in requests):
        summaries = workspace.analysis().summaries
        unbuilt = {s.symbol for s in summaries if s.kind == "function"} - {r.function for r in kept}
        wanted = dict.fromkeys(line.function for line in lines if not line.module)
        kept += [VerilogModule(function) for function in wanted if function in unbuilt]
    return kept


def _chosen(
    workspace: Workspace, modules: Sequence[Module], lines: Sequence[Vector] | None
) -> list[Module]:
    settings = workspace.project.settings
    chosen = [module for module in modules if module.interface]
    flags = [request for request in settings.verilog if not request.line]
    if flags and not settings.verilog_all:
        by_name = {module.name: module for module in chosen}
        named = (module for flag in flags for module in _meant_by(workspace, flag, by_name))
        chosen = list({module.name: module for module in named}.values())
    if lines is not None:
        covered = [module for module in chosen if any(_is_for(line, module) for line in lines)]
        if not covered or (flags and not settings.verilog_all and covered != chosen):
            lacking = next(
                (f"`{m.name}`" for m in chosen if m not in covered and flags), "a module"
            )
            raise UsageError(f"the vector file has no line for {lacking}")
        return covered
    if not chosen and not settings.verilog_all:
        raise UsageError("there is no module to verify; give --verilog FUNC or --verilog-all")
    return chosen


def _meant_by(
    workspace: Workspace, flag: VerilogModule, modules: Mapping[str, Module]
) -> list[Module]:
    """A flag names a configured module, or a function at some number of stages."""
    if any(request.name == flag.function for request in workspace.project.settings.verilog):
        return [modules[flag.function]]
    wanted = resolve_function(workspace, flag.function), flag.stages
    return [module for module in modules.values() if (module.symbol, module.latency) == wanted]


class _Trials:
    """Gives each module its cases and its sources."""

    def __init__(
        self,
        workspace: Workspace,
        modules: Sequence[Module],
        vectors: Sequence[Vector] | None,
        count: int,
        seed: int,
        fresh: bool,
    ) -> None:
        self._program = program = workspace.specification()
        self._machine = Machine(
            lambda symbol: compile_one(program, symbol, Options(), assembled=False),
            program.storage(),
            write=lambda text: None,
        )
        self._compiler = Compiler(program, workspace.links().origin, ())
        self._modules = {module.name: module for module in modules}
        self._output = None if fresh else workspace.project.settings.output
        self._vectors, self._count, self._seed = vectors, count, seed

    def prepare(self, module: Module) -> tuple[Verdict, Trial | None]:
        """What is known before the simulation, and the trial if one can run."""
        assert module.interface
        function = self._program.function(module.symbol)
        oracle = Oracle(self._machine, function, module.plan.widths, module.interface)
        vectors = [line for line in self._vectors or () if _is_for(line, module)]
        try:
            cases = [case_for(line, oracle) for line in vectors] or choose_cases(
                oracle,
                module.patterns,
                lambda: self._compiler.netlist(module.plan),
                self._count,
                self._seed,
            )
        except ResultDoesNotFit as error:
            return Verdict(module.name, 0, 0, failure=Failure(str(error))), None
        failure = None
        for line, case in zip(vectors, cases, strict=False):
            if not failure and (differences := disagreements(line, case, oracle)):
                details = [*describe_inputs(case.inputs, module.interface), *differences]
                failure = Failure(f"the model differs from {line.file}:{line.line}", details)
        sources, edited = self._sources(module)
        clean = sum(case.outputs is not None for case in cases)
        exhaustive = not vectors and is_exhaustive(oracle, self._count)
        verdict = Verdict(module.name, len(cases), clean, exhaustive, failure, edited)
        return verdict, Trial(oracle, cases, sources)

    def _sources(self, top: Module) -> tuple[dict[str, str], tuple[Path, ...]]:
        sources, edited = {}, []
        for module in self._with_submodules(top):
            sources[module.path] = module.text
            if self._output and (self._output / module.path).is_file():
                sources[module.path] = read_source(self._output, module.path).text
                if sources[module.path] != module.text:
                    edited.append(self._output / module.path)
        return sources, tuple(dict.fromkeys(edited))

    def _with_submodules(self, module: Module) -> Iterator[Module]:
        yield module
        for name in module.submodules:
            yield from self._with_submodules(self._modules[name])


def _save(
    results: Sequence[tuple[Verdict, Mapping[str, str]]], keep: Path | None, root: Path
) -> list[Verdict]:
    """Writes the waveforms, and with `keep` a folder for each module's bench."""
    verdicts = []
    kept: dict[str, str | bytes] = {}
    for verdict, files in results:
        kept.update({f"{verdict.module}/{path}": text for path, text in files.items()})
        waveform = None
        if verdict.failure and verdict.failure.waveform:
            waveform = (keep or root / "build" / "verify") / f"{verdict.module}.vcd"
            if keep:
                kept[waveform.name] = verdict.failure.waveform
            else:
                write_file(waveform, verdict.failure.waveform)
        verdicts.append(verdict._replace(waveform=waveform))
    if keep:
        write_folder(keep, kept)
    return verdicts
