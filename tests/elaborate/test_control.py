"""Branches, loops, calls and exceptions, and the faults on their paths."""

import pytest

from specparse.verilog.elaborate import circuit
from specparse.verilog.netlist.nodes import Kind
from tests.elaborate.harness import agrees, build, count, ports
from tests.elaborate.test_refusals import refusal

HELPERS = """
    type Odd of exception { value: integer };
    type Large of exception {-};
    type Pair of record { low: integer, high: integer };

    func Half(n: integer) => integer
    begin
        if n > 12 then throw Large {-}; end;
        if n MOD 2 == 1 then throw Odd { value = n }; end;
        return n DIV 2;
    end;

    func Gcd(a: integer, b: integer) => integer recurselimit 4
    begin
        return if b == 0 then a else Gcd(b, a MOD b);
    end;

    func Triangle(n: integer) => integer
    begin
        return if n <= 0 then 0 else n + Triangle(n - 1);
    end;

    func Small(n: integer)
    begin
        assert n < 9;
    end;
"""

BODIES = {
    "early returns": """
        if a == 3 then return 0; end;
        if a > 8 then
            if b == 0 then return 1; end;
        elsif b > 5 then
            return a;
        end;
        return a DIVRM (a - 3) + b;""",
    "an assertion on a path not taken": """
        if b < 2 then assert a < 4; return a * b; end;
        return a;""",
    "a narrowed value does not hide its own fault": """
        let small = a as integer {0..3};
        assert small + b != 5;
        return small;""",
    "short circuits": """
        return if (b != 0 && a MOD b == 0) || a DIVRM (b - 1) > 2 then 1 else 0;""",
    "a case that can miss": """
        case a of
            when 0, 2 => return b;
            when 3..5 where b > 1 => return 7;
            when 6 => unreachable;
            when 7 => pass;
            when 8 => return -1;
            when 9 => return -2;
            when >= 12 => return a;
        end;
        return 100;""",
    "a return from a loop": """
        for i = 3 downto 0 do
            if a[i] == '1' then return i; end;
        end;
        return -1;""",
    "bounds that depend on the inputs": """
        var total: integer = 0;
        for i = b to a looplimit 9 do total = total + i * i; end;
        return total;""",
    "a while loop with a provable bound": """
        var n: integer = a;
        var steps: integer = 0;
        while n > b do n = n - 3; steps = steps + n; end;
        return steps;""",
    "a loop that shifts up to the top bit": """
        if IsZero(x) then return -1; end;
        var word = x;
        while word[3] == '0' do word = word[2:0] :: y[0]; end;
        return UInt(word);""",
    "a while loop with a limit": """
        var n: integer = a;
        var steps: integer = 0;
        while n > 1 looplimit 7 do
            n = if n MOD 2 == 0 then n DIV 2 else 3 * n + 1;
            steps = steps + 1;
        end;
        return steps;""",
    "a repeat loop": """
        var n: integer = a;
        repeat n = (n * 5 + 1) MOD 16; until n < b looplimit 4;
        return n;""",
    "limited recursion": "return Gcd(a, b);",
    "recursion with a provable bound": "return Triangle(a);",
    "an assertion in a callee": "Small(a); Small(a + b); return a;",
    "an uncaught exception": "return Half(a);",
    "caught exceptions": """
        var n: integer = b;
        try
            n = n + 1;
            n = Half(a);
            if n > 3 then return Half(n); end;
        catch
            when odd: Odd => n = n + odd.value;
            when Large => if b == 0 then throw Large {-}; end;
        end;
        return n;""",
    "nested handlers": """
        try
            try
                return Half(a) + Half(b);
            catch
                when Large => return Half(b + 1);
            end;
        catch
            when Large => return -2;
            otherwise => return -1;
        end;""",
    "arrays with variable indices": """
        var table: array [[6]] of Pair;
        for i = 0 to 5 do table[[i]] = Pair { low = i, high = a + i }; end;
        table[[b]].low = 9;
        return table[[a MOD 8]].low * table[[5 - b]].high;""",
    "reals in an array": """
        var table: array [[4]] of real;
        for i = 0 to 3 do table[[i]] = Real(a) / 2.0 ^ i; end;
        return RoundUp(table[[b]]);""",
    "printing": 'println "a is ", a DIVRM b; return a;',
}


def function(body):
    return f"""{HELPERS}
        func F(x: bits(4), y: bits(3)) => integer
        begin
            let a: integer = UInt(x);
            let b: integer = UInt(y);
            {body}
        end;"""


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
def test_agrees_with_the_evaluator(body):
    agrees(function(body))


def test_a_function_that_cannot_fail_has_no_fault_logic():
    netlist = agrees(function("return if b > 0 then a DIVRM b else Triangle(3);"))
    assert netlist.fault.equals(0)


def test_conditions_narrow_the_result():
    netlist = agrees(function("let n = a * 100; if n > 255 then return 255; end; return n;"))
    assert ports(netlist)["result"] == (8, False)


def test_a_comparison_bounds_each_side_by_the_other():
    assert ports(agrees(function("return Min(a * 1000, b);")))["result"] == (3, False)


def test_a_table_of_constant_calls_is_folded():
    netlist = agrees(
        function("""
            var squares: array [[16]] of integer;
            for i = 0 to 15 do squares[[i]] = Triangle(i) * i; end;
            return squares[[a]];""")
    )
    assert count(netlist, Kind.ADD) == count(netlist, Kind.MUL) == 0


def test_repeated_calls_are_run_once():
    levels = "".join(
        f"func G{n + 1}(x: bits(8)) => bits(8) begin return G{n}(x) + G{n}(x); end;"
        for n in range(40)
    )
    text = "func G0(x: bits(8)) => bits(8) begin return x; end;" + levels
    assert ports(build(text, "G40"))["result"] == (8, False)


def test_a_constant_goes_straight_to_its_row_of_a_table(monkeypatch):
    monkeypatch.setattr(circuit, "MAX_STEPS", 3_000)
    rows = "".join(f"if row == {n} && on then return x + {n * n}; end;" for n in range(64))
    calls = "".join(f"when {n} => return Row({63 - n}, x, x[0] == '1');" for n in range(63))
    agrees(f"""
        func Row(row: integer, x: bits(3), on: boolean) => bits(3)
        begin
            assert row != 7;
            {rows}
            return NOT x;
        end;

        func F(form: integer {{0..63}}, x: bits(3)) => bits(3)
        begin
            case form of {calls} end;
        end;""")


@pytest.mark.parametrize(
    "loop",
    [
        """while high - low > 1 do
               let middle = (low + high) DIVRM 2;
               if middle * middle <= UInt(x) then low = middle; else high = middle; end;
           end;""",
        """while low <= high do
               let middle = (low + high) >> 1;
               if 3 * middle == UInt(x) then return middle;
               elsif 3 * middle < UInt(x) then low = middle + 1;
               else high = middle - 1;
               end;
           end;""",
        """low = UInt(x) + 1;
           while low MOD 2 == 0 do low = low DIV 2; end;""",
    ],
)
def test_a_loop_that_halves_a_distance_needs_no_limit(loop):
    agrees(f"""
        func F(x: bits(8)) => integer
        begin
            var low: integer = 0;
            var high: integer = 100;
            {loop}
            return low;
        end;""")


@pytest.mark.parametrize(
    "loop",
    [
        """var i: integer = 0; var j: integer = 15;
           while i < j && x[j] == '1' do
               if x[i] == '1' then i = i + 1; else j = j - 1; end;
           end;""",
        """var i: integer = UInt(x[3:0]) + 1; var j: integer = UInt(x[7:4]) + 1;
           while i != j do if i > j then i = i - j; else j = j - i; end; end;""",
        """let j = UInt(x[2:0]); var i: integer = j;
           repeat i = (i + 1) MOD 8; if x[8 + i] == '1' then return i; end; until i == j;""",
        """var i: integer = 0; var j: integer = 1000000;
           while i < j do
               let middle = i + ((j - i) + 1) DIVRM 2;
               if middle <= 15 * UInt(x) then i = middle; else j = middle - 1; end;
           end;""",
    ],
    ids=["two pointers", "subtractive gcd", "round robin", "upper midpoint"],
)
def test_a_loop_bounded_by_how_two_variables_relate_needs_no_limit(loop):
    agrees(f"func F(x: bits(16)) => integer begin {loop} return i; end;")


RING = """
    var Head: integer {0..7};
    var Tail: integer {0..7};
    func Push() begin Tail = ((Tail + 1) MOD 8) as integer {0..7}; end;
    func F(refill: bits(2)) => integer
    begin
        var drained: integer = 0;
        while Head != Tail do
            Head = ((Head + 1) MOD 8) as integer {0..7};
            drained = drained + 1;
            STEP
        end;
        return drained;
    end;"""


def test_a_scan_over_global_pointers_needs_no_limit():
    agrees(RING.replace("STEP", ""))


def test_a_call_that_moves_a_global_pointer_leaves_a_scan_unbounded():
    assert refusal(RING.replace("STEP", "if refill == '11' then Push(); end;")).code == "SP505"


def test_a_normalising_shift_is_no_wider_than_its_operand():
    netlist = agrees("""
        func F(x: bits(8)) => integer
        begin
            return UInt(x) << (CountLeadingZeroBits(x) + 1);
        end;""")
    assert ports(netlist)["result"] == (9, False)
