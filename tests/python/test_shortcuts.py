"""Each shortcut that the compiler takes is taken, and changes no result."""

import random
from fractions import Fraction

import pytest

from specparse.ir.evaluator import Evaluator
from specparse.python.pieces import STATEMENTS_IN_A_PIECE
from specparse.values.errors import AslError
from specparse.values.tables import MOST_REMEMBERED, Memo
from tests.python.support import checked, machine_of, package, printed, source_of


def assert_agree(text, symbol, arguments):
    specification, _ = checked(text)
    running, evaluator = machine_of(specification), Evaluator(specification)
    for args in arguments:
        assert running.call(symbol, args) == evaluator.call(symbol, args), args


def long_main(ending):
    filler = "total = total + 1;\n" * STATEMENTS_IN_A_PIECE
    return (
        "var seen: integer = 3;\nfunc main() => integer begin\n"
        f"var total: integer = seen; var cells: array [[2]] of integer;\n{filler}"
        f"let (a, -) = (total, 0); let old = cells; cells[[1]] = 7;\n{filler}"
        f'print a, " ", total, " ", old[[1]], cells[[1]], seen;\n{ending}\nend;'
    )


def test_a_long_function_is_cut_and_its_locals_carry_over():
    text = long_main("return 0;")
    assert source_of(text, "main").count("def ") == 3
    assert printed(text) == "1003 2003 073"


def test_an_error_in_a_later_piece_has_its_line_and_one_frame(tmp_path):
    text, line = long_main("assert total == 0; return 0;"), 2 * STATEMENTS_IN_A_PIECE + 6
    assert printed(text) == f"1003 2003 073error on line {line}"
    model = package(tmp_path, text)
    with pytest.raises(model.AslError) as caught:
        model.Model(write=len).main()
    assert [(frame.function, frame.line) for frame in caught.value.stack] == [("main", line)]


SLOTS = """
    type Inner of record { n: integer, kept: integer };
    type Slot of record { valid: boolean, inner: Inner };
    type Bank of record { slots: array [[6]] of Slot };
    var bank: Bank;
    var tags: array [[6]] of integer;
    func Clear() begin for i = 1 to LAST do BODY end; end;
    func Show(b: Bank)
    begin for i = 0 to 5 do print b.slots[[i]].inner.n, b.slots[[i]].inner.kept; end; end;
    func main() => integer
    begin
        bank.slots[[3]].inner.kept = 4;
        let before = bank;
        Clear();
        bank.slots[[1]].inner.n = 8;
        Show(before); print " "; Show(bank); print " ", tags[[0]], tags[[1]];
        return 0;
    end;
"""


@pytest.mark.parametrize(
    ("last", "value", "is_shared", "expected"),
    [
        ("4", "7", True, "000000040000 008070747000 02"),
        ("4", "i", False, "000000040000 008020344000 02"),
        ("6", "7", False, "error on line 6"),
    ],
)
def test_constants_are_stored_once_in_elements_that_are_shared(last, value, is_shared, expected):
    body = f"bank.slots[[i]].valid = TRUE; tags[[i]] = 2; bank.slots[[i]].inner.n = {value};"
    text = SLOTS.replace("LAST", last).replace("BODY", body)
    assert ("asl.unlike" in source_of(text, "Clear")) == is_shared
    assert printed(text) == expected


@pytest.mark.parametrize(
    ("passes", "action", "shown"),
    [
        ("0 to 7", "sum = sum + LSL(a, i);", "a * b"),
        ("7 downto 0", "sum = sum + LSL(a, i);", "a * b"),
        ("1 to 7", "sum = sum + LSL(a, i);", "bit_length"),
        ("0 to 7", "sum = sum + LSL(sum, i);", "bit_length"),
        ("7 downto 0", "sum = LSL(sum, 1) + i;", "bit_length"),
        ("0 to 6", "sum = sum + LSL(a, i);", "range(0, 7)"),
    ],
)
def test_a_loop_over_set_bits(passes, action, shown):
    text = f"""
        func Scan(a: bits(8), b: bits(8)) => bits(8)
        begin
            var sum = a;
            for i = {passes} do if b[i] == '1' then {action} end; end;
            return sum;
        end;
    """
    assert shown in source_of(text, "Scan")
    assert_agree(text, "Scan", [(a, b) for a in (1, 77, 255) for b in range(256)])


def test_arms_that_differ_only_in_numbers_share_their_code():
    arms = [f"when {k} => return UInt(w[{k + 1} +: {1 + k % 3}]);" for k in range(12)]
    text = f"""
        func Field(w: bits(16), k: integer{{0..20}}) => integer
        begin case k of {" ".join(arms)} when 12 => return 5; otherwise => return -1; end; end;
    """
    assert source_of(text, "Field").count("return w >>") == 1
    assert_agree(text, "Field", [(w, k) for w in (0xFFFF, 0xA5C3) for k in range(21)])


def test_a_value_that_every_row_tests_picks_the_decoder():
    chance, rows = random.Random(1), []
    for number in range(30):
        mask = chance.getrandbits(8) & chance.getrandbits(8)
        test = f"(w AND '{mask:08b}') == '{chance.getrandbits(8) & mask:08b}'"
        rows.append(f"if size == {chance.choice([16, 32])} && {test} then return {number}; end;")
    text = f"""
        func Decode(w: bits(8), size: integer{{16, 32, 48}}) => integer
        begin {" ".join(rows)} return -1; end;
    """
    assert source_of(text, "Decode").count("= asl.Decoder(") == 2
    assert_agree(text, "Decode", [(w, size) for w in range(256) for size in (16, 32, 48)])


FORMATS = """
    type Format of record { low: integer{0..8}, size: integer{0..8} };
    pure func Made(low: integer{0..8}) => Format
    begin let size = 8 - low; assert size > 0; return Format { low = low, size = size }; end;
    pure func Part(x: bits(8), format: Format) => integer
    begin return UInt(x[format.low +: format.size]); end;
    func Top(x: bits(8)) => integer begin return Part(x, Made(LOW)); end;
    func main() => integer begin print Top('10100000'); return 0; end;
"""


def test_a_pure_call_on_constants_folds_into_its_users():
    text = FORMATS.replace("LOW", "5")
    assert source_of(text, "Top").endswith("return x >> 5\n")
    assert printed(text) == "5"


def test_a_pure_call_on_constants_still_fails():
    assert printed(FORMATS.replace("LOW", "8")) == "error on line 3"


@pytest.mark.parametrize(
    ("type", "is_remembered"), [("integer{0..65535}", True), ("bits(16)", False)]
)
def test_a_costly_call_is_remembered_for_sizes_but_not_for_data(type, is_remembered):
    number = "x" if is_remembered else "UInt(x)"
    text = f"""
        pure func Cells(x: {type}, wide: boolean) => integer
        begin
            // {"A body that is long, and that loops. " * 8}
            var cells: integer = 0;
            for i = 1 to 5 do cells = cells * 3 + {number} DIVRM i; end;
            return if wide then 2 * cells else cells;
        end;
        func Use(x: {type}, wide: boolean) => integer begin return Cells(x, wide); end;
    """
    assert ("Memo" in source_of(text, "Use")) == is_remembered
    assert_agree(text, "Use", [(x, wide) for x in (0, 1, 999, 1) for wide in (False, True)])


def test_what_is_remembered_stays_within_its_limit():
    memo = Memo(lambda n: n + 1)
    assert all(memo[n] == n + 1 for n in range(MOST_REMEMBERED + 10))
    assert len(memo) <= MOST_REMEMBERED


def test_arguments_fail_in_order_around_an_inlined_call():
    text = """
        pure func Half(n: integer) => integer begin let half = n DIV 2; return half + half; end;
        pure func Sum(a: integer, b: integer) => integer begin return a + b; end;
        func Run(n: integer) => integer begin return Sum(1 DIVRM (n - 1), Half(n)); end;
    """
    assert "Half(" not in source_of(text, "Run")
    running = machine_of(checked(text)[0])
    assert running.call("Run", [2]) == 3
    for n, line in ((1, 3), (3, 1)):
        with pytest.raises(AslError) as caught:
            running.call("Run", [n])
        assert caught.value.line == line


@pytest.mark.parametrize(
    ("test", "is_distance"),
    [("a >= b", True), ("b < a", True), ("a <= b", False), ("b != a", False)],
)
def test_the_distance_between_reals(test, is_distance):
    text = f"func Gap(a: real, b: real) => real begin return if {test} then a - b else b - a; end;"
    assert ("reals.distance" in source_of(text, "Gap")) == is_distance
    values = [Fraction(-7, 3), Fraction(0), Fraction(5, 8), Fraction(1, 3**400)]
    assert_agree(text, "Gap", [(a, b) for a in values for b in values])


@pytest.mark.parametrize(("at", "expected"), [(9, "0 5 6 0"), (2000, "error on line 4")])
def test_a_long_array_is_copied_only_for_a_new_value(at, expected):
    text = f"""
        type Tile of record {{ cells: array [[2000]] of integer }};
        func With(tile: Tile, at: integer, value: integer) => Tile
        begin var result = tile;
            result.cells[[at]] = value; result.cells[[0]] = 6; return result; end;
        func main() => integer
        begin
            var blank: Tile;
            let same = With(blank, {at}, 0);
            let other = With(same, {at}, 5);
            print same.cells[[9]], " ", other.cells[[9]], " ", same.cells[[0]];
            print " ", blank.cells[[0]];
            return 0;
        end;
    """
    assert "!= value:" in source_of(text, "With")
    assert printed(text) == expected
