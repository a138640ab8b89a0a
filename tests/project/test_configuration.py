"""specparse.toml, ndf.yaml and flags."""

import re
from pathlib import Path

import pytest

from specparse.project.config import read_settings
from specparse.project.settings import Overrides, VerilogModule
from specparse.source.diagnostics import SpecError, UsageError
from tests.projects import load_project, write

DOCS = Path(__file__).parents[2] / "docs"


def examples(page):
    return re.findall(r"```toml\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def errors(name, text):
    with pytest.raises(SpecError) as raised:
        read_settings({name: text})
    return raised.value.diagnostics


def test_the_manual_s_example():
    settings = read_settings({"specparse.toml": examples("configuration.md")[0]})
    assert settings.set == {"LANES": "16", "TRACING": "FALSE", "RESET_VALUE": "'0000'"}
    assert settings.generated["decoders"].inputs == ("catalog/**/*.json",)
    assert settings.lint.severity == {"unused-constant": "off", "vacuous-test": "error"}
    assert settings.verilog[1]._replace(line=0) == VerilogModule(
        "Dot",
        4,
        "dot_u16",
        (("UNITS", 16),),
        True,
        False,
        (("scale", -8, 7), ("gain", 0, 4, 8)),
        "dot",
    )


@pytest.mark.parametrize("text", examples("lint.md") + examples("projects.md"))
def test_other_examples_are_valid(text):
    assert read_settings({"specparse.toml": text}) != read_settings({})


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('name = "a"\nsorces = []', 2, "did you mean `sources`?"),
        ("# require_trace = 1\nrequire_trace = true", 2, "did you mean `require-trace`?"),
        ("\nhooks = [1]", 2, "list of strings"),
        ('verilog-all = "yes"', 1, "true or false"),
        ("version = 2\nfuture = 1", 1, "only version 1"),
        ('sources = ["/spec"]', 1, "relative"),
        ('name = "a"\nname = "b"\n', 2, "not TOML"),
        ('name = "a"\nhooks = [\n', 2, "not TOML"),
        ("[set]\nA = 1\nB = 1.5", 3, "ASL text"),
        ('[lint]\nstrict = true\n[lint.severity]\nSP101 = "warn"', 4, '"warning"'),
        ('[generated.a]\nfile = "a"\n[generated.b]\nfile = 1', 4, "string"),
        ('[verilog]\nfunction = "F"', 1, "[[verilog]]"),
        ('[[verilog]]\nfunction = "F"\n\n[[verilog]]\nstages = 1', 4, "needs a `function`"),
        ('[[verilog]]\nfunction="F"\nstages=1\n[[verilog]]\nfunction="G"\nstages=-1', 6, "whole"),
        ('[[verilog]]\nfunction = "F"\nbounds = { x = [2, 1] }', 3, "least"),
        ('[[verilog]]\nfunction = "F"\nbounds = { x = [1, 2, -1] }', 3, "fraction"),
        ('[[verilog]]\nfunction = "F"\nparameters.N = true', 3, "integer"),
    ],
)
def test_a_mistake_is_located(text, line, cause):
    [found] = errors("specparse.toml", text)
    assert found.line == line
    assert cause in found.message + found.help


@pytest.mark.parametrize(
    ("text", "line"), [("a: 1\nroots: [\n  {a: b}]", 3), ("a: 1\n b: 2", 2), ("- a", 1)]
)
def test_a_mistake_in_ndf_yaml_is_located(text, line):
    assert [found.line for found in errors("ndf.yaml", text)] == [line]


def test_specparse_toml_adds_to_ndf_yaml():
    texts = {"ndf.yaml": "project: a\nroots: [asl]\n", "specparse.toml": 'name = "b"'}
    assert read_settings(texts)[:3] == ("b", ("asl",), ("tests/asl",))


def test_flags_replace_single_values_and_extend_lists(tmp_path, monkeypatch):
    text = 'name = "a"\noutput = "out"\nhooks = ["F"]\nset = { A = 1, B = 2 }'
    write(tmp_path, {"p/specparse.toml": text, "p/a.asl": ""})
    monkeypatch.chdir(tmp_path)
    assert load_project([Path("p")]).settings.output == tmp_path / "p/out"
    flags = Overrides(name="b", output=Path("here"), hooks=("G",), set={"B": "3"})
    settings = load_project([Path("p")], flags).settings
    assert (settings.name, settings.output) == ("b", tmp_path / "here")
    assert (settings.hooks, settings.set) == (("F", "G"), {"A": "1", "B": "3"})


def test_the_verilog_flag():
    assert VerilogModule.from_flag("F@3") == VerilogModule("F", 3)
    for text in ("@3", "F@", "F@-1", "F@x"):
        with pytest.raises(UsageError):
            VerilogModule.from_flag(text)
