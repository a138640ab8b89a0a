"""Grammar actions for statements and the targets of assignments."""

from specparse.syntax import ast
from specparse.syntax.build_lists import Symbols, append, block_of, expressions_of, leaf_of, name_of
from specparse.syntax.lexer import Token
from specparse.syntax.refusal import SYNTAX_ERROR, Refusal


def append_run(s: Symbols) -> Symbols:
    block: Symbols = s[0]
    block += s[1].statements
    return block


def local(s: Symbols) -> ast.Local:
    return ast.Local(s[0].start, s[4].end, s[0].text, _declared(s[1]), None, s[3])


def typed_local(s: Symbols) -> ast.Local:
    return ast.Local(s[0].start, s[6].end, s[0].text, _declared(s[1]), s[3], s[5])


def local_without_value(s: Symbols) -> ast.Local:
    return ast.Local(s[0].start, s[4].end, "var", _declared(s[1]), s[3], None)


def _declared(target: Token | ast.TupleTarget) -> ast.Name | ast.TupleTarget:
    if isinstance(target, Token):
        return ast.Name(target.start, target.end, target.text)
    if all(isinstance(item, ast.Discard) for item in target.items):
        message = "a declaration must declare at least one name"
        raise Refusal(SYNTAX_ERROR, target.start, target.end, message, "write `- = ...;` instead")
    return target


def variables(s: Symbols) -> ast.Variables:
    return ast.Variables(s[0].start, s[4].end, s[1], s[3])


def assign(s: Symbols) -> ast.Assign:
    return ast.Assign(s[0].start, s[3].end, s[0], s[2])


def tuple_target(s: Symbols) -> ast.TupleTarget:
    return ast.TupleTarget(s[0].start, s[2].end, s[1])


def fields_target(s: Symbols) -> ast.Fields:
    base = s[0] if isinstance(s[0], ast.Call) else _whole_variable(s[0], s[2])
    return ast.Fields(base.start, s[4].end, base, s[3])


def field_tuple_target(s: Symbols) -> ast.TupleTarget:
    base = _whole_variable(s[0], s[2])
    items: list[ast.Target] = []
    written = set()
    for item in s[2].items:
        if isinstance(item, ast.Name):
            if item.name in written:
                message = f"`{base.name}.{item.name}` is assigned twice"
                raise Refusal(SYNTAX_ERROR, base.start, item.end, message)
            written.add(item.name)
            item = ast.Field(base.start, item.end, base, item.name)
        items.append(item)
    return ast.TupleTarget(base.start, s[2].end, items)


def _whole_variable(base: ast.Node, fields: Token | ast.Node) -> ast.Name:
    if not isinstance(base, ast.Name):
        message = "several fields can be assigned at once only on a whole variable"
        raise Refusal(SYNTAX_ERROR, fields.start, fields.end, message)
    return base


def call_statement(s: Symbols) -> ast.Call:
    return ast.Call(s[0].start, s[-2].end, s[0].text, [], expressions_of(s[2]))


def return_leaf(s: Symbols) -> ast.Return:
    return ast.Return(s[0].start, s[2].end, leaf_of(s[1]))


def return_statement(s: Symbols) -> ast.Return:
    return ast.Return(s[0].start, s[-1].end, s[1] if len(s) == 3 else None)


def assert_statement(s: Symbols) -> ast.Assert:
    return ast.Assert(s[0].start, s[2].end, s[1])


def if_statement(s: Symbols) -> ast.If:
    return ast.If(s[0][0].start, s[-1].end, s[0], s[2] if len(s) == 4 else [])


def lone_if(s: Symbols) -> ast.If:
    start, body = s[0].start, block_of(s[3])
    return ast.If(start, s[4].end, [ast.Branch(start, body[-1].end, s[1], body)], [])


def first_branch(s: Symbols) -> list[ast.Branch]:
    return [ast.Branch(s[0].start, s[3][-1].end, s[1], s[3])]


def append_branch(s: Symbols) -> Symbols:
    return append([s[0], *first_branch(s[1:])])


def case_statement(s: Symbols) -> ast.Case:
    return ast.Case(s[0].start, s[-1].end, s[1], s[3], s[6] if len(s) == 8 else [])


def first_arm(s: Symbols) -> list[ast.When]:
    patterns, body = s[1], s[-1]
    if type(patterns) is list:
        patterns = ast.PatternSet(patterns[0].start, patterns[-1].end, patterns, False)
    return [ast.When(s[0].start, body[-1].end, patterns, s[3] if len(s) == 6 else None, body)]


def append_arm(s: Symbols) -> Symbols:
    return append([s[0], *first_arm(s[1:])])


def while_statement(s: Symbols) -> ast.While:
    return ast.While(s[0].start, s[-1].end, s[1], s[2], s[4])


def repeat_statement(s: Symbols) -> ast.Repeat:
    return ast.Repeat(s[0].start, s[-1].end, s[1], s[3], s[4])


def for_statement(s: Symbols) -> ast.For:
    keyword, index, _, first, direction, last, limit, _, body, closing = s
    downward = direction.text == "downto"
    return ast.For(keyword.start, closing.end, name_of(index), first, downward, last, limit, body)


def try_statement(s: Symbols) -> ast.Try:
    return ast.Try(s[0].start, s[-1].end, s[1], s[3], s[6] if len(s) == 8 else [])


def catcher(s: Symbols) -> ast.Catcher:
    name = name_of(s[1]) if len(s) == 6 else None
    return ast.Catcher(s[0].start, s[-1][-1].end, name, s[-3], s[-1])


def throw_statement(s: Symbols) -> ast.Throw:
    return ast.Throw(s[0].start, s[2].end, s[1])


def print_statement(s: Symbols) -> ast.Print:
    return ast.Print(s[0].start, s[-1].end, expressions_of(s[1]), s[0].text == "println")


def pragma(s: Symbols) -> ast.Pragma:
    return ast.Pragma(s[0].start, s[-1].end, name_of(s[1]), expressions_of(s[2]))


def unreachable_statement(s: Symbols) -> ast.Unreachable:
    return ast.Unreachable(s[0].start, s[1].end)


def pass_statement(s: Symbols) -> ast.Pass:
    return ast.Pass(s[0].start, s[1].end)
