"""What errors say and where they point, and that one fault is one error."""

import pytest

from specparse.semantics.specification import Specification
from tests.semantics.support import check_all, outlined

DECLARATIONS = """
type Colour of enumeration { Crimson, Green };
type Point of record { height: integer };
type Index of integer{0..3};
var Counter: integer;
func Advance(step: Index) begin pass; end;
"""


def errors_in(body):
    file = outlined(f"{DECLARATIONS}func f(point: Point, any: integer) begin\n{body}\nend;")
    return file[0], check_all(Specification([file]), file)[0]


@pytest.mark.parametrize(
    ("body", "underlined", "message", "help"),
    [
        ("- = 1 + Countre;", "Countre", "undefined variable `Countre`", "`Counter`?"),
        ("- = piont;", "piont", "undefined variable `piont`", "`point`?"),
        ("- = Crimsen;", "Crimsen", "undefined variable `Crimsen`", "`Crimson`?"),
        ("var c: Color;", "Color", "undefined type `Color`", "`Colour`?"),
        ("Advnce(1);", "Advnce", "undefined function `Advnce`", "`Advance`?"),
        ("- = Uint('1');", "Uint", "undefined function `Uint`", "`UInt`?"),
        ("- = Advance;", "Advance", "undefined variable `Advance`", "is a function"),
        ("- = Point;", "Point", "undefined variable `Point`", "is a type"),
        ("- = point.heigth;", "heigth", "`Point` has no field `heigth`", "`height`?"),
        ("- = 4 / 2;", "4 / 2", "`/` does not apply to `integer{4}` and `integer{2}`", "`DIV`"),
        (
            "Advance(SInt(any[2:0]));",
            "SInt(any[2:0])",
            "argument `step` of `Advance` must be `Index` (`integer{0..3}`),"
            " not `integer{-(2 ^ (3 - 1))..((2 ^ (3 - 1)) - 1)}`",
            "`as Index`",
        ),
        ("- = Min(1, 1.0);", "Min(1, 1.0)", "no `Min` takes (integer{1}, real)", "(real, real)"),
        (
            "Advance(any);",
            "any",
            "argument `step` of `Advance` must be `Index` (`integer{0..3}`), not `integer`",
            "`as Index`",
        ),
    ],
)
def test_message(body, underlined, message, help):
    source, (error,) = errors_in(body)
    assert source.line_text(error.line)[error.column - 1 :][: error.length] == underlined
    assert error.message == message
    assert help in error.help


@pytest.mark.parametrize(
    "body",
    [
        "let x = missing; - = x + 1; Advance(x);",
        "var x: Missing; x = 1;",
        "let (x, y) = missing; - = x + y;",
        "for i = 0 to missing do Advance(i); end;",
        "case missing of when 1 => pass; when Green => pass; end;",
        "try pass; catch when e: Missing => println e.code; end;",
    ],
)
def test_one_fault_is_one_error(body):
    assert len(errors_in(body)[1]) == 1


def test_checking_goes_on_after_an_error():
    body = "let x: bit = one;\nAdvance(x);\nif two then\n- = three;\nend;\nprintln four, five;"
    assert [each.line - 7 for each in errors_in(body)[1]] == [1, 2, 3, 4, 6, 6]


def test_a_faulty_declaration_is_not_reported_at_its_uses():
    file = outlined(
        "type Word of bits(missing);\nvar Acc: Word;\nfunc Get() => Word begin return Acc; end;\n"
        "func f() begin Acc = Get(); end;"
    )
    assert [each.line for each in check_all(Specification([file]), file)[0]] == [1]


def test_a_purity_error_names_the_line_at_fault():
    file = outlined("var Count: integer;\npure func f()\nbegin\n- = 1;\n- = Count;\nend;")
    (error,), _ = check_all(Specification([file]), file)
    assert (error.line, error.message) == (4, "`f` is declared `pure`, but reads global state")
    assert "line 5" in error.help
