"""What other packages ask of a specification: laziness, layers, patches, settings and symbols."""

import random

import pytest

from specparse.ir import nodes as n
from specparse.ir import types as ir
from specparse.ir.ops import Op
from specparse.ir.verifier import verify
from specparse.semantics.specification import Specification, standard_library
from specparse.source.diagnostics import SpecError
from tests.semantics.support import check_all, outlined, run_main


def main(body):
    return f"func main() => integer begin {body} return 0; end;\n"


def specify(text, **options):
    return Specification([outlined(text)], **options)


def summaries_of(text):
    file = outlined(text)
    diagnostics, summaries = check_all(Specification([file]), file)
    assert diagnostics == []
    return summaries


def test_a_caller_needs_only_the_header_of_its_callee():
    specification = specify("func Broken() begin - = missing; end;" + main("Broken();"))
    assert specification.function("main").body[0].value.symbol == "Broken"
    with pytest.raises(SpecError, match="`missing`"):
        specification.function("Broken")


def test_lowering_names_the_cause_when_it_lies_in_another_declaration():
    with pytest.raises(SpecError, match=r"test.asl:1: undefined type `Missing`"):
        specify("var Count: Missing;\n" + main("Count = 1;")).function("main")


def test_the_verdict_does_not_depend_on_the_order_of_checking():
    source, declarations = outlined(
        "constant A = B + C;\nconstant B = A;\nconstant C = A;\nvar D: Missing;\nvar E, D: bit;\n"
        "func f() begin - = A; - = 1 + TRUE; end;\nfunc f() begin f(); end;\n"
    )
    verdicts = set()
    for seed in range(20):
        shuffled = random.Random(seed).sample(declarations, len(declarations))
        found, _ = check_all(Specification([(source, declarations)]), (source, shuffled))
        verdicts.add(frozenset(found))
    (verdict,) = verdicts
    assert {each.line for each in verdict} == {1, 4, 5, 6, 7}


def test_the_whole_standard_library_lowers():
    specification = specify("")
    names = {each.names[0] for _, declarations in standard_library() for each in declarations}
    symbols = [symbol for name in names for symbol in specification.overloads(name)]
    assert len(symbols) > len(names) > 50
    for symbol in symbols:
        verify(specification.function(symbol))


def test_thin_library_functions_become_operations():
    body = specify("func f(x: bits(8)) begin - = UInt(x); - = Ones{4}; end;").function("f").body
    assert (body[0].value.op, body[0].value.type) == (Op.UINT, ir.IntType(((0, 255),)))
    assert (body[1].value.value, body[1].value.type) == (15, ir.BitsType(4))


def test_an_inferred_range_never_names_a_variable():
    text = "func f() begin var n: integer{0..9} = 3; for i = 0 to n do n = 0; end; end;"
    assert specify(text).function("f").body[1].counter.type == ir.INT


SYMBOLS = """
type Point of record { x: integer };
var Status: collection { n: bit };
func Kind(x: integer, y: Point) begin pass; end;
func Kind() begin pass; end;
func Point() begin pass; end;
type Real of real;
accessor PC() <=> value: bit begin getter return '0'; end; setter pass; end; end;
"""


def test_symbols_are_distinct_and_resolve_without_checking():
    expected = {
        "Point": "type",
        "Status__collection": "type",
        "Status": "var",
        "Kind__integer_Point": "function",
        "Kind__void": "function",
        "Point__void": "function",
        "Real": "type",
        "PC": "function",
        "PC__set": "function",
    }
    assert [(each.symbol, each.kind) for each in summaries_of(SYMBOLS)] == [*expected.items()]
    for symbol, kind in expected.items():
        assert specify(SYMBOLS).kind(symbol) == kind
    specification = specify(SYMBOLS)
    assert specification.overloads("Real") == ["Real__integer"]
    assert specification.named_type("Status__collection").fields == (("n", ir.BitsType(1)),)
    assert specification.source_size("Kind__void") == len("func Kind() begin pass; end;")


def test_a_summary_lists_uses_labels_and_case_arms():
    *_, summary = summaries_of(
        "type Op of enumeration { Add, Sub, Nop };\nconstant ONE = 1;\n"
        "func Step(n: integer) begin pass; end;\n"
        "func Run(op: Op)\nbegin\n"
        "case op of when Add, Sub => Step(Abs(ONE)); when Nop => pass; end;\nend;\n"
    )
    assert (summary.line, summary.end_line) == (4, 7)
    assert summary.uses == ("ONE", "Op", "Step")
    assert summary.labels == ("Add", "Nop", "Sub")
    assert summary.cases == ((("Add", "Sub"), ("Step",)),)


def test_an_overridden_impdef_is_marked_replaced():
    text = "impdef func f() begin pass; end; implementation func f() begin pass; end;"
    found = [(each.symbol, each.override, each.replaced) for each in summaries_of(text)]
    assert found == [("f", "impdef", True), ("f", "implementation", False)]


def test_functions_that_a_constant_runs_are_recorded():
    specification = specify(
        "pure func Inner() => integer begin return 2; end;"
        "pure func Outer() => integer begin return Inner(); end;"
        "pure func Idle() => integer begin return 0; end;"
        "constant TWO = Outer();"
    )
    assert specification.variable("TWO").initial.value == 2
    assert specification.evaluated == {"Inner", "Outer"}


def test_a_patch_replaces_every_declaration_of_its_names():
    file = outlined(
        "constant SIZE = 1; type Colour of enumeration { Red };"
        "func Name() => string begin return missing; end; func Name(x: bit) begin pass; end;"
        + main("println SIZE, Name(), Blue;")
    )
    first = outlined('func Name() => string begin return "one"; end; constant SIZE = 2;', "1.asl")
    second = outlined("constant SIZE = 3; type Colour of enumeration { Blue };", "2.asl")
    specification = Specification([file], [first, second])
    diagnostics, summaries = check_all(specification, file, first, second)
    assert diagnostics == []
    assert [each.name for each in summaries if each.replaced] == [
        *("SIZE", "Colour", "Name", "Name"),
        "SIZE",
    ]
    assert run_main(specification).stdout == "3oneBlue\n"


CONFIGURED = "constant MAX = 16; config WIDTH: integer{1..MAX} = 4; var Word: bits(WIDTH);"


def test_a_setting_reaches_expressions_and_sizes():
    specification = specify(CONFIGURED + main("println WIDTH, Word;"), settings={"WIDTH": "MAX"})
    assert specification.check_settings() == []
    assert specification.variable("Word").type == ir.BitsType(16)
    assert run_main(specification).stdout == "160x0000\n"


@pytest.mark.parametrize(
    ("name", "value", "rule", "help"),
    [
        ("WIDHT", "8", "bad-setting", "did you mean `WIDTH`?"),
        ("MAX", "8", "bad-setting", ""),
        ("WIDTH", "17", "type-mismatch", None),
        ("WIDTH", "ARBITRARY: integer{1}", "bad-setting", ""),
        ("WIDTH", "1 +", None, None),
    ],
)
def test_a_bad_setting_is_one_error(name, value, rule, help):
    file = outlined(CONFIGURED)
    (error,), _ = check_all(Specification([file], settings={name: value}), file)
    assert error.file == f"--set {name}"
    assert rule in (None, error.rule)
    assert help in (None, error.help)


MODEL = """
var Count: integer = 1;
impdef func Name() => string begin return "model"; end;
func Greet() begin println Name(), Count; end;
"""


def test_a_layer_sees_its_parent_and_leaves_it_unchanged():
    model = specify(MODEL)
    file = outlined(
        'implementation func Name() => string begin return "test"; end; var Extra = Count + 1;'
        "func Greet(n: integer) begin println n; end;" + main("Greet(); Greet(Extra);")
    )
    layer = model.extend([file])
    assert check_all(layer, file)[0] == []
    assert run_main(layer).stdout == "test1\n2\n"
    assert layer.function("Greet") is model.function("Greet")
    assert layer.storage() == ["Count", "Extra"]
    assert [layer.declares(each) for each in ("Name", "Greet__integer", "Greet", "Count")] == [
        *(True, True),
        *(False, False),
    ]
    assert (model.overloads("Greet"), model.storage()) == (["Greet"], ["Count"])
    assert run_main(model.extend([outlined(main("Greet();"))])).stdout == "model1\n"


def test_a_layer_skips_only_true_repeats():
    model = specify(MODEL)
    file = outlined(MODEL.replace("begin", "// again\nbegin").replace("= 1", "= 2"))
    assert len(check_all(model.extend([file]), file)[0]) == 3
    (error,), _ = check_all(model.extend([file], skip_repeats=True), file)
    assert (error.rule, error.line) == ("duplicate-name", 2)


@pytest.mark.parametrize("text", ["", "func main() begin pass; end;"])
def test_the_entry_point_returns_an_integer(text):
    with pytest.raises(SpecError, match=r"no `func main\(\) => integer`"):
        specify(text).entry_point()


def test_a_case_is_one_flat_if_over_a_local():
    text = "var Op: bits(2); func f() begin case Op of when '00', '1x' => pass; end; end;"
    subject, choice = specify(text).function("f").body
    exact, masked = choice.arms[0].condition.operands
    assert exact.args[0] is masked.args[0].args[0] is subject.local
    assert isinstance(choice.otherwise[0], n.Fail)


def test_pto_spec_has_no_errors(pto_spec):
    paths = [*sorted((pto_spec / "asl").rglob("*.asl")), pto_spec / "build" / "decoders.asl"]
    files = [outlined(path.read_text(), path.name) for path in paths]
    diagnostics, summaries = check_all(Specification(files), *files)
    assert diagnostics == []
    assert len(summaries) > 5000
