"""What one file adds to a project: a pure function of its name and bytes, so it caches well."""

import re

from msgspec import Struct
from msgspec.structs import replace

from specparse.project.codes import RECORD_FIELDS
from specparse.project.fields import ID, ID_HELP, Fields
from specparse.project.model import Contract, Instruction, Region, State, TestCase, Unit
from specparse.source.diagnostics import Diagnostic, SpecError
from specparse.source.files import SourceFile
from specparse.source.reading import decode_source
from specparse.syntax.records_ast import (
    MALFORMED_RECORD,
    MALFORMED_REGION,
    Clause,
    Record,
    Suppression,
)

_UNIT_KINDS = ("UNIT", "INSTRUCTION")
_UNIT_LINE = re.compile(r"// PTO-(?:UNIT|INSTRUCTION):")
_CLAUSE_FIELDS = ("kind", "level", "layer", "status")
_STATE_FIELDS = ("id", "classification", "scope", "owner", "members", "depends_on")
_TEST_FIELDS = (
    *("id", "source", "requirements", "kind"),
    *("summary", "pass_condition", "related_sources"),
)


class FileRecords(Struct, frozen=True):
    unit: Unit | None = None
    instruction: Instruction | None = None
    test: TestCase | None = None
    contracts: tuple[Contract, ...] = ()
    states: tuple[State, ...] = ()
    regions: tuple[Region, ...] = ()
    suppressions: tuple[Suppression, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    is_test: bool = False
    """Whether it has a `PTO-TEST` record, even one too broken to give a `test`."""
    readable: bool = True


def scan_file(path: str, data: bytes) -> FileRecords:
    try:
        return _Scan(decode_source(path, data)).result()
    except SpecError as error:
        return FileRecords(diagnostics=error.diagnostics, readable=False)


def scan_loose_file(path: str, data: bytes) -> FileRecords:
    """A loose file is plain ASL: its records are used if they can be, and are never faulted."""
    source = decode_source(path, data)
    if len(_UNIT_LINE.findall(source.text)) > 1:
        # Units joined into one file: nothing says which of its code serves which contract.
        return FileRecords()
    found = _Scan(source).result()
    contracts = tuple(contract for contract in found.contracts if ID.fullmatch(contract.id))
    return replace(found, contracts=contracts, diagnostics=())


class _Scan:
    def __init__(self, source: SourceFile) -> None:
        # A run that finds every file in the cache never needs the reader.
        from specparse.syntax.records import read_records

        self.file = source.path
        self.found = read_records(source)
        self.diagnostics = self.found.diagnostics

    def result(self) -> FileRecords:
        owner = self._only("TEST") or self._only(*_UNIT_KINDS)
        self._only("REVIEW")
        unit = instruction = test = None
        contracts: list[Contract] = []
        if owner and owner.kind == "TEST":
            test = _test(self._fields(owner))
        elif owner:
            fields = self._fields(owner)
            unit = _unit(fields, is_instruction=owner.kind == "INSTRUCTION")
            if unit and owner.kind == "INSTRUCTION":
                instruction = _instruction(fields, unit)
            if unit and instruction:
                contracts.append(_instruction_contract(fields, unit, instruction))
        contracts += [self._contract(clause, unit) for clause in self.found.clauses]
        states = [_state(self._fields(r)) for r in self.found.records if r.kind == "STATE"]
        return FileRecords(
            unit=unit,
            instruction=instruction,
            test=test,
            contracts=tuple(contracts),
            states=tuple(state for state in states if state.id),
            regions=self._regions(),
            suppressions=tuple(self.found.suppressions),
            diagnostics=tuple(self.diagnostics),
            is_test=owner is not None and owner.kind == "TEST",
        )

    def _fields(self, record: Record) -> Fields:
        owner, place = f"the `PTO-{record.kind}` record", (self.file, record.line)
        return Fields(record.fields, owner, place, self.diagnostics, record.broken)

    def _only(self, *kinds: str) -> Record | None:
        """The first record of these kinds, of which a file may have only one."""
        records = [record for record in self.found.records if record.kind in kinds]
        for extra in records[1:]:
            message = f"this file already has a `PTO-{records[0].kind}` record"
            help = f"it is on line {records[0].line}"
            self.diagnostics.append(MALFORMED_RECORD.on_line(self.file, extra.line, message, help))
        return records[0] if records else None

    def _contract(self, clause: Clause, unit: Unit | None) -> Contract:
        if not ID.fullmatch(clause.id):
            message = f"`{clause.id}` is not a valid ID"
            self.diagnostics.append(
                MALFORMED_REGION.on_line(self.file, clause.line, message, ID_HELP)
            )
        pairs, line, broken = clause.attributes
        fields = Fields(dict(pairs), "the `ndf:` line", (self.file, line), self.diagnostics, broken)
        fields.expect_only(*_CLAUSE_FIELDS)
        fields.refuse_repeats((key for key, _ in pairs), fields.owner)
        kind, level, layer, status = map(fields.text, _CLAUSE_FIELDS)
        place = (self.file, clause.line, clause.end_line, unit.id if unit else "")
        return Contract(
            clause.id, *place, kind, level, layer, status, clause.text, clause.references, line
        )

    def _regions(self) -> tuple[Region, ...]:
        regions: dict[str, Region] = {}
        for name, line, end_line in sorted(self.found.excerpts, key=lambda region: region.line):
            first = regions.setdefault(name, Region(name, self.file, line, end_line))
            if first.line != line:
                message = f"this file already has a DOC region `{name}`"
                help = f"the first is on line {first.line}"
                self.diagnostics.append(MALFORMED_REGION.on_line(self.file, line, message, help))
        return tuple(regions.values())


def _unit(fields: Fields, is_instruction: bool) -> Unit | None:
    if "manual_semantic_review" in fields.values:
        fields.report(RECORD_FIELDS, "`manual_semantic_review` belongs in a `PTO-REVIEW` record")
    fields.expect(*(() if is_instruction else ("surface",)), "classification", "depends_on")
    unit = Unit(
        id=fields.id(),
        file=fields.file,
        line=fields.line,
        surface=fields.text("surface"),
        classification=fields.texts("classification"),
        depends_on=fields.distinct_texts("depends_on"),
    )
    return unit if unit.id else None


def _instruction(fields: Fields, unit: Unit) -> Instruction | None:
    import hashlib
    import json

    fields.expect("surface", "mnemonic", essential=True)
    mnemonic = fields.text("mnemonic")
    if not (mnemonic and unit.surface):
        return None
    slugs = [
        re.sub("[^A-Z0-9]+", "-", word.upper()).strip("-") for word in (unit.surface, mnemonic)
    ]
    if not all(slugs):
        fields.report(MALFORMED_RECORD, "`surface` and `mnemonic` each need a letter or a digit")
        return None
    encodings = fields.values.get("catalog_records")
    handlers = [
        encoding["semantic_handler"]
        for encoding in (encodings if isinstance(encodings, list) else ())
        if isinstance(encoding, dict) and isinstance(encoding.get("semantic_handler"), str)
    ]
    return Instruction(
        contract="PTO-INST-" + "-".join(slugs),
        file=unit.file,
        line=unit.line,
        unit=unit.id,
        mnemonic=mnemonic,
        handlers=tuple(dict.fromkeys(handlers)),
        engine="" if fields.values.get("engine") is None else fields.text("engine"),
        digest=hashlib.sha256(json.dumps(fields.values, sort_keys=True).encode()).hexdigest()[:16],
    )


def _instruction_contract(fields: Fields, unit: Unit, instruction: Instruction) -> Contract:
    text = fields.text("summary") or instruction.mnemonic
    place = (unit.file, unit.line, unit.line, unit.id)
    return Contract(
        instruction.contract, *place, "executable", "L3", unit.surface, "accepted", text
    )


def _state(fields: Fields) -> State:
    fields.expect_only(*_STATE_FIELDS)
    for key in ("classification", "members"):
        if fields.values.get(key) == []:
            fields.report(RECORD_FIELDS, f"`{key}` must not be empty")
    return State(
        id=fields.id(),
        file=fields.file,
        line=fields.line,
        owner=fields.text("owner"),
        scope=fields.text("scope"),
        classification=fields.texts("classification"),
        members=fields.distinct_texts("members"),
        depends_on=fields.distinct_texts("depends_on"),
    )


def _test(fields: Fields) -> TestCase | None:
    fields.expect_only(*_TEST_FIELDS)
    test = TestCase(
        id=fields.id(),
        file=fields.file,
        line=fields.line,
        source=fields.text("source"),
        requirements=fields.distinct_texts("requirements"),
        kind=fields.text("kind"),
        summary=fields.text("summary"),
        pass_condition=fields.text("pass_condition"),
        related_sources=fields.distinct_texts("related_sources"),
    )
    return test if test.id else None
