import pytest

from specparse.source.diagnostics import SpecError
from specparse.syntax import ast
from tests.syntax.parsing import expression, show


@pytest.mark.parametrize(
    ("bare", "grouped"),
    [
        ("-3 ^ 2", "(-3) ^ 2"),
        ("3 + 1 << 2", "3 + (1 << 2)"),
        ("a * b + c * d", "(a * b) + (c * d)"),
        ("a ^ b * c + d < e == f && g", "(((((a ^ b) * c) + d) < e) == f) && g"),
        ("a && b == c < d + e * f ^ g", "a && (b == (c < (d + (e * (f ^ g)))))"),
        ("a - (b - c) * d", "a - ((b - c) * d)"),
        ("!a IN {1}", "!(a IN {1})"),
        ("a + b IN {1}", "a + (b IN {1})"),
        ("NOT a[0].f AND b", "(NOT ((a[0]).f)) AND b"),
        ("- - a - b", "(-(-a)) - b"),
        ("a + b as T", "(a + b) as T"),
        ("a && b as T", "(a && b) as T"),
        ("-a as T", "(-a) as T"),
        ("a + b as T * c", "((a + b) as T) * c"),
        ("a + b as T[0]", "((a + b) as T)[0]"),
        ("a :: b == '1x'", "(a :: b) == '1x'"),
        ("a && b != '1x' && c", "a && (b != '1x') && c"),
        ("a == b == '1x'", "(a == b) == '1x'"),
        ("1 + if a then b else c + d", "1 + (if a then b else (c + d))"),
        ("if a then b else c as T", "if a then b else (c as T)"),
    ],
)
def test_precedence(bare, grouped):
    assert show(expression(bare)) == show(expression(grouped))


@pytest.mark.parametrize(
    "text",
    [
        "a + b - c",
        "a - b - c",
        "a - b * x - c",
        "a < b < c",
        "a ^ b ^ c",
        "a && b || c",
        "a ==> b ==> c",
    ],
)
def test_operators_of_one_priority_need_parentheses(text):
    with pytest.raises(SpecError) as caught:
        expression(text)
    assert caught.value.diagnostics[0].rule == "ambiguous-operators"


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("1_000", "IntLiteral(1000)"),
        ("007", "IntLiteral(7)"),
        ("0xf_F_", "IntLiteral(255)"),
        ("1_0.2_5", "RealLiteral(1025, 100)"),
        ("'01 10'", "BitsLiteral(4, 6)"),
        ("''", "BitsLiteral(0, 0)"),
        (r'"a\\n\n\"// b"', "StringLiteral('a\\\\n\\n\"// b')"),
        ("x != '1x (0 1)0'", "In(Name('x'), PatternSet([Mask(5, 17, 16)], True))"),
        (
            "x IN !{1..2, -, >= 3}",
            "In(Name('x'), PatternSet([Range(IntLiteral(1), IntLiteral(2)), Discard(), "
            "AtLeast(IntLiteral(3))], True))",
        ),
        (
            "a + b + (c + d)",
            "Binary('+', [Name('a'), Name('b'), Binary('+', [Name('c'), Name('d')])])",
        ),
        ("F{N}", "Call('F', [Name('N')], [])"),
        ("F{N, M}(a)", "Call('F', [Name('N'), Name('M')], [Name('a')])"),
        ("R {-}", "RecordValue('R', [])"),
        ("R {a = b}", "RecordValue('R', [(Name('a'), Name('b'))])"),
        (
            "x[a, b:c, d+:e]",
            "Sliced(Name('x'), [Name('a'), RangeSlice(Name('b'), Name('c')), "
            "LengthSlice(Name('d'), Name('e'))])",
        ),
        ("x[[i]].[a]", "Fields(Index(Name('x'), Name('i')), [Name('a')])"),
        ("x as {a}", "As(Name('x'), IntegerType([Name('a')]))"),
        (
            "ARBITRARY: (bit, (real))",
            "Arbitrary(TupleType([BitsType(IntLiteral(1), []), SimpleType('real')]))",
        ),
        (
            "if a then b else if c then d else e",
            "Conditional([(Name('a'), Name('b')), (Name('c'), Name('d'))], Name('e'))",
        ),
    ],
)
def test_trees(text, tree):
    assert show(expression(text)) == tree


def test_each_node_spans_its_text():
    text = "  -a * (b) + c as T  "
    tree = expression(text)
    product = tree.value.operands[0]
    nodes = (tree, tree.value, product, *product.operands)
    spans = [text[node.start : node.end] for node in nodes]
    assert spans == ["-a * (b) + c as T", "-a * (b) + c", "-a * (b)", "-a", "(b)"]


def test_a_long_chain_is_one_node():
    tree = expression(" + ".join(f"{n} * x" for n in range(30_000)))
    assert type(tree.operands) is list
    assert [term.operands[0].value for term in tree.operands] == list(range(30_000))


def test_a_long_else_if_chain_is_one_node():
    tree = expression("".join(f"if c then {n} else " for n in range(5_000)) + "x")
    assert type(tree.arms) is list
    assert [value.value for _, value in tree.arms] == list(range(5_000))


def test_a_decimal_literal_may_be_longer_than_python_allows():
    tree = expression("12" + "0" * 9_000 + "7")
    assert isinstance(tree, ast.IntLiteral)
    assert tree.value == 12 * 10**9_001 + 7
