import json
import subprocess
import sys

import pytest

from specparse.driver.build import package_name
from tests.projects import COUNTER, specparse, unit, write


@pytest.fixture
def project(tmp_path):
    return write(tmp_path / "my counter", {"counter.asl": COUNTER})


def manifest(project):
    return json.loads((project / "generated/manifest.json").read_text())


def test_build_writes_a_traced_model_that_needs_only_the_standard_library(project):
    assert (
        specparse("build", "--verilog", "Twice@2", "--require-trace", cwd=project).returncode == 0
    )
    script = "from my_counter import Model; print(Model().Twice(200))"
    run = [sys.executable, "-S", "-c", script]
    assert subprocess.check_output(run, cwd=project / "generated/python", text=True) == "144\n"
    artifacts = {(a["kind"], a["symbol"]): a for a in manifest(project)["artifacts"]}
    assert list(artifacts) == [("python", "Twice"), ("python", "Bump"), ("verilog", "Twice")]
    for artifact in artifacts.values():
        assert artifact["contracts"] == [{"id": "DEMO-COUNTER-001", "link": "owns"}]
        assert (artifact["unit"], artifact["source"]) == ("DEMO-COUNTER", "counter.asl")
        text = (project / "generated" / artifact["path"]).read_text()
        assert "ndf: implements=DEMO-COUNTER-001" in text
    module = artifacts["verilog", "Twice"]
    assert (module["path"], module["latency"], module["line"]) == ("verilog/Twice_p2.v", 2, 8)


def test_output_depends_on_neither_place_nor_run(project, tmp_path, monkeypatch):
    outputs = []
    for seed, cwd in [("1", project), ("2", tmp_path)]:
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        out = tmp_path / f"out{seed}"
        specparse("build", project, "-o", out, "--verilog-all", "--no-cache", cwd=cwd)
        outputs.append({p.relative_to(out): p.read_text() for p in out.rglob("*") if p.is_file()})
    assert outputs[0] == outputs[1] != {}
    assert not any(str(tmp_path) in text for text in outputs[0].values())


def test_check_finds_stale_output_and_writes_nothing(project):
    assert specparse("build", "--check", cwd=project).returncode == 1
    assert not (project / "generated").exists()
    specparse("build", cwd=project)
    assert specparse("build", "--check", cwd=project).returncode == 0
    write(project, {"counter.asl": COUNTER.replace("x + x", "x + 1")})
    result = specparse("build", "--check", cwd=project)
    assert result.returncode == 1
    assert "stale" in result.stderr


def test_require_trace_names_the_untraced_function(project):
    write(project, {"stray.asl": unit("STRAY", "func Stray() begin pass; end;\n", contract=False)})
    result = specparse("build", "--require-trace", cwd=project)
    assert result.returncode == 1
    assert "`Stray` traces to no contract" in result.stderr
    assert not (project / "generated").exists()


def test_a_failed_build_reports_every_error_and_keeps_the_output(project):
    specparse("build", cwd=project)
    before = manifest(project)
    write(
        project, {"counter.asl": COUNTER.replace("x + x", "x + y").replace("by > 0", "cuont > 0")}
    )
    result = specparse("build", cwd=project)
    assert result.returncode == 1
    assert "counter.asl:8" in result.stderr
    assert "did you mean `count`?" in result.stderr
    assert manifest(project) == before


@pytest.mark.parametrize("flag", ["--hook", "--verilog"])
def test_an_overloaded_name_lists_the_choices(project, flag):
    other = "pure func Twice(x: boolean) => boolean begin return x; end;\n"
    write(project, {"other.asl": unit("OTHER", other)})
    result = specparse("build", flag, "Twice", cwd=project)
    assert result.returncode == 2
    assert "counter.asl:8" in result.stderr
    assert "other.asl:6" in result.stderr


@pytest.mark.parametrize(
    ("name", "package"),
    [
        ("pto-spec", "pto_spec"),
        ("3d", "_3d"),
        ("class", "class_"),
        ("math", "math_"),
        ("../x", "_x"),
        ("矩阵 单元", "矩阵_单元"),
        ("cafe\u0301", "caf\u00e9"),
    ],
)
def test_package_names_can_be_imported(name, package):
    assert package_name(name) == package
