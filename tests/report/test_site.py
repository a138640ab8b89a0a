"""The HTML report, as files and in a real browser."""

import json
import os
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from specparse.driver.trace import write_site
from specparse.report.html.highlight import ASL
from specparse.report.html.pages import Pages
from specparse.source.diagnostics import SpecError
from tests.projects import edit, specparse, unit, write
from tests.report.demo import FILES, opened

ATTACK = "</pre></script><img src=x onerror=alert(1)> {{ 7*7 }} &amp;"


@pytest.fixture(scope="module")
def site(recorded, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert specparse("trace", recorded, "-o", folder).returncode == 0
    return folder


@pytest.fixture(scope="module")
def browser():
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if not executable:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def page(browser):
    """Fails the test if a page has an error, opens a dialog or leaves the file system."""
    page, faults = browser.new_page(offline=True), []
    for event in ("pageerror", "requestfailed", "dialog"):
        page.on(event, lambda fault: faults.append(fault))
    yield page
    page.close()
    assert faults == []


def visible(page):
    return [id.split("-")[1] for id in page.locator("#contracts tr:visible a").all_inner_texts()]


def test_the_matrix_searches_filters_and_sorts(site, page):
    page.goto((site / "index.html").as_uri())
    assert visible(page) == ["CLAMP", "COUNT", "PROSE", "SCALE", "SPARE"]
    page.get_by_role("columnheader", name="Tests").dblclick()
    assert visible(page)[0] == "SCALE"
    page.get_by_role("searchbox").fill("halve")
    assert visible(page) == ["SCALE"]
    page.get_by_role("searchbox").fill("")
    page.locator(".chips .untested").click()
    assert visible(page) == ["SPARE"]
    page.reload()
    assert visible(page) == ["SPARE"]
    expect(page.locator("output")).to_have_text("1 of 5")


def test_the_overview_shows_what_is_uncovered(site, page):
    page.goto((site / "index.html").as_uri())
    for expected in ("DEMO-SPARE-001", "DEMO-PROSE-001", "Clamp", "DEMO-HELPERS"):
        expect(page.locator(".gaps")).to_contain_text(expected)


def test_a_contract_shows_its_coverage_generated_code_tests_and_neighbours(site, page):
    page.goto((site / "index.html").as_uri())
    page.locator("#contracts").get_by_role("link", name="DEMO-CLAMP-001").click()
    asl, python, verilog = (page.locator("#Clamp figure").nth(n) for n in range(3))
    expect(asl.locator(".miss")).to_have_text("return -LIMIT;")
    expect(asl.locator(".code b").first).to_have_text("pure")
    expect(python).to_contain_text("def Clamp")
    expect(verilog).to_contain_text("wire")
    assert asl.bounding_box()["y"] == python.bounding_box()["y"]
    expect(page.get_by_role("row", name="DEMO-TEST-HIGH")).to_contain_text("pass")
    page.locator("svg a", has_text="DEMO-SCALE-001").click()
    expect(page.locator("blockquote a")).to_have_text("DEMO-CLAMP-001")


def test_text_stays_text(root, page):
    edit(root / "asl/clamp.asl", "The unit", ATTACK)
    edit(root / "asl/clamp.asl", "return x;", f"return x; // {ATTACK}")
    edit(root / "tests/high.asl", "Case HIGH", ATTACK)
    write(root, {'asl/"><img src=x>.asl': "constant ODD = 1;\n"})
    folder = write_site(opened(root)).parent
    assert not any("<img" in file.read_text("utf-8") for file in folder.rglob("*.html"))
    page.goto((folder / "contracts/DEMO-CLAMP-001.html").as_uri())
    for part in ("blockquote", "#Clamp", "table >> nth=0"):
        expect(page.locator(part)).to_contain_text(ATTACK)


def test_every_link_leads_to_a_place_in_the_report(site):
    for file in site.rglob("*.html"):
        for path, anchor in re.findall(
            r'(?:href|src)="(?!data:)([^"#]*)#?([^"]*)"', file.read_text()
        ):
            target = (file.parent / path).resolve() if path else file
            assert target.is_relative_to(site)
            assert f'id="{anchor}"' in target.read_text() if anchor else target.is_file()


def test_an_id_cannot_choose_its_file():
    pages = Pages(SimpleNamespace(unit_ids=dict))
    ids = ["../../x", "/etc/x", "..", "a", "A", "a/b", "a-b", "中", "X" * 500, "X" * 501, "a\\b#?"]
    paths = [pages.contract(id) for id in ids]
    assert all(re.fullmatch(r"contracts/[\w-]{1,120}\.html", path, re.ASCII) for path in paths)
    assert len({path.lower() for path in paths}) == len(ids)


def test_a_manifest_cannot_pull_in_a_file_from_outside(root):
    write(root, {"secret.v": "swordfish"})
    manifest = json.loads((root / "generated/manifest.json").read_text())
    manifest["artifacts"].append({**manifest["artifacts"][-1], "path": "../secret.v"})
    write(root, {"generated/manifest.json": json.dumps(manifest)})
    folder = write_site(opened(root)).parent
    assert not any("swordfish" in file.read_text() for file in folder.rglob("*.html"))


def test_a_module_that_only_the_last_build_asked_for_is_shown(root):
    specparse("build", "--verilog", "Halve", cwd=root)
    folder = write_site(opened(root)).parent
    assert "Halve.v" in (folder / "contracts/DEMO-SCALE-001.html").read_text()


def test_a_new_report_removes_its_old_pages_and_no_others(tmp_path):
    root = write(tmp_path, {**FILES, "asl/extra.asl": unit("EXTRA", "")})
    folder = write_site(opened(root)).parent
    assert "No test results are recorded" in (folder / "index.html").read_text()
    write(folder, {"contracts/notes.txt": "mine"})
    (root / "asl/extra.asl").unlink()
    write_site(opened(root))
    assert not (folder / "contracts/DEMO-EXTRA-001.html").exists()
    assert (folder / "contracts/notes.txt").exists()
    with pytest.raises(SpecError, match="did not write"):
        write_site(opened(root), write(root / "docs", {"index.html": "mine"}))


def test_the_report_is_the_same_wherever_the_project_is(site, root):
    def content(folder: Path):
        return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.html")}

    assert content(write_site(opened(root)).parent) == content(site)


def test_a_comment_over_two_lines_is_closed_on_each():
    assert ASL.lines("/* a <\n if */ if") == ["<i>/* a &lt;</i>", "<i> if */</i> <b>if</b>"]
