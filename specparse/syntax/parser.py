"""Parse one declaration, or one expression, into the nodes of ast.py. Errors raise SpecError."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from specparse.source.diagnostics import SpecError
from specparse.source.files import SourceFile, Span
from specparse.syntax import ast, grammar, lexer, nesting, repeats
from specparse.syntax.lexer import Token
from specparse.syntax.outline import Declaration
from specparse.syntax.refusal import Refusal

_LOOK_AHEAD = 400
"""Characters after a declaration that are read to explain an error at its end."""


def prepare(use_cache: bool = True) -> None:
    """Load or build the parser's table now, so that forked workers share it. This is optional."""
    grammar.lark_parser(use_cache)


def parse_declaration(
    source: SourceFile, declaration: Declaration, *, builtin: bool = False
) -> ast.TopLevel:
    """With `builtin`, names may start with two underscores, as the primitives do."""
    extent = source.text, declaration.start, declaration.end
    if repeats.is_long_and_straight(*extent):
        with suppress(Refusal, grammar.Stuck):  # An error is explained from the plain tokens.
            quickly: list[ast.TopLevel] = _tree(repeats.tokens(*extent), "declarations")
            return quickly[0]
    tokens = lexer.tokens(*extent)
    if builtin:
        tokens = [replace(t, type="NAME") if t.type == "RESERVED" else t for t in tokens]
    parsed: list[ast.TopLevel] = _parse(source, tokens, "declarations")
    return parsed[0]


def parse_header(source: SourceFile, declaration: Declaration) -> ast.TopLevel:
    """A function without its body, and any other declaration whole."""
    if declaration.kind != "func" or declaration.body_start == declaration.end:
        return parse_declaration(source, declaration)
    tokens = lexer.tokens(source.text, declaration.start, declaration.body_start)
    try:
        header: ast.Function = _parse(source, tokens, "header")
    except SpecError:
        return parse_declaration(source, declaration)  # It fails too, in the words `check` uses.
    return header


def parse_expression(source: SourceFile) -> ast.Expression:
    """The whole text as one expression."""
    tokens = lexer.tokens(source.text, 0, len(source.text))
    expression: ast.Expression = _parse(source, tokens, "expression")
    return expression


def fingerprint(source: SourceFile, declaration: Declaration) -> str:
    """A hash of a declaration's tokens, which comments and layout do not change."""
    from hashlib import blake2b

    words = lexer.spellings(source.text, declaration.start, declaration.end)
    return blake2b("\0".join(words).encode(), digest_size=16).hexdigest()


def _parse(source: SourceFile, tokens: list[Token], rule: str) -> Any:
    try:
        return _tree(tokens, rule)
    except Refusal as refusal:
        raise _located(source, refusal) from None
    except grammar.Stuck as stuck:
        from specparse.syntax.explain import explain

        tokens = tokens + _following(source.text, tokens[-1].end if tokens else 0)
        raise _located(source, explain(source.text, tokens, stuck.index, stuck.expected)) from None


def _tree(tokens: list[Token], rule: str) -> Any:
    nesting.check_parentheses(tokens)
    tree = grammar.run(tokens, rule)
    nesting.check_tree(tree if isinstance(tree, list) else [tree])
    return tree


def _following(text: str, position: int) -> list[Token]:
    start = lexer.skip_trivia(text, position, len(text))
    return lexer.tokens(text, start, min(start + _LOOK_AHEAD, len(text)))


def _located(source: SourceFile, refusal: Refusal) -> SpecError:
    span = Span(source, refusal.start, refusal.end)
    return SpecError(refusal.code.at(span, refusal.message, refusal.help))
