"""Rules a condition out by the truth table of the conditions on the path.

`Facts` follows one implication at a time. It cannot see that `infinite` is false once
`infinite && sign` and `infinite && !sign` have both been passed over.
"""

from specparse.verilog.elaborate.facts import Facts
from specparse.verilog.netlist.evaluate import MEANINGS
from specparse.verilog.netlist.nodes import Kind, Node, cone, mask

_MAX_UNKNOWNS = 20
_GATES = frozenset({Kind.AND, Kind.OR, Kind.XOR, Kind.MUX, Kind.NARROW, Kind.CONST})


def is_ruled_out(facts: Facts, condition: Node) -> bool:
    """Whatever is not a gate counts as an unknown of its own, which can only leave more open."""
    own = _unknowns(condition)
    truths = facts.truths()
    related = [(node, some) for node in truths if not own.isdisjoint(some := _unknowns(node))]
    unknowns, premises = own, [(condition, True)]
    for node, some in sorted(related, key=lambda pair: (len(pair[1]), pair[0].serial)):
        if len(unknowns | some) <= _MAX_UNKNOWNS:
            unknowns = unknowns | some
            premises.append((node, truths[node]))
    return len(unknowns) <= _MAX_UNKNOWNS and not _can_hold(premises, unknowns)


def _gate_inputs(node: Node) -> tuple[Node, ...]:
    return node.args if _is_gate(node) else ()


def _is_gate(node: Node) -> bool:
    return node.kind in _GATES and all(operand.is_boolean for operand in node.args)


def _unknowns(condition: Node) -> set[Node]:
    return {node for node in cone([condition], _gate_inputs) if not _is_gate(node)}


def _can_hold(premises: list[tuple[Node, bool]], unknowns: set[Node]) -> bool:
    """A column is an integer, with a bit for each row of the table."""
    columns: dict[Node, int] = {}
    rows = 1
    for unknown in unknowns:
        columns = {node: column << rows | column for node, column in columns.items()}
        columns[unknown] = mask(rows) << rows
        rows *= 2
    for node in cone([node for node, _ in premises], _gate_inputs):
        if node not in unknowns:
            columns[node] = _column(node, [columns[operand] for operand in node.args])
    left = mask(rows)
    for node, truth in premises:
        left &= columns[node] if truth else ~columns[node]
    return left != 0


def _column(gate: Node, inputs: list[int]) -> int:
    match gate.kind:
        case Kind.CONST:
            return -gate.lo
        case Kind.NARROW:
            return inputs[0]
        case Kind.MUX:
            return inputs[0] & inputs[1] | ~inputs[0] & inputs[2]
    return MEANINGS[gate.kind](None, *inputs) or 0
