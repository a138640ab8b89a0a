"""Explains the links of one contract, declaration, test, unit or generated line."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from specparse.ir.summary import Summary
from specparse.links.link import Link
from specparse.project.model import Contract, State, TestCase
from specparse.report.artifacts import Artifact, Mark, Outputs, SourceOf
from specparse.report.matrix import MEANINGS, Matrix
from specparse.report.text import columns, counted, listed, printable, spelt_out
from specparse.verilog.emit.names import comment

_MAX_ROWS = 25
_CITING = "Tests that cite a contract it owns"

Rows = Sequence[Sequence[str]]


class Explanation(NamedTuple):
    title: str
    text: Sequence[str]
    sections: dict[str, Rows]
    """Tables by heading; some may be empty."""


def as_text(explanations: Iterable[Explanation], *, in_full: bool = False) -> str:
    lines: list[str] = []
    for title, text, sections in explanations:
        body = (f"  {line}".replace("\n", " ").rstrip() for line in text)
        lines += [spelt_out(title), *body, ""]
        for heading, rows in sections.items():
            shown = rows if in_full else rows[:_MAX_ROWS]
            hidden = len(rows) - len(shown)
            rest = [f"  ... and {hidden:,} more; --all lists them."] if hidden else []
            lines += [heading, *columns(shown), *rest, ""] if rows else []
    return printable("\n".join(lines))


class Explainer:
    def __init__(self, matrix: Matrix, outputs: Outputs, source_of: SourceOf) -> None:
        self._matrix = matrix
        self._links = matrix.links
        self._project = matrix.project
        self._outputs = outputs
        self._source_of = source_of

    def named(self, name: str) -> Iterator[Explanation]:
        """Everything that has this ID, symbol, ASL name or module name."""
        project = self._project
        yield from (self.contract(found) for found in project.contracts if found.id == name)
        yield from (self.test(found) for found in project.tests if found.id == name)
        yield from (self.state(found) for found in project.states if found.id == name)
        yield from (self.file(file) for file, id in project.unit_ids().items() if id == name)
        modules = (a for a in self._outputs.artifacts if a.kind == "verilog")
        built = {module.symbol for module in modules if PurePosixPath(module.path).stem == name}
        for found in self._links.declarations.values():
            if name in (found.symbol, found.name) or found.symbol in built:
                yield self.declaration(found)

    def names(self) -> list[str]:
        project = self._project
        ids = [
            found.id
            for kind in (project.contracts, project.tests, project.states)
            for found in kind
        ]
        return [*ids, *project.unit_ids().values(), *self._links.declarations]

    def source_line(self, file: str, line: int | None) -> list[Explanation]:
        """What holds a line of ASL: a test, a contract or a declaration, or else the file."""
        found = [self.test(test) for test in self._project.tests if test.file == file]
        if line is not None:
            clauses = (c for c in self._project.contracts if c.file == file)
            found += [self.contract(c) for c in clauses if c.line <= line <= c.end_line]
            found += [self.declaration(d, line) for d in self._declarations_at(file, line)]
        return found or [self.file(file)]

    def generated_line(
        self, place: str, text: str, artifacts: Sequence[Artifact], mark: Mark | None
    ) -> list[Explanation]:
        """`artifacts` are those that hold the line, and `mark` is its source in a Verilog file."""
        declarations = self._links.declarations
        owners = [declarations[a.symbol] for a in artifacts if a.symbol in declarations]
        story = [text.strip()] if text.strip() else []
        story += [f"is part of the {a.kind.title()} generated for {a.symbol}" for a in artifacts]
        inlined: list[Summary] = []
        if mark:
            story.append(f"and comes from {mark.text.removeprefix('ASL ')}")
            files = (*self._project.files, *self._project.patches)
            for file in (file for file in files if comment(file) == mark.file):
                if mark.holds(self._source_of(file)):
                    inlined = self._declarations_at(file, mark.line)
                else:
                    story.append("That line has changed since; run `specparse build`.")
        if not artifacts:
            story.append("belongs to no ASL function: it is shared by the whole output")
        elif not owners:
            story.append("That function no longer exists; run `specparse build`.")
        subjects = dict.fromkeys([*inlined, *owners])
        return [Explanation(place, story, {}), *map(self._in_brief, subjects)]

    def contract(self, contract: Contract) -> Explanation:
        row = self._matrix.row(contract)
        title = f"{contract.id}: {contract.kind} at {contract.file}:{contract.line}"
        text = [
            *contract.text.split("\n"),
            "",
            f"{row.verdict.capitalize()}. {MEANINGS[row.verdict]}",
        ]
        code = [
            (link, d.symbol, f"{d.file}:{d.line}", self._reason(d.symbol, Link(contract.id, link)))
            for d, link in row.code
        ]
        cited = {test.id for test, _ in row.tests}
        others = (id for id in self._matrix.exercising(contract.id) if id not in cited)
        referrers = (c for c in self._project.contracts if contract.id in dict(c.references))
        sections: dict[str, Rows] = {
            "Code": code,
            "Generated": [[path] for path in self._outputs.paths(row.declarations)],
            "Tests": self._tests("cites", sorted(cited)) + self._tests("exercises", others),
            "Not reached by any test": [gap for d in row.declarations for gap in self._gaps(d)],
            "Refers to": [[id] for id in dict(contract.references)],
            "Referred to by": [[referrer.id] for referrer in referrers],
        }
        return Explanation(title, text, sections)

    def declaration(self, found: Summary, line: int | None = None) -> Explanation:
        """With `line`, only the Verilog that comes from that line is listed."""
        symbol, origin = found.symbol, self._links.origin(found.symbol)
        text = [f"Unit {origin.unit}."] if origin.unit else []
        if not origin.contracts:
            text.append("Untraced: its unit has no contract, and no contract's code reaches it.")
        owned = (link.id for link in origin.contracts if link.link == "owns")
        citing = sorted({test.id for id in owned for test in self._links.citing(id)})
        running = self._matrix.results.tests_running([symbol])
        sections: dict[str, Rows] = {
            "Contracts": [(k.link, k.id, self._reason(symbol, k)) for k in origin.contracts],
            "Generated": list(self._generated(found, line)),
            _CITING: self._tests("cites", citing),
            "Tests that run it": self._tests("exercises", running),
            "Not reached by any test": self._gaps(found),
            "Used by": [[user] for user in sorted(self._links.users(symbol))],
        }
        return Explanation(f"{symbol}: {found.kind} at {found.file}:{found.line}", text, sections)

    def test(self, test: TestCase) -> Explanation:
        outcome = self._matrix.results.outcome(test.id)
        result = f"Result: {outcome.state}" + (f" ({outcome.detail})" if outcome.detail else "")
        functions = self._matrix.results.functions_run_by(test.id)
        roots = filter(self._links.is_root, functions)
        exercised = {link.id for symbol in roots for link in self._links.origin(symbol).contracts}
        contracts = [("cites", id) for id in test.requirements]
        contracts += [("exercises", id) for id in sorted(exercised)]
        sections: dict[str, Rows] = {
            "Contracts": contracts,
            "Functions that it runs": [[symbol] for symbol in functions],
        }
        return Explanation(f"{test.id}: test at {test.file}", [test.summary, result], sections)

    def state(self, state: State) -> Explanation:
        members = [(name, listed(sorted(self._links.users(name)), 3)) for name in state.members]
        title = f"{state.id}: state at {state.file}:{state.line}"
        return Explanation(title, [f"Unit {state.owner}."], {"Members, and their users": members})

    def file(self, file: str) -> Explanation:
        unit = self._project.unit_ids().get(file)
        rows = (self._matrix.row(c) for c in self._project.contracts if c.file == file)
        own = (found for found in self._links.declarations.values() if found.file == file)
        tests = (test.id for test in self._project.tests if test.source == file)
        sections: dict[str, Rows] = {
            "Contracts": [(row.contract.id, row.verdict) for row in rows],
            "Declarations": [(d.kind, d.symbol, self._contracts_in_brief(d)) for d in own],
            "Tests": self._tests("tests", tests),
        }
        return Explanation(f"{unit}: unit at {file}" if unit else file, [], sections)

    def _in_brief(self, found: Summary) -> Explanation:
        title, text, sections = self.declaration(found)
        return Explanation(title, text, {key: sections[key] for key in ("Contracts", _CITING)})

    def _declarations_at(self, file: str, line: int) -> list[Summary]:
        declarations = self._links.declarations.values()
        return [d for d in declarations if d.file == file and d.line <= line <= d.end_line]

    def _contracts_in_brief(self, found: Summary) -> str:
        links = self._links.origin(found.symbol).contracts
        return listed([f"{link.link} {link.id}" for link in links], 2) or "untraced"

    def _reason(self, symbol: str, link: Link) -> str:
        return "" if link.link == "owns" else self._matrix.reason(symbol, link)

    def _tests(self, link: str, ids: Iterable[str]) -> list[tuple[str, str, str]]:
        return [(link, id, self._matrix.results.outcome(id).state) for id in ids]

    def _generated(self, found: Summary, line: int | None) -> Iterator[tuple[str, str]]:
        own = self._outputs.of(found.symbol)
        for artifact in own:
            first = f":{artifact.lines[0]}" if artifact.lines else ""
            yield artifact.path + first, "its function" if artifact.lines else "its module"
        for path, marks in self._outputs.verilog_from(found).items():
            if line is not None:
                yield from ((f"{path}:{m.first}", f"line {line}") for m in marks if m.line == line)
            elif all(artifact.path != path for artifact in own):
                yield f"{path}:{marks[0].first}", f"inlined in {counted(len(marks), 'place')}"

    def _gaps(self, found: Summary) -> list[tuple[str, str, str]]:
        if not self._matrix.results or found.kind != "function":
            return []
        coverage = self._matrix.coverage(found.symbol)
        if not coverage.tests:
            return [(f"{found.file}:{found.line}", found.symbol, "the whole function")]
        line_text = self._source_of(found.file).line_text
        return [
            (f"{found.file}:{line}", found.symbol, f"{label} branch: {line_text(line).strip()}")
            for _, line, label, _, _ in coverage.missed
        ]
