"""The state of emitting one function, and the steps that every kind of node needs.

Emission is one pass. It folds constants and tracks the bounds of numbers as it goes, and drops
each check that the bounds prove. An expression may put statements before the current one, as an
inlined call does, if no one can tell that they ran before the operands that are still pending.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from math import inf
from typing import Any

from msgspec import Struct

from specparse.ir.marks import branch_mark
from specparse.ir.nodes import Block, Expr, Local, Purity
from specparse.ir.program import Program
from specparse.ir.types import ArrayType, RecordType, TupleType, Type
from specparse.passes.decode_tables import SHORTEST_CHAIN, join_chains
from specparse.python.code import Options
from specparse.python.terms import (
    ATOM,
    CONSTANT,
    FAILS,
    NAME,
    PURE,
    READS,
    VARIABLE,
    WRITES,
    Bound,
    Fact,
    Term,
    bounds_of,
    number,
)
from specparse.python.writer import INDENT, Writer

CLOSED = WRITES + 1
"""What is pending in an expression that may not run at all, or may run again."""

# CPython allows 100 indents, 20 loops and `try` parts, and 200 brackets, each within the last.
_MOST_INDENTS = 50
_MOST_BLOCKS = 15
_MOST_BRACKETS = 80
_LONGEST_TEXT = 2400

AGGREGATES = (ArrayType, RecordType, TupleType)


class Outcome(Struct, eq=False):
    """Where the `return` statements of an inlined call leave their value."""

    name: str
    level: int
    terms: list[Term]
    assigned: bool = False


class Context:
    def __init__(
        self,
        program: Program,
        options: Options,
        out: Writer,
        emitters: Mapping[type, Callable[[Context, Any], Any]],
    ) -> None:
        self.program = program
        self.options = options
        self.optimise = options.optimise
        self.out = out
        self.line = out.line
        self._emitters = emitters
        self.calls: set[str] = set()
        self.types: set[str] = set()
        self.hook_purities = {program.function(hook).purity for hook in sorted(options.hooks)}
        self.branch_numbers: dict[object, int] = {}
        self.covered = False
        self.symbol = ""

        self.terms: dict[Local, Term] = {}
        self.facts: dict[str, tuple[Bound, Bound]] = {}
        self.variables: set[str] = set()
        self.assignments = 0
        self.unshared: set[str] = set()
        """The aggregates, by their text, that are known to need no copy before a store."""
        self.reachable = True
        self.pending = CONSTANT
        self.outcome: Outcome | None = None
        self.inlining_budget = 0

        self.level = 0
        self.indents = 0
        self.blocks = 0
        self.loops = 0

    @property
    def tuning(self) -> bool:
        """Whether the code here is worth inlining, tabulating and remembering."""
        options = self.options
        return (
            options.optimise and not options.coverage and (self.loops > 0 or not options.run_once)
        )

    def purity(self, declared: Purity) -> Purity:
        """A hook may touch any state, and so may whatever could call it."""
        if "pure" in self.hook_purities or declared in self.hook_purities:
            return "impure"
        return declared

    def bounds(self, type: Type) -> tuple[Bound, Bound]:
        return bounds_of(type) if self.optimise else (-inf, inf)

    def term(self, expression: Expr) -> Term:
        term: Term = self._emitters[type(expression)](self, expression)
        text = term.text
        if len(text) > 2 * _MOST_BRACKETS and (
            len(text) > _LONGEST_TEXT or text.count("(") + text.count("[") > _MOST_BRACKETS
        ):
            call = self.out.part([f"{INDENT}return {text}"])
            return Term(call, ATOM, max(term.effect, PURE), term.low, term.high)
        return term

    def operands(self, expressions: Iterable[Expr], named: int = 0) -> list[Term]:
        """Of the first `named` operands, those that can fail run in statements of their own."""
        pending = self.pending
        terms: list[Term] = []
        for expression in expressions:
            term = self.term(expression)
            if term.effect == FAILS and len(terms) < named and self.can_hoist(FAILS):
                term = self.named(term)
            terms.append(term)
            if term.effect > self.pending:
                self.pending = term.effect
        self.pending = pending
        return terms

    def closed(self, expression: Expr, facts: Collection[Fact] = ()) -> Term:
        """An expression that runs only if the facts hold."""
        pending, known = self.pending, self.facts
        self.pending = CLOSED
        if facts:
            self.facts = known.copy()
            self.learn(facts)
        term = self.term(expression)
        self.pending, self.facts = pending, known
        return term

    def can_hoist(self, effect: int) -> bool:
        """Whether something with this effect may run in a statement before the current one."""
        pending = self.pending
        if pending == READS:
            return effect < WRITES
        if pending == FAILS:
            return effect <= READS
        return pending <= PURE or (pending == WRITES and effect <= PURE)

    def named(self, term: Term, wanted: str = "t") -> Term:
        """Evaluates a term now, unless it can never change."""
        if term.effect <= NAME:
            return term
        name = self.fresh(wanted)
        self.line(f"{name} = {term.text}")
        return Term(name, ATOM, NAME, term.low, term.high)

    def twice(self, term: Term) -> tuple[Term, Term]:
        """A term for its first use, and one for uses that run later in the same expression."""
        if term.effect <= VARIABLE:
            return term, term
        name = self.fresh("t")
        first = Term(f"({name} := {term.text})", ATOM, term.effect, term.low, term.high)
        return first, Term(name, ATOM, PURE, term.low, term.high)

    def bind(self, local: Local, term: Term) -> None:
        """Gives an immutable local its value."""
        if isinstance(local.type, AGGREGATES):
            self.unshared.clear()
        self.terms[local] = self.named(term, local.name).within(*self.bounds(local.type))

    def declare(self, local: Local) -> str:
        """Gives a local its own Python name."""
        name = self.fresh(local.name)
        effect = VARIABLE if local.mutable else NAME
        self.terms[local] = Term(name, ATOM, effect, *self.bounds(local.type))
        if local.mutable:
            self.variables.add(name)
        return name

    def fresh(self, wanted: str) -> str:
        name = self.out.local(wanted)
        self.facts.pop(name, None)
        return name

    def read(self, local: Local) -> Term:
        term = self.terms[local]
        if (fact := self.facts.get(term.text)) is None:
            return term
        term = term.within(*fact)
        return number(term.low) if term.low == term.high and term.effect else term

    def learn(self, facts: Iterable[Fact]) -> None:
        for name, low, high in facts:
            old_low, old_high = self.facts.get(name, (low, high))
            self.facts[name] = (max(low, old_low), min(high, old_high))

    def forget_variables(self) -> None:
        self.facts = {name: fact for name, fact in self.facts.items() if name not in self.variables}

    def mark(self, node: object, side: int) -> str:
        """The call that records that a branch ran; empty without coverage."""
        if node not in self.branch_numbers:
            return ""
        return f"__ran__('{branch_mark(self.symbol, self.branch_numbers[node] + side)}')"

    def statements(self, block: Block) -> None:
        if len(block) >= SHORTEST_CHAIN and self.tuning:
            block = join_chains(block)
        for statement in block:
            self._emitters[type(statement)](self, statement)
            if not self.reachable:
                break

    def nested(
        self,
        block: Block,
        facts: Iterable[Fact] = (),
        first: str = "",
        *,
        indents: int = 1,
        blocks: int = 0,
    ) -> tuple[list[str], bool]:
        """The lines of an inner block after the line `first`, and whether control leaves its end.

        The lines are not indented. `indents` and `blocks` say how much deeper they will stand.
        """
        out = self.out
        saved = (out.lines, out.pad, self.facts, self.indents, self.blocks)
        scope, assignments = out.open_scope(), self.assignments
        self.indents += indents
        self.blocks += blocks
        if too_deep := self.indents > _MOST_INDENTS or self.blocks > _MOST_BLOCKS:
            self.indents = self.blocks = 0
        lines = out.lines = [first] if first else []
        out.pad, self.facts = "", self.facts.copy()
        self.learn(facts)
        self.unshared.clear()
        self.level += 1
        self.statements(block)
        self.level -= 1
        self.unshared.clear()
        goes_on, self.reachable = self.reachable, True
        out.close_scope(scope)
        out.lines, out.pad, self.facts, self.indents, self.blocks = saved
        if self.assignments != assignments:
            self.forget_variables()
        return (self._outlined(lines) if too_deep else lines), goes_on

    def _outlined(self, lines: list[str]) -> list[str]:
        # No ASL value is an Ellipsis, so that stands for "go on".
        call = self.out.part([INDENT + line for line in [*lines, "return ..."]])
        return [f"if (__returned := {call}) is not ...:", f"{INDENT}return __returned"]

    @contextmanager
    def indented(self, unshared: Iterable[str]) -> Iterator[None]:
        """For the stores under a line that ends with a colon, given what needs no copy there."""
        saved = self.out.pad, self.unshared
        self.out.pad, self.unshared = self.out.pad + INDENT, set(unshared)
        yield
        self.out.pad, self.unshared = saved

    def suite(self, head: str, lines: list[str]) -> None:
        self.line(head)
        self.extend(lines or ["pass"], INDENT)

    def extend(self, lines: list[str], indent: str = "") -> None:
        pad = self.out.pad + indent
        self.out.lines += [pad + line for line in lines]
