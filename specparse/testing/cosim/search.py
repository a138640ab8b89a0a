"""Looks for a first input that does not fault, by passing more and more of a netlist's checks."""

from collections.abc import Callable

from specparse.testing.cosim.oracle import split
from specparse.verilog.netlist.evaluate import evaluate_nodes
from specparse.verilog.netlist.module import Netlist
from specparse.verilog.netlist.nodes import Kind, Node, cone
from specparse.verilog.netlist.rules.logic import negated

_MAX_STEPS = 5000
_MAX_EVALUATIONS = 2_000_000


def climb(netlist: Netlist, start: int, change: Callable[[int], int]) -> int:
    """The best input found by keeping each change that passes no fewer checks."""
    checks, nodes = _checks(netlist.fault), cone([netlist.fault])
    ports = [(port.name, port) for port, _ in netlist.inputs]

    def passed(bits: int) -> int:
        values = evaluate_nodes(nodes, split(bits, ports))
        return sum(values[check] == wanted for check, wanted in checks)

    best, score = start, passed(start)
    for _ in range(
        0 if netlist.fault.is_const else min(_MAX_STEPS, _MAX_EVALUATIONS // len(nodes))
    ):
        if score == len(checks):
            break
        candidate = change(best)
        if (new_score := passed(candidate)) >= score:
            best, score = candidate, new_score
    return best


def _checks(fault: Node) -> set[tuple[Node, int]]:
    """Booleans, and the value that each must have for `fault` to be 0."""
    checks, seen, pending = set(), set(), [(fault, 0)]
    while pending:
        node, wanted = check = pending.pop()
        if check in seen:
            continue
        seen.add(check)
        if opposite := negated(node):
            pending.append((opposite, 1 - wanted))
        elif node.kind is (Kind.AND if wanted else Kind.OR) and all(
            a.is_boolean for a in node.args
        ):
            pending += ((operand, wanted) for operand in node.args)
        else:
            checks.add(check)
    return checks
