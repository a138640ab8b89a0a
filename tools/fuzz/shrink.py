"""Make a program smaller while it still shows the same fault."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from specparse.source.diagnostics import SpecError
from specparse.source.files import SourceFile
from specparse.syntax import ast
from specparse.syntax.nesting import children
from specparse.syntax.outline import outline
from specparse.syntax.parser import parse_declaration

_SIMPLEST = ("1", "TRUE", "FALSE", "1.0")


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def shrink(text: str, still_fails: Callable[[str], bool], attempts: int = 3000) -> str:
    """Whole statements go first, since that saves most; edits run from the end of the text."""
    for edits_of in (_statement_edits, _expression_edits) * 3:
        untouched = len(text)  # Offsets before this are still right.
        tried = set()
        for edit in sorted(edits_of(text), key=lambda e: (-e.end, e.start, len(e.text))):
            if edit.end > untouched or edit in tried or attempts == 0:
                continue
            tried.add(edit)
            attempts -= 1
            smaller = text[: edit.start] + edit.text + text[edit.end :]
            if still_fails(smaller):
                text, untouched = smaller, edit.start
    return "".join(line for line in text.splitlines(keepends=True) if line.strip())


def _statement_edits(text: str) -> Iterator[_Edit]:
    """Drop a declaration, statement or arm, or keep just one statement from inside it."""
    for node in _nodes(text):
        if isinstance(node, ast.Statement | ast.TopLevel | ast.When | ast.Catcher):
            end = node.end + (text[node.end : node.end + 1] == ";")
            yield _Edit(node.start, end, "")
            if isinstance(node, ast.Statement) and not isinstance(node, ast.Call):
                for block in _blocks(node):
                    inner = text[block[0].start : block[-1].end].removesuffix(";")
                    yield _Edit(node.start, end, inner + ";")
                if end - node.start > len("pass;"):
                    yield _Edit(node.start, end, "pass;")


def _blocks(node: ast.Node) -> Iterator[list[ast.Statement]]:
    for holder in (node, *(c for c in children(node) if isinstance(c, ast.Branch | ast.When))):
        for name in ("body", "otherwise"):
            if block := getattr(holder, name, None):
                yield block


def _expression_edits(text: str) -> Iterator[_Edit]:
    """Replace an expression by one of its operands, or by a literal."""
    for node in _nodes(text):
        if isinstance(node, ast.Expression) and (operands := list(children(node))):
            parts = [text[p.start : p.end] for p in operands if isinstance(p, ast.Expression)]
            for simpler in (*_SIMPLEST, *parts):
                if len(simpler) < node.end - node.start:
                    yield _Edit(node.start, node.end, simpler)


def _nodes(text: str) -> Iterator[ast.Node]:
    source = SourceFile("program.asl", text)
    pending: list[ast.Node] = []
    for declaration in outline(source):
        with suppress(SpecError):
            pending.append(parse_declaration(source, declaration))
    while pending:
        yield (node := pending.pop())
        pending += children(node)
