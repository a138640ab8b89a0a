"""Where in the source each branch that coverage counts lies."""

from collections.abc import Sequence

from specparse.ir.nodes import Block, Fail, For, Function, If, Repeat, Try, While
from specparse.passes.branches import branches, first_numbers
from specparse.report.coverage import Site


def branch_sites(function: Function) -> tuple[Site, ...]:
    """A branch that only raises a dynamic error is left out: no passing test can take it."""
    bodies = {
        first + offset: body
        for node, first in first_numbers(function).items()
        for offset, body in enumerate(_bodies(node))
    }
    sites = []
    for number, branch in enumerate(branches(function)):
        body = bodies.get(number, ())
        if not (len(body) == 1 and isinstance(body[0], Fail)):
            sites.append(Site(number, branch.line, branch.label, *_lines(body)))
    return tuple(sites)


def _bodies(node: object) -> Sequence[Block]:
    match node:
        case If(arms, otherwise):
            return [*(arm.body for arm in arms), otherwise]
        case For(body=body) | While(body=body) | Repeat(body=body):
            return [body]
        case Try(catchers=catchers):
            return [catcher.body for catcher in catchers]
    return []


def _lines(body: Block) -> tuple[int, int]:
    if not body:
        return 0, -1
    last = body[-1].span
    return body[0].span.line, last.source.line_of(last.end - 1)
