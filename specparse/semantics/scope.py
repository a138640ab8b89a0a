"""The state of checking one declaration: its locals, effects, uses and errors."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from msgspec import Struct

from specparse.ir import nodes as n
from specparse.ir import types as ir
from specparse.semantics import errors
from specparse.semantics.symbolic.terms import Opaque, Term, Variable
from specparse.semantics.types import Integer, Type
from specparse.source.diagnostics import Code, Diagnostic, SpecError, suggest
from specparse.source.files import Span
from specparse.syntax import ast

if TYPE_CHECKING:
    from specparse.semantics.index import Entity
    from specparse.semantics.resolver import Resolver

_T = TypeVar("_T")
_N = TypeVar("_N", bound=ast.Node)
_MAX_SUGGESTIONS = 10
"""In one declaration, as each takes milliseconds in a large specification."""

# Effects, as bits.
READS_LOCAL = 1
READS_GLOBAL = 2
VARIES = 4
"""Two evaluations may give different values."""
CHANGES_STATE = 8
"""It may write a global, print or throw."""
NOT_PURE = READS_LOCAL | READS_GLOBAL | CHANGES_STATE


class Typed(Struct, eq=False):
    """A checked expression. Most integers also have a `term`, in case a type comes to hold them."""

    expr: n.Expr
    type: Type
    term: Term | None = None


class Binding(Typed):
    """What a name stands for, with the effects of reading it."""

    effects: int = 0


def bind(
    name: str, storage: n.Expr, type: Type, effects: int, span: Span, definition: Term | None
) -> Binding:
    shape, term = type.shape, None
    if isinstance(shape, Integer):
        constraints = None if shape.is_parameter else shape.constraints
        term = Variable(name, storage, constraints, definition, span)
    return Binding(storage, type, term, effects)


def unbracketed(node: ast.Node) -> ast.Node:
    """The place of an operation without the brackets around it, which may be on other lines."""
    if isinstance(node, ast.Binary):
        return ast.Node(node.operands[0].start, node.operands[-1].end)
    return ast.Node(node.value.start, node.type.end) if isinstance(node, ast.As) else node


Rules = Mapping[type, Callable[["Scope", Any], Typed]]


class Scope:
    """A rule that finds an error raises `SpecError`; `attempt` records it and goes on."""

    def __init__(self, resolver: Resolver, entity: Entity, rules: Rules) -> None:
        self.resolver = resolver
        self.entity = entity
        self.source = entity.source
        self.rules = rules
        self.locals: dict[str, Binding | None] = {}
        """In order of declaration. A local whose declaration failed is `None`."""
        self.effects = 0
        self.errors: list[Diagnostic] = []
        self.knock_ons: list[Diagnostic] = []
        self.uses: list[Entity] = []
        self.arms: list[tuple[list[Entity], list[Entity]]] = []
        """For each `when`, what its patterns use and what the rest of it does."""
        self._temporaries = 0

    def check(self, node: ast.Expression) -> Typed:
        return self.rules[type(node)](self, node)

    def observe(self, run: Callable[..., _T], *args: Any) -> tuple[_T, int]:
        """What `run` gives, and the effects of what it checked."""
        outer, self.effects = self.effects, 0
        try:
            return run(*args), self.effects
        finally:
            self.effects |= outer

    def check_readonly(self, node: ast.Expression, role: str) -> Typed:
        value, effects = self.observe(self.check, node)
        if effects & CHANGES_STATE:
            remedy = "declare the functions that it calls `readonly` or `pure`"
            self.fail(errors.SIDE_EFFECT, node, f"{role} must not have side effects", remedy)
        return value

    def check_fixed(self, node: ast.Expression, role: str) -> Typed:
        """Checks an expression that has to be symbolically evaluable."""
        value, effects = self.observe(self.check, node)
        if effects & VARIES:
            message = f"{role} may use only immutable values and `pure` functions"
            self.fail(errors.SIDE_EFFECT, node, message, "name the value with `let` first")
        return value

    def term(self, value: Typed, node: ast.Node) -> Term:
        return Opaque(value.expr, self.span(node)) if value.term is None else value.term

    def span(self, node: ast.Node) -> Span:
        return Span(self.source, node.start, node.end)

    def near(self, anchor: ast.Node, detail: ast.Node) -> ast.Node:
        """Where to report: the line is the anchor's, and the column the detail's if it is there."""
        first, second = (self.source.line_of(unbracketed(each).start) for each in (anchor, detail))
        return detail if first == second else anchor

    def fail(self, code: Code, node: ast.Node, message: str, help: str = "") -> NoReturn:
        raise SpecError(code.at(self.span(unbracketed(node)), message, help))

    def attempt(self, run: Callable[..., _T], *args: Any) -> _T | None:
        try:
            return run(*args)
        except SpecError as error:
            self.record(error)
            return None

    def each(self, nodes: Iterable[_N], run: Callable[[_N], _T]) -> list[_T]:
        """Checks all the nodes, even if one has an error that stops what holds them."""
        results = [self.attempt(run, node) for node in nodes]
        if any(result is None for result in results):
            raise errors.KnockOnError
        return [result for result in results if result is not None]

    def record(self, error: SpecError) -> None:
        found = self.knock_ons if isinstance(error, errors.KnockOnError) else self.errors
        found += [each for each in error.diagnostics if each not in found[-8:]]

    def undefined(self, what: str, name: str, node: ast.Node) -> NoReturn:
        """`what` is `variable`, `type` or `function`."""
        index = self.resolver.index
        help = index.other_meaning(name, what)
        if not help and len(self.errors) < _MAX_SUGGESTIONS:
            known = [*index.names(what), *(self.locals if what == "variable" else ())]
            help = suggest(name, [each for each in known if abs(len(each) - len(name)) <= 3])
        self.fail(errors.UNDEFINED_NAME, node, f"undefined {what} `{name}`", help)

    def _require_new(self, name: str, node: ast.Node) -> None:
        if name in self.locals:
            self.fail(errors.DUPLICATE_NAME, node, f"`{name}` is already declared")
        other = self.resolver.index.value(name)
        if other is not None and self.resolver.is_visible(other, self.entity):
            message = f"`{name}` is already declared, at {other.place}"
            self.fail(errors.DUPLICATE_NAME, node, message, "a local cannot hide a global name")

    def declare(
        self,
        name: str,
        type: Type,
        node: ast.Node,
        mutable: bool = False,
        definition: Term | None = None,
    ) -> n.Local:
        self._require_new(name, node)
        local = n.Local(name, type.ir, mutable)
        effects = READS_LOCAL | VARIES if mutable else READS_LOCAL
        self.locals[name] = bind(name, local, type, effects, self.span(node), definition)
        return local

    def forget_since(self, count: int) -> None:
        """Ends the scope of all but the first `count` locals."""
        while len(self.locals) > count:
            self.locals.popitem()

    def temporary(self, type: ir.Type, mutable: bool = False) -> n.Local:
        self._temporaries += 1
        return n.Local(f"__{self._temporaries}", type, mutable)


class Shared:
    """Lets an expression be used more than once, while it runs once and in its turn."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._named: list[tuple[n.Local, n.Expr]] = []

    def __call__(self, expr: n.Expr) -> n.Expr:
        if isinstance(expr, n.Const | n.Local):
            return expr
        local = self._scope.temporary(expr.type)
        self._named.append((local, expr))
        return local

    def around(self, body: n.Expr) -> n.Expr:
        for local, value in reversed(self._named):
            body = n.Let(local, value, body, body.type)
        return body
