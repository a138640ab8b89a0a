from fractions import Fraction

import pytest

from specparse.ir import nodes as n
from specparse.ir.build import prim
from specparse.ir.defaults import base_value
from specparse.ir.evaluator import EvaluationError, Evaluator, OutOfBudget
from specparse.ir.ops import Op
from specparse.ir.printer import show
from specparse.ir.types import INT, REAL, ArrayType, IntType, TupleType
from specparse.ir.verifier import InvalidIR, verify
from specparse.ir.walk import rewrite, walk
from specparse.semantics.specification import Specification
from specparse.source.files import SourceFile, Span
from specparse.syntax.outline import outline

SOURCE = SourceFile(
    "t.asl",
    """
    type Odd of exception { at: integer };
    var seen: array [[4]] of integer;
    func Sum(last: integer) => integer
    begin
        var total: integer = 0;
        try
            for i = 0 to last looplimit 4 do
                seen[[i]] = total;
                if total > 2 then throw Odd { at = i }; end;
                total = total + i;
            end;
        catch when e: Odd => return -e.at; end;
        return total;
    end;
    func Spin() begin while TRUE do pass; end; end;
    func Halve(x: integer) => integer begin return x DIV 2; end;
    """,
)
SPAN = Span(SOURCE, 0, 1)


@pytest.fixture
def program():
    return Specification([(SOURCE, outline(SOURCE))])


def integers(*values):
    return tuple(n.Const(value, INT) for value in values)


def test_folding_leaves_failures_and_huge_values_for_run_time():
    assert prim(Op.DIVRM, integers(-7, 2), INT, SPAN).value == -4
    for op, operands in [(Op.DIV, (7, 2)), (Op.POW, (2, 2**60)), (Op.SHL, (1, 10**6))]:
        assert isinstance(prim(op, integers(*operands), INT, SPAN), n.Prim)


def test_base_values_are_nearest_to_zero():
    items = (IntType(((-9, -3), (3, 9))), IntType(((-9, -2), (3, 9))), ArrayType(2, REAL))
    assert base_value(TupleType(items)) == (3, -2, (Fraction(0), Fraction(0)))


def test_the_evaluator_keeps_state_and_catches(program):
    evaluator = Evaluator(program)
    assert (evaluator.call("Sum", [2]), evaluator.call("Sum", [9])) == (3, -3)
    assert evaluator.globals["seen"] == (0, 0, 1, 3)


def test_the_evaluator_tells_errors_from_giving_up(program):
    with pytest.raises(OutOfBudget):
        Evaluator(program, max_steps=100).call("Spin", [])
    with pytest.raises(EvaluationError, match="exact") as error:
        Evaluator(program).call("Halve", [3])
    assert error.value.span.text == "x DIV 2"


def test_printing(program):
    assert show(program.function("Sum")).splitlines() == [
        "func Sum(last: integer) => integer",
        "  var total = 0",
        "  try",
        "    for i = 0 to last looplimit 4",
        "      seen[[i]] = total",
        "      if gt(total, 2)",
        "        throw Odd {0 = i}",
        "      total = add(total, i)",
        "  catch Odd",
        "    return neg(e.0)",
        "  return total",
    ]


def test_rewriting_shares_what_it_does_not_change(program):
    function = program.function("Sum")
    assert rewrite(function, lambda node: node) is function
    silent = rewrite(function, lambda node: () if isinstance(node, n.Throw) else node)
    assert not any(isinstance(node, n.Throw) for node in walk(*silent.body))
    assert silent.body[0] is function.body[0]


def test_the_verifier_finds_a_use_outside_its_scope(program):
    function = program.function("Sum")
    verify(function)
    broken = rewrite(function, lambda node: () if isinstance(node, n.Declare) else node)
    with pytest.raises(InvalidIR, match="after pruning: `total` is used outside"):
        verify(broken, after="pruning")
