"""Numbers the branches of a function, for coverage."""

from collections.abc import Iterator
from typing import NamedTuple

from specparse.ir.nodes import For, Function, If, Repeat, Select, Try, While
from specparse.ir.walk import walk


class Branch(NamedTuple):
    line: int
    label: str


def branches(function: Function) -> tuple[Branch, ...]:
    """Every branch, by number. An `if` or `case` has an `else` even where none is written."""
    return tuple(branch for _, sides in _branching(function) for branch in sides)


def first_numbers(function: Function) -> dict[object, int]:
    """The number of the first branch of each node that has any; its others follow in order."""
    numbers: dict[object, int] = {}
    count = 0
    for node, sides in _branching(function):
        numbers.setdefault(node, count)
        count += len(sides)
    return numbers


def _branching(function: Function) -> Iterator[tuple[object, list[Branch]]]:
    seen: set[object] = set()
    for statement in function.body:
        for node in walk(statement):
            if (sides := _sides(node)) and node not in seen:
                seen.add(node)
                yield node, sides


def _sides(node: object) -> list[Branch]:
    match node:
        case If(arms, otherwise, span):
            last = Branch((otherwise[0].span if otherwise else span).line, "else")
            return [*(Branch(arm.span.line, "then") for arm in arms), last]
        case Select(span=span):
            return [Branch(span.line, "then"), Branch(span.line, "else")]
        case For(span=span) | While(span=span) | Repeat(span=span):
            return [Branch(span.line, "loop")]
        case Try(catchers=catchers):
            return [Branch(catcher.span.line, "catch") for catcher in catchers]
    return []
