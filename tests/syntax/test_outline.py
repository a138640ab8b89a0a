import pytest

from specparse.source.files import SourceFile
from specparse.syntax.outline import outline
from specparse.syntax.parser import fingerprint, parse_header

TEXT = """
// func Hidden() begin pass; end;
type Colour of enumeration { Red, /* Pink, */ Green, };
var a, b: integer;
pure impdef func Pick(x: integer) => integer
begin
if x == 0 then println "end; func Fake() begin"; end;
var beginning = 1; /* end; */ let function = 2;
return x;
end /* apart */ ;
let after = 1;
pragma note 1;
accessor Reg() <=> v: integer begin getter return a; end; setter a = v; end; end;
config Width: integer = 8; constant Größe = 1;
"""


def outlined(text):
    source = SourceFile("test.asl", text)
    return source, outline(source)


def test_kinds_and_names():
    _, found = outlined(TEXT.replace("Größe", "Size"))
    assert [(d.kind, d.names, d.override) for d in found] == [
        ("type", ("Colour", "Red", "Green"), ""),
        ("var", ("a", "b"), ""),
        ("func", ("Pick",), "impdef"),
        ("let", ("after",), ""),
        ("pragma", (), ""),
        ("accessor", ("Reg",), ""),
        ("config", ("Width",), ""),
        ("constant", ("Size",), ""),
    ]


def test_a_function_ends_at_its_own_end():
    source, found = outlined(TEXT)
    body = source.text[found[2].body_start : found[2].end]
    assert body.startswith("begin\nif")
    assert body.endswith("end /* apart */ ;")


@pytest.mark.parametrize("text", ["", " \n", "// only a comment, 只是注释", "/* one */ /**/"])
def test_a_file_without_code_declares_nothing(text):
    assert outlined(text)[1] == ()


@pytest.mark.parametrize(
    "broken",
    [
        "func F() begin if TRUE then pass; end; return;",
        "func F() begin pass;",
        "func F() pass; end;",
        "let x = 1",
        "what is this",
        "\t",
    ],
)
def test_a_broken_declaration_does_not_hide_the_next(broken):
    _, found = outlined(f"{broken}\nfunc Next() begin pass; end;")
    assert len(found) == 2
    assert found[1].names == ("Next",)


def test_a_function_with_its_qualifiers_out_of_order_is_still_declared():
    assert outlined("impdef pure func F() begin pass; end;")[1][0].names == ("F",)


def test_a_header_parses_although_its_body_does_not():
    source, found = outlined("func F{N}(x: bits(N)) => boolean begin ? end;")
    header = parse_header(source, found[0])
    assert (header.name.name, len(header.args), header.body) == ("F", 1, [])


def test_a_fingerprint_follows_tokens_alone():
    def of(text):
        source, found = outlined(text)
        return fingerprint(source, found[0])

    plain = of('let s = "a b" ++ x;')
    assert of('// note\nlet s /* why */ =\n   "a b"++x ;') == plain
    assert of('let s = "a  b" ++ x;') != plain
    assert of('let s = "a b" + + x;') != plain
