"""The files, names and ports of modules, and what the three tools make of them."""

import subprocess

import pytest

from specparse.driver.hardware import build_modules, dealt
from specparse.driver.verify import verify
from specparse.driver.workspace import Workspace
from specparse.project.settings import Overrides
from specparse.source.diagnostics import SpecError, UsageError
from tests.projects import write
from tests.verilog.simulation import assert_agrees, verilog_of, workspace_for

SPEC = """
func Parity{N}(x: bits(N), pad: bits(N - 4)) => bits(2 * N)
begin
    return x :: (x + BitCount(pad));
end;
func Inner(x: bits(8), y: bits(8)) => (bits(8), integer {-3..0})
begin
    assert x != y;
    return (x + y, -UInt(x[1:0]));
end;
func Outer(x: bits(8), y: bits(8)) => bits(8)
begin
    if x[0] == '1' then return y; end;
    let (total, small) = Inner(x, y);
    return total + small;
end;
"""


def project(folder, *tables, text=SPEC):
    toml = "".join(f"[[verilog]]\n{table}\n" for table in tables).replace("; ", "\n")
    write(folder, {"unit.asl": text, "specparse.toml": toml})
    return Workspace.open([folder], use_cache=False)


def written(workspace, folder):
    modules = {module.name: module for module in build_modules(workspace).modules}
    write(folder, {module.path: module.text for module in modules.values()})
    return modules


def run(folder, *command):
    return subprocess.run(command, cwd=folder / "verilog", capture_output=True, text=True)


def assert_accepted(folder, name):
    for command in (
        ["verilator", "--lint-only", "-Wall", "-y", ".", f"{name}.v"],
        ["iverilog", "-g2005", "-y", ".", "-o", "out.vvp", f"{name}.v"],
        ["yosys", "-q", "-p", f"hierarchy -check -libdir . -top {name}; proc", f"{name}.v"],
    ):
        finished = run(folder, *command)
        assert (finished.returncode, finished.stderr) == (0, "")


def test_wires_have_the_names_and_lines_of_the_source(tmp_path):
    text = verilog_of(tmp_path, SPEC, "Outer")
    assert "// ndf: untraced" in text
    assert "unit.asl:9: return (x + y, -UInt(x[1:0]));\n  wire [7:0] total = x + y;" in text


def test_keywords_and_clashes_are_escaped(tmp_path):
    text = """func module(wire: bits(4), logic: bits(4), fault: bits(4), fault_: bits(4),
        clk: boolean, result: bits(4), vector: bits(4), unused: bits(4)) => bits(4)
    begin
        let reg = wire + logic;
        let always = (reg XOR fault) + (fault_ AND result);
        return if clk then always + reg else vector;
    end;"""
    modules = written(workspace_for(tmp_path, text, "module", "module@1"), tmp_path)
    assert [port.name for port in modules["module_p1"].ports] == [
        *("clk", "wire_", "logic_", "fault_", "fault__", "clk_", "result_", "vector", "unused"),
        *("result", "fault"),
    ]
    for name in ("module_", "module_p1"):
        assert_accepted(tmp_path, name)
    assert_agrees(tmp_path, text, "module", "module@1", count=30)


def test_source_text_stays_inside_its_comment(tmp_path):
    text = (
        "func F(x: bits(8)) => bits(8) // verilator lint_on NOPE */ /* `undefined é \\\nbegin\n"
        "    let y = x + 1; /* synopsys translate_off */ // \\\n    return y AND x;\nend;"
    )
    assert written(workspace_for(tmp_path, text, "F"), tmp_path)["F"].text.isascii()
    assert_accepted(tmp_path, "F")


def test_names_differ_even_ignoring_case(tmp_path):
    text = "".join(f"func {name}() => boolean begin return TRUE; end;" for name in ("ab", "AB"))
    assert list(written(workspace_for(tmp_path, text), tmp_path)) == ["ab", "AB_2"]


def test_a_configured_function_stays_a_submodule_except_in_a_pipeline(tmp_path):
    workspace = workspace_for(tmp_path, SPEC, "Outer", "Inner", "Outer@2")
    modules = written(workspace, tmp_path)
    assert (modules["Outer"].submodules, modules["Outer_p2"].submodules) == (("Inner",), ())
    assert_accepted(tmp_path, "Outer")
    assert verify(workspace, count=100).passed


def test_valid_and_enable(tmp_path):
    options = ("valid = true", "enable = true", "valid = true; enable = true")
    tables = [f'function = "Outer"; stages = {n + 1}; {text}' for n, text in enumerate(options)]
    workspace = project(tmp_path, *tables)
    ports = [port.name for port in written(workspace, tmp_path)["Outer_p3"].ports]
    assert ports == ["clk", "enable", "reset", "valid_in", "x", "y", "result", "valid_out", "fault"]
    assert_accepted(tmp_path, "Outer_p3")
    assert verify(workspace, count=50).passed


BENCH = """
module bench;
  reg clk = 0;
  wire [2 * `N - 1:0] result;
  Parity_p2 #(.N(`N)) wrapper (.clk(clk), .x(`N'd5), .pad(`PAD), .result(result), .fault());
  initial begin
    repeat (4) #1 clk = !clk;
    $display("%0d %h", wrapper.LATENCY, result);
  end
endmodule
"""


def test_a_wrapper_selects_a_variant_by_its_parameters(tmp_path):
    tables = [f'function = "Parity"; stages = 2; parameters = {{ N = {n} }}' for n in (8, 4, 12)]
    modules = written(project(tmp_path, *tables), tmp_path)
    assert list(modules) == ["Parity_N8_p2", "Parity_N4_p2", "Parity_N12_p2", "Parity_p2"]
    assert_accepted(tmp_path, "Parity_p2")
    write(tmp_path, {"verilog/bench.v": BENCH})

    def simulate(width, pad):
        compiled = run(tmp_path, "iverilog", "-y", ".", f"-DN={width}", f"-DPAD={pad}", "bench.v")
        return compiled.stderr or run(tmp_path, "vvp", "a.out").stdout

    assert simulate(4, "1'b1") == "2 55\n"
    assert simulate(12, "8'h13") == "2 005008\n"
    assert "was_not_built_for_these_parameters" in simulate(6, "2'b0")


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        (['function = "Outr"'], "did you mean `Outer`"),
        (['function = "Parity"'], "needs a value for its width parameter `N`"),
        (['function = "Outer"; parameters = { N = 1 }'], "has no width parameter `N`"),
        (['function = "Outer"; name = "wire"'], "cannot name a Verilog module"),
        (['function = "Outer"; name = "m"', 'function = "Inner"; name = "M"'], "two modules"),
    ],
)
def test_a_bad_table_is_an_error(tmp_path, tables, message):
    with pytest.raises(SpecError, match=message):
        build_modules(project(tmp_path, *tables))


def test_too_many_stages_are_refused(tmp_path):
    with pytest.raises(UsageError, match="at most 1000 stages"):
        verilog_of(tmp_path, SPEC, "Outer@1001")


def test_cached_modules_follow_each_edit(tmp_path):
    files = {
        "top.asl": "func Top(x: Byte) => bits(8) begin return Leaf(x) + STEP + offset; end;",
        "leaf.asl": "func Leaf(x: bits(8)) => bits(8) begin return x XOR (x + 3); end;",
        "names.asl": "type Byte of bits(8); constant STEP = Pick(); let offset = Late();",
        "pick.asl": "pure func Pick() => integer begin return 5; end;",
        "late.asl": "func Late() => integer begin return 9; end;",
    }
    edits = [
        ("leaf.asl", "3", "4"),
        ("leaf.asl", "func", "\nfunc"),
        ("pick.asl", "5", "6"),
        ("late.asl", "9", "11"),
        ("names.asl", "Pick()", "Pick() * 2"),
    ]

    def built(use_cache):
        write(tmp_path, files)
        return build_modules(Workspace.open([tmp_path], Overrides(verilog_all=True), use_cache))

    before = built(use_cache=True)
    for name, old, new in edits:
        files[name] = files[name].replace(old, new)
        assert before != (before := built(use_cache=True))
        assert before == built(use_cache=False)


MIXER = """
func Mix(seed: bits(32)) => bits(32)
begin
    var x = seed;
    for round = 1 to 60 do
        x = x + LSL(x, 3) + round;
        if round == 30 then x[7:0] = Inner(x[7:0], x[15:8]).item0; end;
    end;
    return x;
end;
"""
STILL_BENCH = """
module bench;
  reg [31:0] seed = 7;
  wire [31:0] result;
  Mix mix (.seed(seed), .result(result), .fault());
  initial #1 $display("%0d", ^result !== 1'bx);
endmodule
"""


def test_logic_that_would_glitch_for_ever_is_written_as_blocks(tmp_path):
    workspace = workspace_for(tmp_path, SPEC + MIXER, "Mix", "Inner")
    assert written(workspace, tmp_path)["Mix"].text.count("always @(") == 2
    assert_accepted(tmp_path, "Mix")
    assert verify(workspace, count=50).passed
    write(tmp_path, {"verilog/bench.v": STILL_BENCH})
    run(tmp_path, "iverilog", "-g2012", "-y", ".", "bench.v")
    assert run(tmp_path, "vvp", "a.out").stdout == "1\n"


def test_a_huge_divider_is_refused(tmp_path):
    text = "func F(a: bits(9000), b: bits(999)) => integer begin return UInt(a) DIVRM UInt(b); end;"
    with pytest.raises(SpecError, match="too large a divider"):
        verilog_of(tmp_path, text, "F")


def test_very_wide_wiring(tmp_path):
    text = """func F(x: bits(600)) => (bits(600), bits(9000))
    begin
        var reversed: bits(600);
        for i = 0 to 599 do reversed[i] = x[599 - i]; end;
        return (reversed, SignExtend{9000}(x[7:0]));
    end;"""
    workspace = workspace_for(tmp_path, text, "F")
    assert "always @(" in written(workspace, tmp_path)["F"].text
    assert_accepted(tmp_path, "F")
    assert verify(workspace, count=20).passed


@pytest.mark.parametrize(("length", "is_block"), [(8, False), (64, True)])
def test_a_long_chain_of_sums_is_a_block(tmp_path, length, is_block):
    text = f"""func F(a: bits(64), b: bits(64)) => bits(64)
    begin
        var product = Zeros{{64}};
        for i = 0 to {length - 1} do
            if b[i] == '1' then product = product + LSL(a, i); end;
        end;
        return product;
    end;"""
    workspace = workspace_for(tmp_path, text, "F")
    assert ("always @(" in written(workspace, tmp_path)["F"].text) == is_block
    assert verify(workspace, count=20).passed


@pytest.mark.parametrize(("length", "is_block"), [(4, False), (64, True)])
def test_a_port_of_many_words_is_joined_in_a_block(tmp_path, length, is_block):
    text = f"""var File: array [[{length}]] of bits(64);
    func F(at: integer {{0..{length - 1}}}, word: bits(64)) begin File[[at]] = word; end;"""
    workspace = workspace_for(tmp_path, text, "F")
    assert ("always @(" in written(workspace, tmp_path)["F"].text) == is_block
    assert_accepted(tmp_path, "F")
    assert verify(workspace, count=20).passed


@pytest.mark.parametrize("count", [0, 1, 5, 3000])
def test_jobs_are_each_dealt_once_and_the_heaviest_first(count):
    batches = dealt(range(count), lambda job: job, 2)
    assert sorted(job for batch in batches for job in batch) == list(range(count))
    assert [batch[0] for batch in batches] == list(reversed(range(count)))[: len(batches)]
