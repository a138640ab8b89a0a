import re

import pytest

from tests.syntax.parsing import declarations, in_function, show


def brief(node):
    """A node's shape, with `Name('x')` as `x` and `IntLiteral(1)` as `1`."""
    return re.sub(r"Name\('(\w+)'\)|IntLiteral\((\d+)\)", lambda m: m[1] or m[2], show(node))


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("let (a, -): T = b;", "Local('let', TupleTarget([a, Discard()]), NamedType('T'), b)"),
        ("var a: integer{};", "Local('var', a, IntegerType([]), None)"),
        ("var a, b: T;", "Variables([a, b], NamedType('T'))"),
        ("a.f[[i]][0] = b;", "Assign(Sliced(Index(Field(a, 'f'), i), [0]), b)"),
        ("(a[0], -) = b;", "Assign(TupleTarget([Sliced(a, [0]), Discard()]), b)"),
        ("r.(f, -) = b;", "Assign(TupleTarget([Field(r, 'f'), Discard()]), b)"),
        ("r.[f, g] = b;", "Assign(Fields(r, [f, g]), b)"),
        (
            "R{8}(i).f.g[0] = b;",
            "Assign(Sliced(Field(Field(Call('R', [8], [i]), 'f'), 'g'), [0]), b)",
        ),
        ("P(a, b);", "Call('P', [], [a, b])"),
        (
            "if a then pass; elsif b then return; else return c; end;",
            "If([Branch(a, [Pass()]), Branch(b, [Return(None)])], [Return(c)])",
        ),
        (
            "case a of when 1, 2 where b => pass; otherwise => unreachable; end;",
            "Case(a, [When(PatternSet([1, 2], False), b, [Pass()])], [Unreachable()])",
        ),
        ("while a looplimit 3 do assert b; end;", "While(a, 3, [Assert(b)])"),
        ("repeat throw e; until a;", "Repeat([Throw(e)], a, None)"),
        ("for i = 3 downto 0 do print; end;", "For(i, 3, True, 0, None, [Print([], False)])"),
        (
            "try pass; catch when e: E => println a, b; when F => pass; end;",
            "Try([Pass()], [Catcher(e, NamedType('E'), [Print([a, b], True)]), Catcher(None, "
            "NamedType('F'), [Pass()])], [])",
        ),
        ("pragma p a;", "Pragma(p, [a])"),
    ],
)
def test_statements(text, tree):
    (statement,) = declarations(in_function(text))[0].body
    assert brief(statement) == tree


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        (
            "readonly impdef func F{N, M: T}() => T recurselimit 2 begin pass; end;",
            "Function('readonly', 'impdef', F, [Parameter('N', None), Parameter('M', "
            "NamedType('T'))], [], NamedType('T'), 2, [Pass()])",
        ),
        (
            "accessor A() <=> v: T begin setter pass; end; readonly getter return a; end; end;",
            "Accessor('', A, [], [], TypedName('v', NamedType('T')), True, [Return(a)], [Pass()])",
        ),
        ("type E of enumeration {A,};", "TypeDeclaration(E, EnumerationType([A]))"),
        ("type X of exception {-};", "TypeDeclaration(X, RecordType('exception', []))"),
        (
            "type B of bits(4) {[0] a, [1] b {}, [2] c: T,};",
            "TypeDeclaration(B, BitsType(4, [BitField([0], a, None, None), BitField([1], b, [], "
            "None), BitField([2], c, None, NamedType('T'))]))",
        ),
        (
            "var c: collection {a: T,};",
            "Global('var', c, RecordType('collection', [TypedName('a', NamedType('T'))]), None)",
        ),
        ("config c: array [[2]] of T = a;", "Global('config', c, ArrayType(2, NamedType('T')), a)"),
        ("pragma p 1, 2;", "Pragma(p, [1, 2])"),
        ("pragma p;", "Pragma(p, [])"),
        ("constant c = 1;", "Global('constant', c, None, 1)"),
    ],
)
def test_declarations(text, tree):
    (declaration,) = declarations(text)
    assert brief(declaration) == tree
    assert (declaration.start, declaration.end) == (0, len(text))
