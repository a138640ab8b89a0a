"""Reading records, clauses and regions from comments."""

import random

import pytest
from msgspec.structs import astuple

from specparse.project.model import Region, Unit
from specparse.project.scan import scan_file, scan_loose_file
from specparse.source import reading
from specparse.source.diagnostics import SpecError

UNIT = '// PTO-UNIT: {"id":"PTO-A","surface":"s","classification":["a"],"depends_on":["PTO-B"]}\n'
CLAUSE = """\
// NDF-BEGIN: PTO-A-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// See [[PTO-B-001]], not tiles[[LAST-1]].
//
//   Indented.
// NDF-END: PTO-A-001
"""
INSTRUCTION = (
    '// PTO-INSTRUCTION: {"id":"PTO-I","surface":"block","classification":[],"depends_on":[],'
    '"mnemonic":"B.IOT x","summary":"Binds.","catalog_records":[{"semantic_handler":"Bind"}]}\n'
)
REGION = "// DOC-BEGIN: decode\nconstant X = 1;\n// DOC-END: decode\n"


def scan(text):
    return scan_file("a.asl", text.encode())


def faults(text):
    return [(found.line, found.message) for found in scan(text).diagnostics]


def test_a_unit_with_a_clause_and_a_region():
    found = scan("// Licence.\n" + UNIT + CLAUSE + REGION)
    assert found.unit == Unit("PTO-A", "a.asl", 2, "s", ("a",), ("PTO-B",))
    [contract] = found.contracts
    assert astuple(contract)[:9] == (
        "PTO-A-001",
        "a.asl",
        3,
        8,
        "PTO-A",
        "contract",
        "L1",
        "tile",
        "accepted",
    )
    assert contract.text == "See [[PTO-B-001]], not tiles[[LAST-1]].\n\n  Indented."
    assert contract.references == (("PTO-B-001", 5),)
    assert found.regions == (Region("decode", "a.asl", 9, 11),)
    assert found.diagnostics == ()


def test_an_instruction_is_a_contract():
    found = scan(INSTRUCTION)
    assert found.instruction.handlers == ("Bind",)
    assert [(c.id, c.kind, c.text) for c in found.contracts] == [
        ("PTO-INST-BLOCK-B-IOT-X", "executable", "Binds.")
    ]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "   \n"),
        lambda text: text.rstrip(),
        lambda text: text.replace("//", "    //"),
        lambda text: text.replace("// PTO-INSTRUCTION: ", "//PTO-INSTRUCTION:"),
        lambda text: text.replace(
            '"id":"PTO-I","surface":"block"', '"surface": "block","id":"PTO-I"'
        ),
        lambda text: text.replace("kind=contract level=L1", "level=L1  kind=contract"),
    ],
)
def test_the_way_that_a_file_is_saved_changes_nothing(change):
    text = INSTRUCTION + CLAUSE + REGION
    assert scan(change(text)) == scan(text)


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ("// pto-unit:", "spelt"),
        ("// PTO_UNIT:", "spelt"),
        ("// PTO UNIT:", "spelt"),
        ("// PTO-UNTI:", "spelt"),
        ("// PTO\N{EN DASH}UNIT:", "spelt"),
        ("// PTO - UNIT:", "spelt"),
        ("// PT0-UNIT:", "spelt"),
        ("// ACME-UNIT:", "spelt"),
        ("// UNIT:", "spelt"),
        ("// PTO-UNIT\N{FULLWIDTH COLON}", "ASCII colon"),
        ("// PTO-UNIT", "colon"),
        ("// PTO-UNIT =", "colon"),
        ("/// PTO-UNIT:", "`//` comment"),
        ("/* PTO-UNIT:", "`//` comment"),
        ("constant X = 1; // PTO-UNIT:", "line of its own"),
    ],
)
def test_a_nearly_right_record_is_reported_and_still_read(start, cause):
    text = UNIT.replace("// PTO-UNIT:", start)
    [(line, message)] = faults("\n" + text)
    assert line == 2
    assert cause in message
    assert scan(text).unit == scan(UNIT).unit


@pytest.mark.parametrize("tag", ["NDF-BEGIN", "ndf", "NDF-END"])
def test_a_full_width_colon_in_a_clause_is_one_error(tag):
    text = CLAUSE.replace(f"{tag}:", f"{tag}\N{FULLWIDTH COLON}")
    assert [message for _, message in faults(text)] == [f"`{tag}` needs an ASCII colon after it"]
    assert scan(text).contracts == scan(CLAUSE).contracts


def test_missing_fields_are_one_finding():
    expected = "the `PTO-UNIT` record has no `surface`, `classification`, `depends_on`"
    assert faults('// PTO-UNIT: {"id":"A"}\n') == [(1, expected)]


@pytest.mark.parametrize(
    "comment",
    [
        "// PTO-STATE-ARCH-FAULT holds the cause.",
        "// PTO-REQ-ENCODING-001: complete witnesses.",
        "// PTO instruction: one encoded operation.",
        "// PTO-TEST records name their source.",
        "// NDF: the format of contracts.",
        "// NDF-BEGIN and NDF-END lines surround each clause.",
        "// ndf: implements=PTO-A-001",
        '// PTO-PROFILE: {"id":"a kind that is not ours"}',
        '// Unit test: {"a": 1} is its input.',
        "// For example // PTO-UNIT: {}",
        'let text = "// PTO-UNIT: {}";',
    ],
)
def test_prose_is_only_a_comment(comment):
    assert scan(comment + "\n") == scan("")


@pytest.mark.parametrize(
    ("payload", "cause"),
    [
        ("", "expecting an object"),
        ("[1]", "expecting an object"),
        ("{'id':'PTO-A'}", "double quotes"),
        ('{"id":"PTO-A"} // why', "extra data"),
        ('{"id":"PTO-A","id":"PTO-B"}', "given twice"),
        ('{"id":"\\ud800"}', "surrogate"),
        pytest.param('{"id":' + "[" * 200_000, "nested too deeply", id="deep"),
    ],
)
def test_bad_json(payload, cause):
    [(line, message)] = faults(f"// PTO-UNIT: {payload}\n")
    assert line == 1
    assert cause in message


def test_bad_json_is_located_and_its_id_is_kept():
    found = scan('  // PTO-UNIT: {"id":"PTO-A" "surface":"s"}\n')
    assert [fault.column for fault in found.diagnostics] == [30]
    assert found.unit.id == "PTO-A"


def test_regions_do_not_nest():
    inner = CLAUSE.replace("PTO-A-001", "PTO-A-002")
    text = CLAUSE.replace("// NDF-END", inner + "// NDF-END")
    assert faults(text) == [(6, "region `PTO-A-002` is inside region `PTO-A-001`")]


def test_an_unclosed_clause_does_not_spoil_the_next():
    text = CLAUSE.replace("// NDF-END: PTO-A-001\n", "") + CLAUSE.replace("A-001", "A-002")
    assert faults(text) == [(1, "region `PTO-A-001` is never closed")]
    assert [contract.id for contract in scan(text).contracts] == ["PTO-A-001", "PTO-A-002"]


def test_other_faults_of_regions():
    assert [line for line, _ in faults(REGION + REGION)] == [4]
    assert [line for line, _ in faults(CLAUSE.split("\n")[1])] == [1]
    assert [line for line, _ in faults(CLAUSE.replace("BEGIN: PTO-A-001", "BEGIN:"))] == [1]
    assert [line for line, _ in faults(CLAUSE.replace("A-001", "a_1"))] == [1]
    assert [line for line, _ in faults(CLAUSE.replace("//\n", "// ndf: kind=intent\n"))] == [4]


def test_a_loose_file_has_contracts_only_if_it_is_one_unit():
    assert len(scan_loose_file("a.asl", (UNIT + CLAUSE).encode()).contracts) == 1
    assert scan_loose_file("a.asl", (UNIT + CLAUSE + UNIT).encode()) == scan("")


@pytest.mark.parametrize(
    ("data", "line"), [(b"//\n// caf\xe9\n", 2), ("constant X = 1;".encode("utf-16"), 1)]
)
def test_another_encoding_is_refused_where_it_shows(data, line):
    [found] = scan_file("a.asl", data).diagnostics
    assert found.line == line
    assert "not UTF-8" in found.message


def test_a_file_past_the_size_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_FILE_BYTES", 10)
    (tmp_path / "a.asl").write_text("x" * 11)
    with pytest.raises(SpecError, match="larger than the limit"):
        reading.read_source(tmp_path, "a.asl")


@pytest.mark.parametrize(
    "piece", ["/", "// ", "a", "// specparse: ignore[a]\n", "// NDF-BEGIN: A\n", "// ndf: a=b\n"]
)
def test_endless_repeats_do_not_hang_the_reader(piece):
    found = scan("// PTO-UNIT: {" + piece * 20_000 + "\n" + piece * 20_000)
    assert found.diagnostics[0].line == 1


def test_fuzzed_records_give_only_located_findings():
    rng = random.Random(8)
    state = '// PTO-STATE: {"id":"PTO-STATE-A","members":["_A"],"depends_on":[]}\n'
    test = '// PTO-TEST: {"id":"PTO-T","requirements":["PTO-A-001"]}\n'
    pieces = [UNIT, INSTRUCTION, CLAUSE, REGION, state, test, "// specparse: ignore[a, b] why\n"]
    junk = [
        *'{}[]":,=/*\\\n\r\t\0 é\u2028\u017f',
        "null",
        "1e999",
        "[[",
        "// ",
        "NDF-END",
        '"id"',
        "",
    ]
    for _ in range(3000):
        text = "".join(rng.choices(pieces, k=3))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(junk) + text[at + rng.choice([0, 1, 2, 8, 60]) :]
        lines = text.count("\n") + text.count("\r") + 1
        assert all(1 <= found.line <= lines for found in scan(text).diagnostics), text
