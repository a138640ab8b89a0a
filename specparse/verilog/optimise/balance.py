"""Turns the chains that loops and `elsif`s leave into trees, the latest operand nearest the root.

((a + b) + c) + d  becomes  (a + b) + (c + d)
"""

from collections.abc import Sequence
from functools import partial
from heapq import heapify, heappop, heappush

from specparse.verilog.netlist.builder import Builder
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import Kind, Node
from specparse.verilog.optimise.rebuild import Copy, rebuild
from specparse.verilog.optimise.shape import Shape

_FAMILIES = {kind: kind for kind in (Kind.ADD, Kind.AND, Kind.OR, Kind.XOR)} | {Kind.SUB: Kind.ADD}
_SHORTEST_SUM = 4
_SHORTEST_CHAIN = 8
"""Shorter chains stay as they were written."""

_Term = tuple[Node, bool]
"""An operand, and whether it is subtracted."""


def balance(netlist: Netlist) -> Netlist:
    return rebuild(netlist, partial(_balanced, Shape(netlist)))


def _balanced(shape: Shape, copy: Copy, old: Node) -> Node | None:
    user = shape.user.get(old)
    if old.kind is Kind.MUX:
        is_link = user and _next_arm(shape, user) is old
        return None if is_link else _choice_tree(shape, copy, old)
    if old.kind not in _FAMILIES or (user and _continues(shape, user, old)):
        return None
    terms = _terms(shape, old)
    constants = sum(node.is_const for node, _ in terms)
    shortest = _SHORTEST_SUM if _FAMILIES[old.kind] is Kind.ADD else _SHORTEST_CHAIN
    return (
        _tree(shape, copy, old, terms)
        if len(terms) - constants >= shortest or constants > 1
        else None
    )


def _continues(shape: Shape, user: Node, link: Node) -> bool:
    if _FAMILIES.get(user.kind) is not _FAMILIES.get(link.kind) or not shape.is_private(link):
        return False
    # Only booleans hide an undefined operand, so a chain must not mix them with words.
    return user.kind not in (Kind.AND, Kind.OR) or _on_booleans(user) == _on_booleans(link)


def _on_booleans(node: Node) -> bool:
    return all(operand.is_boolean for operand in node.args)


def _terms(shape: Shape, root: Node) -> list[_Term]:
    terms, pending = [], [(root, False)]
    while pending:
        link, negative = pending.pop()
        for operand, flips in zip(link.args, (False, link.kind is Kind.SUB), strict=True):
            if _continues(shape, link, operand.bare):
                pending.append((operand.bare, negative != flips))
            else:
                terms.append((operand, negative != flips))
    return sorted(terms, key=lambda term: term[0].serial)


def _tree(shape: Shape, copy: Copy, old: Node, terms: Sequence[_Term]) -> Node:
    b, kind = copy.b, _FAMILIES[old.kind]
    queue = [
        (shape.depth[node], not node.is_const, order, copy(node), negative)
        for order, (node, negative) in enumerate(terms)
    ]
    heapify(queue)
    for order in range(len(terms), 2 * len(terms) - 1):
        (*_, x, x_negative), (depth, _, _, y, y_negative) = heappop(queue), heappop(queue)
        if x_negative == y_negative:
            joined = b.make(kind, (x, y))
        else:
            joined = b.sub(y, x) if x_negative else b.sub(x, y)
        depth += 0 if joined.is_const else 3 if kind is Kind.ADD else 1
        heappush(queue, (depth, not joined.is_const, order, joined, x_negative and y_negative))
    *_, total, negative = queue[0]
    return b.neg(total) if negative else total


def _next_arm(shape: Shape, mux: Node) -> Node | None:
    """The choice that continues a chain: the deeper, if both sides could."""
    if mux.kind is not Kind.MUX:
        return None
    links = [a.bare for a in mux.args[1:] if a.bare.kind is Kind.MUX and shape.is_private(a)]
    return max(links, key=shape.depth.__getitem__, default=None)


def _choice_tree(shape: Shape, copy: Copy, root: Node) -> Node | None:
    links = [root]
    while link := _next_arm(shape, links[-1]):
        links.append(link)
    slowest = max(shape.depth[link.args[0]] for link in links)
    # In a chain such as a divider's, each condition waits for the choice before.
    if len(links) < _SHORTEST_CHAIN or shape.depth[root] < slowest + _SHORTEST_CHAIN // 2:
        return None
    b, arms = copy.b, []
    for link, following in zip(links, [*links[1:], None], strict=True):
        condition, then, otherwise = link.args
        if then.bare is following:
            arms.append((b.not_(copy(condition)), copy(otherwise)))
        else:
            arms.append((copy(condition), copy(then)))
    return _first_true(b, [*arms, (b.true, copy(links[-1].args[2]))])[1]


def _first_true(b: Builder, arms: Sequence[tuple[Node, Node]]) -> tuple[Node, Node]:
    """Whether any condition holds, and if so the value of the first that does."""
    if len(arms) == 1:
        return arms[0]
    early, first = _first_true(b, arms[: len(arms) // 2])
    late, second = _first_true(b, arms[len(arms) // 2 :])
    return b.or_(early, late), b.mux(early, first, second)
