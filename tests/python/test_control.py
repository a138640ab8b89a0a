"""Order of evaluation, inlining, tables, loops and exceptions."""

import random

import pytest

from specparse.ir.evaluator import Evaluator
from specparse.passes.branches import branches
from specparse.python.code import Options
from specparse.python.compiler import compile_symbol
from specparse.values.errors import AslError
from tests.python.support import MODES, checked, machine, machine_of, printed, source_of
from tests.semantics.support import outlined

COUNTER = """
var count: integer = 0;
var cells: array [[4]] of integer;
type Pair of record { left: integer, right: integer };
func Next() => integer begin count = count + 1; return count; end;
readonly func Now() => integer begin return count; end;
func After(seen: integer) => integer begin count = count + 10; return seen; end;
pure func Ignore(x: integer) => integer begin return 0; end;
"""


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("print count + Next() * 10, count;", "101"),
        ("print Now(), Next(), Now(), Next();", "0112"),
        ("print After(count), count;", "010"),
        ("print count > 0 && Next() > 0, count;", "FALSE0"),
        ("print if count == 0 then Next() else After(1), count;", "11"),
        ("cells[[count]] = Next(); print cells[[0]], cells[[1]];", "01"),
        ("let p = Pair { right = Next(), left = Next() }; print p.left, p.right;", "21"),
        ("while Next() < 3 do print count; end;", "12"),
        ("print Ignore(Next()), count;", "01"),
        ("print Ignore(1 DIVRM count);", "error on line 8"),
        ("var n = Next() + 1; for i = 1 to n do n = 9; print i; end;", "12"),
        ("var x: integer = 0; for i = 1 to 2 do print 4 DIVRM (x + 1); x = 1; end;", "42"),
        ("for i = 3 downto 1 looplimit 2 do print i; end;", "32error on line 8"),
        ("let n = (count - 1) as integer{-1..1}; for i = 1 to 0 looplimit n do print i; end;", ""),
        ("while count < 2 looplimit 2 do print Next(); end;", "12"),
        ("repeat print Next(); until count == 3 looplimit 2;", "12error on line 8"),
    ],
)
def test_things_happen_in_order(body, expected):
    assert printed(f"{COUNTER}func main() => integer begin {body} return 0; end;") == expected


def test_exceptions_find_their_catcher():
    text = """
        type A of exception { code: integer };
        type B of exception {-};
        func Raise(n: integer) begin if n == 1 then throw A { code = 7 }; end; throw B {-}; end;
        func main() => integer
        begin
            var x: integer = 0;
            try
                try x = 5; Raise(2); catch when A => print "wrong"; end;
            catch when A => pass; otherwise => print x;
            end;
            try Raise(1); catch when B => print "wrong"; when a: A => print a.code; end;
            Raise(1);
            return 0;
        end;
    """
    assert printed(text) == "57error on line 3"


@pytest.mark.parametrize("seed", range(6))
def test_a_decode_table_gives_the_first_match(seed):
    chance = random.Random(seed)
    rows = []
    for number in range(30):
        mask = chance.getrandbits(16) & chance.getrandbits(16)
        test = f"(w AND '{mask:016b}') == '{chance.getrandbits(16) & mask:016b}'"
        test += chance.choice(["", " && size == 1", " && size == 2", " && w[3:2] == '01'"])
        rows.append(f"if {test} then return {number}{' + UInt(w)' * (seed % 2)}; end;")
    text = f"""
        func Decode(w: bits(16), size: integer{{1, 2, 3}}) => integer
        begin {" ".join(rows)} return -1; end;
    """
    assert "Decoder" in source_of(text, "Decode")
    specification, _ = checked(text)
    running, evaluator = machine_of(specification), Evaluator(specification)
    for _ in range(400):
        args = [chance.getrandbits(16), chance.randint(1, 3)]
        assert running.call("Decode", args) == evaluator.call("Decode", args)


@pytest.mark.parametrize("type", ["integer", "integer{-1..20}", "integer{0..20}"])
def test_chains_on_one_value_keep_their_order(type):
    tests = " ".join(f'if n == {k % 12} && Say({k}) then print "!"; end;' for k in range(30))
    arms = " ".join(f"when {k}, {k + 1} => print {k};" for k in range(12))
    text = f"""
        func Say(k: integer) => boolean begin print k, " "; return k > 20; end;
        func Run(n: {type}) begin {tests} case n of {arms} when 15..17 => print "r"; end; end;
        func main() => integer begin Run(0); Run(11); Run(16); Run(20); return 0; end;
    """
    assert printed(text) == "0 12 24 !011 23 !10rerror on line 2"


def test_a_remembered_call_still_meets_its_recursion_limit():
    text = """
        pure func Depth(n: integer{0..9}) => integer recurselimit 4
        begin return if n == 0 then 0 else 1 + Depth((n - 1) as integer{0..9}); end;
        func main() => integer begin for n = 0 to 9 do print Depth(n); end; return 0; end;
    """
    assert printed(text) == "0123error on line 2"


NESTED = """
    type Colour of enumeration { Red, Green };
    pure func Inner(x: bits(8), colour: Colour) => integer
    begin
        assert colour == Green &&
               x[3:0] != '1111';
        return 100 DIVRM UInt(x);
    end;
    pure func Middle(x: bits(8), colour: Colour) => integer begin return Inner(x, colour); end;
    func Outer(x: bits(8), colour: Colour) => integer
    begin
        return Middle('00000001', Green) +
               Middle(x, colour);
    end;
"""


@pytest.mark.parametrize("options", MODES)
@pytest.mark.parametrize(
    ("args", "line", "operands"),
    [
        ((0, 1), 6, ()),
        ((1, 0), 4, (("colour", "Red"), ("right", "Green"))),
        ((0x1F, 1), 4, (("x[3:0]", "0xf"), ("right", "0xf"))),
    ],
)
def test_an_error_has_its_stack_and_operands(options, args, line, operands):
    with pytest.raises(AslError) as raised:
        machine(NESTED, options).call("Outer", args)
    error = raised.value
    assert [(f.function, f.line) for f in error.stack] == [
        ("Inner", line),
        ("Middle", 8),
        ("Outer", 12),
    ]
    assert (error.file, error.line, error.operands) == ("test.asl", line, operands)
    assert error.assertion == ("colour == Green && x[3:0] != '1111'" if operands else "")


def test_small_functions_are_inlined_unless_they_are_hooks():
    specification, _ = checked(NESTED.replace("pure ", ""))
    assert compile_symbol(specification, "Outer", Options()).calls == ()
    assert compile_symbol(specification, "Outer", Options(frozenset({"Inner"}))).calls == ("Inner",)


def test_coverage_names_the_functions_and_branches_that_ran():
    text = """
        pure func Sign(x: integer) => integer
        begin
            if x < 0 then return -1;
            elsif x > 0 then return 1;
            end;
            return 0;
        end;
        func Unused() begin pass; end;
        func F(x: integer) => integer begin return if Sign(x) == 1 then 5 else 6; end;
    """
    options = Options(coverage=True)
    running = machine(text, options)
    assert [running.call("F", [3]), running.call("Sign", [0])] == [5, 0]
    assert running.coverage() == {"F", "Sign", "Sign:1", "Sign:2", "F:0"}
    sign = checked(text)[0].function("Sign")
    assert branches(sign) == ((3, "then"), (4, "then"), (3, "else"))
    running.reset()
    assert running.coverage() == set()


def test_a_layer_adds_symbols_and_leaves_its_parent_alone():
    model, _ = checked("var total: integer = 1; func Add(n: integer) begin total = total + n; end;")
    parent = machine_of(model)
    for value in (10, 20):
        text = f"var own = {value}; func main() => integer begin Add(own); return total; end;"
        test = model.extend([outlined(text)])

        def load(symbol, test=test):
            return compile_symbol(test, symbol, Options()) if test.declares(symbol) else None

        assert parent.layer(load, test.storage()[len(model.storage()) :]).call("main") == value + 1
    parent.assign("total", 5)
    parent.call("Add", [2])
    assert parent.read("total") == 7
