import csv
import io
import json
from xml.etree import ElementTree

import pytest

from specparse.driver.trace import export
from specparse.report.text import markdown
from tests.projects import edit, line_of, specparse
from tests.report.demo import opened

HOSTILE = '=HYPERLINK("x") | <img src=x> [a](b) `c` @d \x1b[2J 中文'


def by_id(rows, key="id"):
    return {row[key]: row for row in rows}


def test_json(recorded):
    report = json.loads(specparse("trace", recorded, "--format", "json").stdout)
    scale = by_id(report["contracts"])["DEMO-SCALE-001"]
    assert scale["code"] == [
        {"symbol": "Scale", "link": "owns"},
        {"symbol": "Halve", "link": "serves"},
    ]
    assert {"id": "DEMO-TEST-FREE", "link": "cites", "result": "pass"} in scale["tests"]
    assert "verilog/Scale.v" in scale["artifacts"]
    declarations = by_id(report["declarations"], "symbol")
    gap = {"line": line_of(recorded / "asl/clamp.asl", "x < -LIMIT"), "branch": "then"}
    assert declarations["Clamp"]["coverage"] == {"tests": 2, "branches": 3, "missed": [gap]}
    assert declarations["Orphan"]["contracts"] == []


def test_csv_keeps_a_formula_as_text(root):
    edit(root / "asl/clamp.asl", "The unit", HOSTILE)
    specparse("trace", "--format", "csv", "-o", "out/matrix.csv", cwd=root)
    text = (root / "out/matrix.csv").read_text(encoding="utf-8")
    clamp = by_id(csv.DictReader(io.StringIO(text)))["DEMO-CLAMP-001"]
    assert clamp["text"].startswith('\'=HYPERLINK("x") |')
    assert "中文" in clamp["text"] and "\x1b" not in text
    assert (clamp["verdict"], clamp["branches_taken"], clamp["branches"]) == ("passing", "2", "3")


def test_markdown_keeps_a_row_whole(root):
    edit(root / "asl/clamp.asl", "The unit", HOSTILE)
    [row] = [
        r for r in export(opened(root), "markdown").split("\n") if r.startswith("| DEMO-CLAMP")
    ]
    assert row.replace("\\|", "").count("|") == 8
    assert "\\<img" in row and "\\[a\\]" in row


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("snake_case _a_", "snake_case \\_a\\_"),
        ("a\n# b", "a \\# b"),
        ("\\|", "\\\\\\|"),
        ("@team &amp;", "@&#8288;team \\&amp;"),
        ("https://x www.y", "https\\://x www\\.y"),
    ],
)
def test_markdown_escapes(text, escaped):
    assert markdown(text) == escaped


def test_openfasttrace_links_code_and_tests_to_requirements(root):
    edit(root / "asl/clamp.asl", "The unit", HOSTILE)
    document = ElementTree.fromstring(export(opened(root), "oft"))
    items = {
        f"{group.get('doctype')}:{item.findtext('id')}": item
        for group in document
        for item in group
    }
    assert "<img src=x>" in items["req:DEMO-CLAMP-001"].findtext("description")
    assert [need.text for need in items["req:DEMO-CLAMP-001"].iter("needsobj")] == ["impl", "test"]
    for name in ("impl:Clamp", "test:DEMO-TEST-HIGH"):
        assert [link.text for link in items[name].iter("linksto")] == ["req:DEMO-CLAMP-001"]
    assert "impl:Orphan" not in items


@pytest.mark.parametrize("format", ["json", "markdown", "csv", "oft"])
def test_a_report_does_not_depend_on_where_the_project_is(recorded, root, format):
    assert export(opened(root), format) == export(opened(recorded), format)
