"""Grammar actions for declarations and types."""

from specparse.syntax import ast
from specparse.syntax.build_lists import Symbols, block_of, enclosed, name_of, names_of
from specparse.syntax.refusal import SYNTAX_ERROR, Refusal


def header(s: Symbols) -> ast.Function:
    at = 0
    while s[at].text != "func":
        at += 1
    words = {token.type: token.text for token in s[:at]}
    qualifier = words.get("QUALIFIER") or words.get("READONLY", "")
    name, *rest = s[at + 1 :]
    parameters = rest.pop(0) if isinstance(rest[0][0], ast.Parameter) else []
    args, *rest = rest
    end = (rest or args)[-1].end
    result = rest[1] if len(rest) > 1 else None
    limit = rest[-1] if len(rest) % 2 else None
    if qualifier == "noreturn" and result:
        message = "a `noreturn` procedure cannot have a result type"
        raise Refusal(SYNTAX_ERROR, rest[0].start, result.end, message)
    override = words.get("OVERRIDE", "")
    return ast.Function(
        s[0].start,
        end,
        qualifier,
        override,
        name_of(name),
        parameters,
        enclosed(args),
        result,
        limit,
        [],
    )


def function(s: Symbols) -> ast.Function:
    declared: ast.Function = s[0]
    declared.body = block_of(s[2])
    declared.end = s[3].end
    return declared


def accessor(s: Symbols) -> ast.Accessor:
    override, keyword, name, parameters, args, _, value, _, halves, closing = s
    getter, setter = reversed(halves) if halves[0][0].text == "setter" else halves
    return ast.Accessor(
        (override or keyword).start,
        closing.end,
        override.text if override else "",
        name_of(name),
        parameters or [],
        enclosed(args),
        value,
        getter[0].text == "readonly",
        getter[-2],
        setter[-2],
    )


def parameter(s: Symbols) -> ast.Parameter:
    return ast.Parameter(s[0].start, s[-1].end, s[0].text, s[2] if len(s) == 3 else None)


def typed_name(s: Symbols) -> ast.TypedName:
    return ast.TypedName(s[0].start, s[2].end, s[0].text, s[2])


def type_declaration(s: Symbols) -> ast.TypeDeclaration:
    return ast.TypeDeclaration(s[0].start, s[4].end, name_of(s[1]), s[3])


def global_with_value(s: Symbols) -> ast.Global:
    written = s[3] if len(s) == 7 else None
    return ast.Global(s[0].start, s[-1].end, s[0].text, name_of(s[1]), written, s[-2])


def global_without_value(s: Symbols) -> ast.Global:
    return ast.Global(s[0].start, s[4].end, "var", name_of(s[1]), s[3], None)


def named_type(s: Symbols) -> ast.NamedType:
    return ast.NamedType(s[0].start, s[0].end, s[0].text)


def simple_type(s: Symbols) -> ast.Type:
    text, start, end = s[0].text, s[0].start, s[0].end
    if text == "bit":
        return ast.BitsType(start, end, ast.IntLiteral(start, end, 1), [])
    return ast.SimpleType(start, end, text)


def integer_type(s: Symbols) -> ast.IntegerType:
    return ast.IntegerType(s[0].start, s[-1].end, s[1].constraints if len(s) == 2 else None)


def constraints(s: Symbols) -> ast.IntegerType:
    return ast.IntegerType(s[0].start, s[-1].end, enclosed(s))


def bits_type(s: Symbols) -> ast.BitsType:
    if len(s) == 4:
        return ast.BitsType(s[0].start, s[3].end, s[2], [])
    return ast.BitsType(s[0].start, s[4][-1].end, s[2], enclosed(s[4]))


def bit_field(s: Symbols) -> ast.BitField:
    nested = enclosed(s[4]) if len(s) == 5 else None
    last = s[-1] if nested is None else s[4][-1]
    written = s[5] if len(s) == 6 else None
    return ast.BitField(s[0].start, last.end, s[1], name_of(s[3]), nested, written)


def array_type(s: Symbols) -> ast.ArrayType:
    return ast.ArrayType(s[0].start, s[5].end, s[2], s[5])


def tuple_type(s: Symbols) -> ast.Type:
    items: list[ast.Type] = s[1]
    if len(items) > 1:
        return ast.TupleType(s[0].start, s[2].end, items)
    items[0].start = s[0].start
    items[0].end = s[2].end
    return items[0]


def enumeration(s: Symbols) -> ast.EnumerationType:
    return ast.EnumerationType(s[0].start, s[-1].end, names_of(s[2]))


def record(s: Symbols) -> ast.RecordType:
    return ast.RecordType(s[0].start, s[-1].end, s[0].text, s[2] if type(s[2]) is list else [])
