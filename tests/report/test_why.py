import json

import pytest

from specparse.driver.why import why
from specparse.report.why import as_text
from specparse.source.diagnostics import UsageError
from tests.projects import edit, line_of, specparse, write
from tests.report.demo import FILES, opened

MODULE = "generated/verilog/Scale.v"


def explained(root, name):
    """The explanation, with single spaces."""
    return " ".join(as_text(why(opened(root), name)).split())


def test_a_contract_leads_to_code_artifacts_tests_and_gaps(recorded):
    shown = explained(recorded, "DEMO-CLAMP-001")
    gap = line_of(recorded / "asl/clamp.asl", "x < -LIMIT")
    for expected in (
        "The unit MUST do as its code says.",
        "owns Clamp",
        "verilog/Scale.v",
        "cites DEMO-TEST-HIGH pass",
        "exercises DEMO-TEST-LIMITED pass",
        f"asl/clamp.asl:{gap} Clamp then branch: if x < -LIMIT then",
        "Referred to by DEMO-SCALE-001",
    ):
        assert expected in shown


def test_a_function_says_why_each_link_holds(recorded):
    result = specparse("why", "Halve", recorded)
    assert "serves DEMO-SCALE-001 used by Scale" in " ".join(result.stdout.split())
    assert "Untraced" in explained(recorded, "Orphan")


def test_a_test_leads_to_contracts_and_functions(recorded):
    shown = explained(recorded, "DEMO-TEST-LIMITED")
    assert "cites DEMO-SCALE-001 exercises DEMO-CLAMP-001" in shown
    assert "Clamp Halve Scale" in shown


def test_a_unit_lists_its_declarations(recorded):
    assert "function Orphan untraced" in explained(recorded, "DEMO-HELPERS")


def test_an_inlined_line_of_verilog_and_its_asl_lead_to_each_other(recorded):
    source = line_of(recorded / "asl/clamp.asl", "return x;")
    comment = line_of(recorded / MODULE, f"asl/clamp.asl:{source}:")
    shown = explained(recorded, f"{MODULE}:{comment + 1}")
    assert f"comes from asl/clamp.asl:{source}: return x;" in shown
    assert "owns DEMO-CLAMP-001" in shown
    assert "owns DEMO-SCALE-001" in shown
    assert f"verilog/Scale.v:{comment} " in explained(recorded, f"asl/clamp.asl:{source}")


def test_a_line_with_no_source_comment_belongs_to_the_module_alone(recorded):
    shown = explained(recorded, f"{MODULE}:{line_of(recorded / MODULE, 'endmodule')}")
    assert "owns DEMO-SCALE-001" in shown
    assert "comes from" not in shown


def test_a_line_of_stale_verilog_is_not_blamed_on_what_moved_there(root):
    line = line_of(root / MODULE, "ASL asl/clamp.asl") + 1
    edit(root / "asl/clamp.asl", "constant LIMIT", "\n\nconstant LIMIT")
    shown = explained(root, f"{MODULE}:{line}")
    assert "has changed since" in shown
    assert "DEMO-CLAMP-001" not in shown


def test_a_line_of_python_leads_to_its_contract(recorded):
    artifacts = json.loads((recorded / "generated/manifest.json").read_text())["artifacts"]
    [halve] = [artifact for artifact in artifacts if artifact["symbol"] == "Halve"]
    shown = explained(recorded, f"{halve['path']}:{halve['lines'][1]}")
    assert "serves DEMO-SCALE-001" in shown


def test_it_works_before_any_build_or_test_run(tmp_path):
    shown = explained(write(tmp_path, FILES), "Scale")
    assert "verilog/Scale.v" in shown
    assert "cites DEMO-TEST-FREE not run" in shown


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Clampp", "did you mean `Clamp`"),
        ("missing.v:3", "there is no file missing.v"),
        (f"{MODULE}:99999", "has no line 99999"),
        ("asl/clamp.asl:0", "has no line 0"),
        ("specparse.toml:1", "not a source"),
    ],
)
def test_a_wrong_name_is_explained(recorded, name, message):
    with pytest.raises(UsageError, match=message):
        why(opened(recorded), name)


def test_a_register_of_a_pipeline_leads_to_its_source(root):
    specparse("build", "--verilog", "Scale@2", "-o", "elsewhere", cwd=root)
    module = "elsewhere/verilog/Scale_p2.v"
    shown = explained(root, f"{module}:{line_of(root / module, ';  // ASL')}")
    assert "comes from asl/" in shown
    assert "owns DEMO-SCALE-001" in shown
