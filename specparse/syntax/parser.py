"""Parse one declaration, or one expression, into the nodes of ast.py."""

import gc
from hashlib import blake2b
from typing import Any

from specparse.source.diagnostics import SpecError
from specparse.source.files import SourceFile, Span
from specparse.syntax import ast, grammar, lexer, nesting
from specparse.syntax.outline import Declaration
from specparse.syntax.refusal import Refusal,SYNTAX_ERROR


def parse_declaration(source: SourceFile, declaration: Declaration, *, builtin: bool = False) -> ast.TopLevel:
    return _parse(source, declaration.start, declaration.end, "declarations", builtin)[0]


def parse_header(source: SourceFile, declaration: Declaration) -> ast.TopLevel:
    if declaration.kind != "func" or declaration.body_start == declaration.end:
        return parse_declaration(source, declaration)
    return _parse(source, declaration.start, declaration.body_start, "header")


def parse_expression(source: SourceFile) -> ast.Expression:
    return _parse(source, 0, len(source.text), "expression")


def fingerprint(source: SourceFile, declaration: Declaration) -> str:
    words = lexer.spellings(source.text, declaration.start, declaration.end)
    return blake2b("\0".join(words).encode(), digest_size=16).hexdigest()


def _parse(source, start, end, rule, builtin=False) -> Any:
    tokens = lexer.tokens(source.text, start, end)
    if builtin:
        tokens = [t._replace(type="NAME") if t.type == "RESERVED" else t for t in tokens]
    try:
        tree = grammar.run(tokens, rule)
        nesting.check_tree(tree if rule == "declarations" else [tree])
        return tree
    except Refusal as r:
        raise SpecError(r.code.at(Span(source, r.start, r.end), r.message, r.help)) from None
    except grammar.lark.UnexpectedToken as e:
        at = getattr(e.token, "start", end)
        raise SpecError(SYNTAX_ERROR.at(Span(source, at, at + 1), "syntax error")) from None
