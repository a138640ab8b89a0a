"""How arguments, results and state become ports."""

from specparse.verilog.elaborate.function import elaborate
from specparse.verilog.netlist.evaluate import evaluate
from specparse.verilog.netlist.nodes import Kind
from tests.elaborate.harness import agrees, build, compare, count, load, patterns, ports

TYPES = """
    type Mode of enumeration { Off, Slow, Fast };
    type Control of record { mode: Mode, step: integer {-2..1} };
    type Registers of record { flags: bits(3), count: integer {0..5}, spare: bits(64) };
    var _Registers: Registers;
    var _Memory: array [[100000]] of bits(8);
    var _Stack: array [[3]] of bits(2);
    let Increment: integer {0..5} = 1;
"""


def test_a_real_result_may_have_passed_an_infinity():
    text = """func F(x: bits(4)) => real
        begin
            let value = if x == '1111' then 2.0 ^ 100000 else Real(UInt(x)) / 2.0;
            assert x != '1111';
            return value;
        end;"""
    assert ports(build(text, bounds={"result": (0, 7, 1)}))["result"][0] == 4


def test_records_are_flattened_and_tuples_numbered():
    netlist = agrees(f"""{TYPES}
        func F(control: Control, size: integer {{1, 4}}, none: bits(0)) => (Control, boolean)
        begin
            var next = control;
            if size == 4 then next.mode = Fast; end;
            return (next, control.step < 0);
        end;""")
    assert ports(netlist) == {
        "control_mode": (2, False),
        "control_step": (2, True),
        "size": (3, False),
        "result_0_mode": (2, False),
        "result_0_step": (2, True),
        "result_1": (1, False),
    }


def test_arrays_pack_element_zero_lowest():
    netlist = agrees(f"""{TYPES}
        func F(controls: array [[2]] of Control) => array [[2]] of integer {{-2..1}}
        begin
            var steps: array [[2]] of integer {{-2..1}};
            steps[[0]] = controls[[1]].step;
            return steps;
        end;""")
    assert evaluate(netlist, {"controls": 0b1100_0000}) == {"result": 0b0011, "fault": 0}
    assert evaluate(netlist, {"controls": 0b0000_0011})["fault"] == 1


def test_only_touched_state_has_ports():
    netlist = agrees(f"""{TYPES}
        func F(at: integer {{0..3}})
        begin
            let saved = _Registers;
            if at == 0 then return; end;
            _Registers.count = (saved.count + Increment) as integer {{0..5}};
            _Stack[[at]] = saved.flags[1:0];
        end;""")
    assert list(ports(netlist)) == [
        "at",
        *(
            f"{name}_{way}"
            for way in ("in", "out")
            for name in ("Registers_flags", "Registers_count", "Stack")
        ),
    ]


def test_a_call_sees_the_state_that_an_earlier_one_left():
    agrees(f"""{TYPES}
        type Full of exception {{-}};

        func Next() => bits(3)
        begin
            _Registers.flags = _Registers.flags + 1;
            if _Registers.flags == '111' then throw Full {{-}}; end;
            return _Registers.flags;
        end;

        func F(twice: boolean) => bits(3)
        begin
            try
                return if twice && Next() != '010' then Next() else Next() + 2;
            catch
                when Full => return _Registers.flags;
            end;
        end;""")


def test_the_configuration_bounds_integer_and_real_ports():
    netlist = build(
        "func F(x: real, n: integer) => real begin return x * Real(n); end;",
        bounds={"x": (-2, 1, 3), "n": (0, 5), "result": (-16, 15, 3)},
    )
    assert ports(netlist) == {"x": (5, True), "n": (3, False), "result": (8, True)}
    assert evaluate(netlist, {"x": -3, "n": 5}) == {"result": -15, "fault": 0}
    assert evaluate(netlist, {"x": 9, "n": 1})["fault"] == 1


def test_width_parameters():
    text = """
        func F{N}(x: bits(N), last: integer {0..N-1}) => bits(2 * N)
        begin
            return x :: LSL(x, last);
        end;"""
    assert ports(agrees(text, widths=(1,)))["last"] == (1, False)
    assert ports(agrees(text, widths=(5,)))["result"] == (10, False)


def test_a_callee_stays_a_module_unless_an_argument_is_constant():
    program = load("""
        func Divide(a: bits(3), b: bits(3)) => (integer, boolean)
        begin
            return (UInt(a) DIVRM UInt(b), a == b);
        end;

        func F(a: bits(3), b: bits(3)) => integer
        begin
            if a == '000' then return 9; end;
            let (quotient, same) = Divide(a, b);
            let (half, -) = Divide(a, '010');
            return if same then half else quotient;
        end;""")
    divide = elaborate(program, "Divide")
    netlist = elaborate(program, "F", submodules=lambda name, _: {"Divide": divide}.get(name))
    assert count(netlist, Kind.INSTANCE) == 1
    assert sum(compare(program, netlist, inputs) for inputs in patterns(netlist, 64)) == 57


def test_a_callee_that_throws_is_inlined_where_it_is_caught():
    program = load("""
        type Zero of exception {-};

        func Checked(a: bits(2)) => bits(2)
        begin
            if a == '00' then throw Zero {-}; end;
            return a;
        end;

        func F(a: bits(2), guarded: boolean) => bits(2)
        begin
            if !guarded then return Checked(a); end;
            try return Checked(a); catch when Zero => return '11'; end;
        end;""")
    checked = elaborate(program, "Checked")
    netlist = elaborate(program, "F", submodules=lambda *_: checked)
    assert sum(compare(program, netlist, inputs) for inputs in patterns(netlist, 8)) == 7


def test_a_global_keeps_an_underscore_that_stands_before_a_digit():
    text = "var _1: bit; func F(x: bit) => bit begin _1 = x; return x; end;"
    assert {"_1_in", "_1_out"} <= ports(agrees(text)).keys()
