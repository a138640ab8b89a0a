"""What a project holds, as plain data that is cheap to cache.

Every `file` is relative to `Project.root` and written with `/`; lines count from 1.
"""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct, field

from specparse.project.settings import Settings
from specparse.source.diagnostics import Diagnostic
from specparse.syntax.records_ast import Suppression

GENERATED_PREFIX = "generated:"


class Unit(Struct, frozen=True):
    """A source file with a `PTO-UNIT` or `PTO-INSTRUCTION` record."""

    id: str
    file: str
    line: int
    surface: str
    classification: tuple[str, ...]
    depends_on: tuple[str, ...]


class Contract(Struct, frozen=True):
    """An NDF clause, or the contract that an instruction is.

    `unit` is empty in a file with no unit record. An instruction's `text` is its summary.
    """

    id: str
    file: str
    line: int
    end_line: int
    unit: str
    kind: str
    level: str
    layer: str
    status: str
    text: str
    references: tuple[tuple[str, int], ...] = ()
    """Each `[[ID]]` in the text, with its line."""
    attributes_line: int = 0
    """The line of a clause's `ndf:` attributes; 0 for an instruction."""


class Instruction(Struct, frozen=True):
    """The small part of a `PTO-INSTRUCTION` record. `contract` is the ID of its `Contract`."""

    contract: str
    file: str
    line: int
    unit: str
    mnemonic: str
    handlers: tuple[str, ...]
    """The distinct `semantic_handler` names of its encodings: usually one, none for an alias."""
    engine: str
    digest: str
    """A digest of the whole record, which layout and the order of keys do not change."""


class State(Struct, frozen=True):
    """A family of global variables, from a `PTO-STATE` record."""

    id: str
    file: str
    line: int
    owner: str
    scope: str
    classification: tuple[str, ...]
    members: tuple[str, ...]
    depends_on: tuple[str, ...]


class Region(Struct, frozen=True):
    """The lines from a `DOC-BEGIN` to its `DOC-END`."""

    name: str
    file: str
    line: int
    end_line: int


class TestCase(Struct, frozen=True):
    """A program with a `PTO-TEST` record. `source` is the file of the unit that it tests."""

    id: str
    file: str
    line: int
    source: str
    requirements: tuple[str, ...]
    kind: str
    summary: str
    pass_condition: str
    related_sources: tuple[str, ...]


class GeneratedNode(Struct, frozen=True):
    """ASL that another tool writes. `id` is `generated:NAME`."""

    id: str
    file: str


class Project(Struct, frozen=True):
    """A specification's files and records. Errors in `diagnostics` mean that parts are missing."""

    root: Path
    name: str
    settings: Settings
    loose: bool
    """Whether the input was loose files, which need no records and get no project lint."""
    files: tuple[str, ...]
    """The model's sources, generated ones included, each after those that it depends on."""
    patches: tuple[str, ...] = ()
    test_support: tuple[str, ...] = ()
    test_files: tuple[str, ...] = ()
    units: tuple[Unit, ...] = ()
    """In the order of `files`, as are contracts, instructions, states and regions."""
    contracts: tuple[Contract, ...] = ()
    instructions: tuple[Instruction, ...] = ()
    states: tuple[State, ...] = ()
    regions: tuple[Region, ...] = ()
    generated: tuple[GeneratedNode, ...] = ()
    tests: tuple[TestCase, ...] = ()
    """In the order of their files. Empty if the project was loaded without tests."""
    suppressions: Mapping[str, tuple[Suppression, ...]] = field(default_factory=dict)
    diagnostics: tuple[Diagnostic, ...] = ()
    remarks: tuple[Diagnostic, ...] = ()
    """Faults in records that only lint reports, because they stop no other work."""
    complete: bool = True
    """False if a source is missing or unreadable, so that checking names would only add noise."""

    def unit_ids(self) -> dict[str, str]:
        """The ID of the unit or generated node in each file that has one."""
        nodes: tuple[Unit | GeneratedNode, ...] = (*self.units, *self.generated)
        return {node.file: node.id for node in nodes}
