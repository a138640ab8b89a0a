"""Grammar actions for expressions, slices and patterns."""

from specparse.syntax import ast, literals, precedence
from specparse.syntax.build_lists import Symbols, append, expressions_of, leaf_of, name_of, names_of


def name(s: Symbols) -> ast.Name:
    token = s[0]
    return ast.Name(token.start, token.end, token.text)


def binary(s: Symbols) -> ast.Expression:
    return precedence.join(s[0], s[1].text, s[2])


def name_compared(s: Symbols) -> ast.Expression:
    token = s[0]
    return precedence.join(ast.Name(token.start, token.end, token.text), s[1].text, s[2])


def unary(s: Symbols) -> ast.Expression:
    return precedence.prefix(s[0].start, s[0].text, s[1])


def conditional(s: Symbols) -> ast.Conditional:
    keyword, condition, _, value, _, rest = s
    if type(rest) is ast.Conditional:
        arms = precedence.prepend((condition, value), rest.arms)
        return ast.Conditional(keyword.start, rest.end, arms, rest.otherwise)
    return ast.Conditional(keyword.start, rest.end, [(condition, value)], rest)


def call(s: Symbols) -> ast.Call:
    return ast.Call(s[0].start, s[-1].end, s[0].text, [], expressions_of(s[2]))


def call_on_leaf(s: Symbols) -> ast.Call:
    return ast.Call(s[0].start, s[3].end, s[0].text, [], [leaf_of(s[2])])


def call_with_parameters(s: Symbols) -> ast.Call:
    args = expressions_of(s[5]) if len(s) > 4 else []
    return ast.Call(s[0].start, s[-1].end, s[0].text, expressions_of(s[2]), args)


def record_value(s: Symbols) -> ast.RecordValue:
    return ast.RecordValue(s[0].start, s[3].end, s[0].text, s[2] if type(s[2]) is list else [])


def first_field_value(s: Symbols) -> Symbols:
    return [(name_of(s[0]), s[2])]


def append_field_value(s: Symbols) -> Symbols:
    return append([s[0], (name_of(s[2]), s[4])])


def sliced(s: Symbols) -> ast.Sliced:
    return ast.Sliced(s[0].start, s[3].end, s[0], s[2])


def index(s: Symbols) -> ast.Index:
    return ast.Index(s[0].start, s[3].end, s[0], s[2])


def field(s: Symbols) -> ast.Field:
    return ast.Field(s[0].start, s[2].end, s[0], s[2].text)


def fields(s: Symbols) -> ast.Fields:
    return ast.Fields(s[0].start, s[4].end, s[0], names_of(s[3]))


def asserted_type(s: Symbols) -> ast.As:
    return ast.As(s[0].start, s[2].end, s[0], s[2])


def membership(s: Symbols) -> ast.In:
    return ast.In(s[0].start, s[2].end, s[0], s[2])


def mask_test(s: Symbols) -> ast.In:
    mask = literals.mask(s[2:])
    patterns = ast.PatternSet(mask.start, mask.end, [mask], s[1].text == "!=")
    return ast.In(s[0].start, mask.end, s[0], patterns)


def name_mask_test(s: Symbols) -> ast.In:
    return mask_test([name(s), s[1], s[2]])


def arbitrary(s: Symbols) -> ast.Arbitrary:
    return ast.Arbitrary(s[0].start, s[2].end, s[2])


def parenthesised(s: Symbols) -> ast.Node:
    """The node takes in its parentheses, which is how precedence.py knows to leave it whole."""
    inner: ast.Node = s[1]
    inner.start = s[0].start
    inner.end = s[2].end
    return inner


def tuple_value(s: Symbols) -> ast.TupleValue:
    return ast.TupleValue(s[0].start, s[2].end, s[1])


def first_slice(s: Symbols) -> Symbols:
    if len(s) == 1:
        return s
    kind = ast.RangeSlice if s[1].text == ":" else ast.LengthSlice
    return [kind(s[0].start, s[2].end, s[0], s[2])]


def literal_slice(s: Symbols) -> Symbols:
    s[0] = literals.literal(s)
    return first_slice(s)


def append_slice(s: Symbols) -> Symbols:
    return append([s[0], *first_slice(s[2:])])


def pattern_set(s: Symbols) -> ast.PatternSet:
    return ast.PatternSet(s[0].start, s[-1].end, s[-2], s[0].text == "!")


def value_range(s: Symbols) -> ast.Range:
    return ast.Range(s[0].start, s[2].end, s[0], s[2])


def bound(s: Symbols) -> ast.AtMost | ast.AtLeast:
    return (ast.AtMost if s[0].text == "<=" else ast.AtLeast)(s[0].start, s[1].end, s[1])


def discard(s: Symbols) -> ast.Discard:
    return ast.Discard(s[0].start, s[0].end)
