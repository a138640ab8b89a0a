"""One fault planted in a clean project gives its error, at its place, and no other."""

import pytest

from tests.lint.linting import checked
from tests.projects import edit, write

CORE = "asl/arch/state/core.asl"
INC = "asl/tile/alu/INC.asl"
TEST = "tests/asl/arch/state/core/arch-exec-step-001.asl"
OTHER_TEST = "tests/asl/tile/alu/INC/tile-exec-inc-001.asl"

FAULTS = [
    (CORE, "// PTO-UNIT:", "// Pto-Unit:", "malformed-record", 1),
    (CORE, "// PTO-UNIT:", "// PTO-UNIT", "malformed-record", 1),
    (CORE, "// PTO-UNIT:", "// PTO-UNITS:", "malformed-record", 1),
    (CORE, '"depends_on":[]}', '"depends_on":[],}', "malformed-record", 1),
    (CORE, '"depends_on":[]', '"depends_on":"PTO-X"', "malformed-record", 1),
    (CORE, '"surface":"arch"', '"surface":"tile"', "path-mismatch", 1),
    (CORE, '["state","core"]', '["core"]', "path-mismatch", 1),
    (CORE, '"depends_on":[]', '"depends_on":["PTO-GONE"]', "unknown-dependency", 1),
    (CORE, '"depends_on":[]', '"depends_on":["PTO-CORE"]', "dependency-cycle", 1),
    (CORE, '"depends_on":[]', '"depends_on":["generated:x"]', "missing-generated", 1),
    (CORE, '["_Count"]', '["_Count","_Other"]', "unknown-state-member", 2),
    (CORE, '["_Count"]', '["STEP"]', "unknown-state-member", 2),
    (CORE, '["_Count"]', '["_Count","_Count"]', "record-fields", 2),
    (CORE, '["_Count"]', "[]", "record-fields", 2),
    (CORE, '"scope":"core"', '"scope":"world"', "unknown-value", 2),
    (CORE, '"classification":["core"]', '"classification":["Core"]', "unknown-value", 2),
    (CORE, '"owner":"PTO-CORE"', '"owner":"PTO-TILE-INC"', "state-ownership", 2),
    (CORE, '"],"depends_on":[]}\n// N', '"],"depends_on":["X"]}\n// N', "unknown-dependency", 2),
    (CORE, "// NDF-END: PTO-COUNT-001\n", "", "malformed-region", 3),
    (CORE, "NDF-BEGIN:", "ndf-begin:", "malformed-region", 3),
    (CORE, "// ndf: kind=contract", "// kind=contract", "malformed-region", 3),
    (CORE, "// A step MUST add to [[PTO-STATE-COUNT]].\n", "", "malformed-region", 3),
    (CORE, "// ndf:", "// NDF", "malformed-region", 4),
    (CORE, "level=L1", "level L1", "malformed-region", 4),
    (CORE, "level=L1", "level=L3", "kind-level-mismatch", 4),
    (CORE, " level=L1", "", "record-fields", 4),
    (CORE, "level=L1", "level=L1 level=L1", "record-fields", 4),
    (CORE, "level=L1", "level=L1 owner=me", "record-fields", 4),
    (CORE, "kind=contract", "kind=wish", "unknown-value", 4),
    (CORE, "layer=state", "layer=stat", "unknown-value", 4),
    (CORE, "status=accepted", "status=done", "unknown-value", 4),
    (CORE, "[[PTO-STATE-COUNT]]", "[[PTO-STATE-CONT]]", "unknown-reference", 5),
    (CORE, "// NDF-END", "\n// NDF-END", "malformed-region", 6),
    (CORE, "NDF-END: PTO-COUNT-001", "NDF-END: PTO-COUNT-002", "malformed-region", 6),
    (CORE, "+ STEP", "+ STPE", "undefined-name", 11),
    (INC, '"id":"PTO-TILE-INC"', '"id":"ISA-TILE-INC"', "id-prefix", 1),
    (INC, '"id":"PTO-TILE-INC"', '"id":"../inc"', "malformed-record", 1),
    (INC, '"engine":"VEC"', '"engine":"GPU"', "unknown-value", 1),
    (INC, '"engine":"VEC",', "", "unknown-value", 1),
    (INC, '"mnemonic":"INC"', '"mnemonic":"inc"', "path-mismatch", 1),
    (INC, '["PTO-CORE"]', '["PTO-CORE","PTO-CORE"]', "record-fields", 1),
    (INC, "// PTO-REVIEW", '// PTO-UNIT: {"id":"PTO-X"}\n// PTO-REVIEW', "malformed-record", 2),
    (INC, '"FORMAL-COMPLETE"}', '"FORMAL', "malformed-record", 2),
    (INC, "// DOC-END: operation\n", "", "malformed-region", 3),
    (INC, "// DOC-BEGIN: operation\n", "", "malformed-region", 7),
    (TEST, "// PTO-TEST:", "// A test.\n// pto-test:", "malformed-record", 2),
    (TEST, "// PTO-TEST:", "// Once", "malformed-record", 1),
    (TEST, '"PTO-COUNT-001"', '"PTO-COUNT-002"', "unknown-requirement", 1),
    (TEST, '"related_sources": []', '"related_sources": ["asl/x.asl"]', "unknown-source", 1),
    (TEST, '"asl/arch/state/core.asl"', '"./asl/arch/state/core.asl"', "unknown-source", 1),
    (TEST, '"asl/arch/state/core.asl"', f'"{INC}"', "misplaced-test", 1),
    (TEST, '"execution"', '"exec"', "unknown-value", 1),
    (TEST, ', "related_sources": []', "", "record-fields", 1),
    (TEST, "func main", "func Main", "missing-main", 1),
    (TEST, "main() => integer", "main()", "missing-main", 2),
]


def errors(root):
    return [(d.rule, d.file, d.line) for d in checked(root).diagnostics if d.severity == "error"]


def test_the_clean_project_has_no_finding_even_in_house_style(tree):
    write(tree, {"specparse.toml": '[lint]\nhouse-style = true\nsurfaces = ["arch", "tile"]\n'})
    assert checked(tree, strict=True, tests=True) == ((), True, 0)


@pytest.mark.parametrize(("file", "old", "new", "rule", "line"), FAULTS)
def test_fault(tree, file, old, new, rule, line):
    edit(tree / file, old, new)
    assert errors(tree) == [(rule, file, line)]


def test_each_holder_of_a_duplicate_id_is_reported(tree):
    edit(tree / TEST, "PTO-AVS-STEP-001", "PTO-AVS-INC-001")
    assert errors(tree) == [("duplicate-id", TEST, 1), ("duplicate-id", OTHER_TEST, 1)]


def test_faults_of_every_stage_are_reported_in_one_run(tree):
    edit(tree / CORE, "level=L1", "level=L2")
    edit(tree / CORE, "+ STEP", "+ STPE")
    edit(tree / INC, '["PTO-CORE"]', '["PTO-GONE"]')
    assert errors(tree) == [
        ("kind-level-mismatch", CORE, 4),
        ("undefined-name", CORE, 11),
        ("unknown-dependency", INC, 1),
    ]


def test_test_bodies_are_checked_only_on_request(tree):
    edit(tree / TEST, "Step();", "Step(1);")
    assert checked(tree).passed
    assert [(d.file, d.line) for d in checked(tree, tests=True).diagnostics] == [(TEST, 4)]


@pytest.mark.parametrize(
    ("save", "line"),
    [
        (lambda data: data.replace(b"\n", b"\r\n"), None),
        (lambda data: data.replace(b"\n", b"  \n").rstrip(), None),
        (lambda data: data.replace(b"// ", b"    // "), None),
        (lambda data: b"\xef\xbb\xbf" + data, 1),
        (lambda data: data.replace(b"\n", b"\r"), 1),
        (lambda data: data.replace(b"A step", "Un pas (步) à pas".encode()), 5),
    ],
)
def test_a_file_as_people_save_it_gives_at_most_a_portability_warning(tree, save, line):
    (tree / CORE).write_bytes(save((tree / CORE).read_bytes()))
    expected = [("aslref-portability", "warning", line)] if line else []
    assert [(d.rule, d.severity, d.line) for d in checked(tree).diagnostics] == expected
