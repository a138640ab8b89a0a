"""Valid ASL that is past what CPython compiles, or whose names Python has taken."""

import keyword

import pytest

from specparse.values.errors import AslError
from tests.python.support import machine, package, printed


def main(body, before=""):
    return f"{before} var one: integer = 1; func main() => integer begin {body} return 0; end;"


def test_many_nested_loops():
    loops = "".join(f"for i{k} = one to 1 do n = n + i{k}; " for k in range(60))
    body = (
        f"var n: integer = 0; {loops} print n; if n > 1 then return 0; end; {'end; ' * 60} print 0;"
    )
    assert printed(main(body)) == "60"


def test_many_nested_ifs():
    ifs = "".join(f"if n == {k} then n = n + one; " for k in range(300))
    assert printed(main(f"var n: integer = 0; {ifs} {'end; ' * 300} print n;")) == "300"


def test_many_nested_catchers():
    tries = "try n = n + 1; throw E {-}; catch when E => " * 40
    body = f"var n: integer = 0; {tries} pass; {'end; ' * 40} print n;"
    assert printed(main(body, "type E of exception {-};")) == "40"


def test_a_long_elsif_chain():
    arms = "".join(f"elsif one * 2500 < {k} then print {k}; " for k in range(3000))
    assert printed(main(f"if one < 0 then pass; {arms} end;")) == "2501"


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (" + ".join(["one"] * 6000), "6000"),
        ("(one - " * 400 + "one" + ")" * 400, "1"),
        ("Same(" * 400 + "one" + ")" * 400, "1"),
        ("if one == 0 then 0 else " * 400 + "7", "7"),
        (" && ".join(["one > 0"] * 3000), "TRUE"),
        ("!(" * 401 + "one == 1" + ")" * 401, "FALSE"),
        (", ".join(["one"] * 3000), "1" * 3000),
    ],
    ids=["sum", "brackets", "calls", "choices", "conjunction", "negations", "parts"],
)
def test_long_expressions(expression, expected):
    same = "func Same(x: integer) => integer begin return x * one; end;"
    assert printed(main(f"print {expression};", same)) == expected


def test_huge_integers_are_written_and_printed():
    assert printed(main(f"print {'9' * 5000} + one;")) == "1" + "0" * 5000


@pytest.mark.parametrize(
    "body",
    [
        "print 2 ^ (2 ^ (60 * one));",
        "print one << (one << 40);",
        "var x: integer = 2 ^ (2 ^ 22); while TRUE do x = x * x; end;",
        "print 2.0 ^ (one << 40);",
    ],
)
def test_a_value_past_the_size_limit_is_an_error(body):
    with pytest.raises(AslError, match="limit"):
        machine(main(body)).call("main")


def test_recursion_is_deep_but_not_endless(tmp_path):
    text = """
        func Depth(n: integer) => integer
        begin return if n == 0 then 0 else 1 + Depth(n - 1); end;
    """
    assert machine(text).call("Depth", [9000]) == 9000
    with pytest.raises(AslError, match="nested more than") as raised:
        machine(text).call("Depth", [-1])
    assert raised.value.line == 2
    assert len(str(raised.value).splitlines()) < 30
    generated = package(tmp_path, text)
    assert generated.Model().Depth(9000) == 9000
    with pytest.raises(generated.AslError, match="nested more than"):
        generated.Model().Depth(-1)


_ASL_KEYWORDS = {"as", "assert", "else", "for", "if", "pass", "return", "try", "while"}
_OURS = [
    "asl",
    "refs",
    "reals",
    "s",
    "range",
    "self",
    "copy",
    "state",
    "Model",
    "mro",
    "_x_",
    "int",
]
TAKEN = [name for name in [*keyword.kwlist, *_OURS] if name not in _ASL_KEYWORDS]


def test_names_that_python_has_taken(tmp_path):
    names = [*TAKEN, *(f"{name}_" for name in TAKEN)]
    fields = ", ".join(f"{name}: integer" for name in names)
    functions = "".join(
        f"func {name}(x: R) => integer begin for i = 1 to 1 do pass; end; return x.{name}; end;"
        for name in names
    )
    stores = "".join(
        f"let {name} = one * {at}; r.{name} = {name};" for at, name in enumerate(names)
    )
    total = " + ".join(f"{name}(r)" for name in names)
    text = main(
        f"var r: R; {stores} print {total};", f"type R of record {{ {fields} }}; {functions}"
    )
    expected = str(sum(range(len(names))))
    assert printed(text) == expected
    output = []
    package(tmp_path, text).Model(write=output.append).main()
    assert output == [expected]


@pytest.mark.parametrize(
    "declare",
    [
        lambda names: f"type E of enumeration {{ {', '.join(names)} }};",
        lambda names: "".join(f"constant {name} = {at};" for at, name in enumerate(names)),
    ],
    ids=["labels", "constants"],
)
def test_exports_that_python_has_taken(tmp_path, declare):
    generated = package(tmp_path, declare(TAKEN))
    for at, name in enumerate(TAKEN):
        is_taken = keyword.iskeyword(name) or name == "Model"
        assert getattr(generated, f"{name}_" if is_taken else name) == at


def test_globals_and_types_that_python_has_taken(tmp_path):
    generated = package(tmp_path, "".join(f"var {name} = {at};" for at, name in enumerate(TAKEN)))
    state = generated.Model().state
    assert (state.class_, state.s) == (TAKEN.index("class"), TAKEN.index("s"))
    generated = package(
        tmp_path, "".join(f"type {name} of record {{ x: real }};" for name in TAKEN)
    )
    assert repr(generated.s(x=1)) == "s(x=Fraction(1, 1))"
    assert generated.class_(x=2).x == generated.Model_(x=2).x == 2
