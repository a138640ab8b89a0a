"""Checks each declaration of one layer when it is first needed, and keeps the outcome.

A declaration is always checked by the layer that holds it, so what a layer finds never depends on
the layers over it.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from typing import Any, TypeVar, cast

from msgspec import Struct

from specparse.ir import nodes as n
from specparse.ir.evaluator import EvaluationError, Evaluator, OutOfBudget
from specparse.ir.program import Program
from specparse.semantics import declarations, errors, overloads, subprograms
from specparse.semantics.dependencies import Dependencies, mentions
from specparse.semantics.index import STDLIB_FOLDER, SUBPROGRAMS, Entity, Index
from specparse.semantics.interfaces import Signature, TypeDefinition
from specparse.semantics.rules.expressions import RULES
from specparse.semantics.rules.statements import Body, check_pragma
from specparse.semantics.scope import Binding, Scope
from specparse.source.diagnostics import Diagnostic, SpecError
from specparse.source.files import Span
from specparse.source.limits import MAX_CONSTANT_STEPS
from specparse.syntax import ast

_S = TypeVar("_S", bound=Scope)


class Outcome(Struct, frozen=True):
    """`value` is `None` if there are `errors` here, or `knock_ons` in what this names."""

    value: Any
    errors: Sequence[Diagnostic]
    knock_ons: Sequence[Diagnostic]
    uses: set[Entity]
    arms: list[tuple[list[Entity], list[Entity]]]

    def unwrap(self) -> Any:
        if self.value is None:
            raise errors.KnockOnError(*self.errors, *self.knock_ons)
        return self.value


def run_check(scope: _S, check: Callable[[_S], Any]) -> Outcome:
    value = scope.attempt(check, scope)
    if scope.errors or scope.knock_ons:
        value = None
    return Outcome(value, scope.errors, scope.knock_ons, set(scope.uses), scope.arms)


class Resolver:
    def __init__(self, parent: Resolver | None, settings: Mapping[str, str]) -> None:
        self.parent = parent
        self.settings = settings
        self.setting_errors: dict[str, list[Diagnostic]] = {}
        self.index: Index = Index(self, parent.index if parent else None)
        self.evaluated: set[str] = set()
        self.dependencies = Dependencies(self.index, self.evaluated)
        self.reserved: Container[str] = ()
        """Names that a layer above gives to values, so that no symbol here may be one."""
        self.bindings: dict[str, tuple[Entity, Binding]] = {}
        """The sound global names that expressions have used so far."""
        self._whole_program: Dependencies | None = None
        self._overloads: dict[str, overloads.Overloads] = {}
        self._signatures: dict[str, tuple[list[Signature], list[Diagnostic]]] = {}
        self._by_symbol: dict[str, Entity] = {}
        self._under_way: set[tuple[Entity, str]] = set()

    def whole_program(self) -> Dependencies:
        """The dependencies of everything in this layer. Finding them parses all of it."""
        if self._whole_program is None:
            self._whole_program = Dependencies(self.index, self.evaluated)
            self._whole_program.visit_all()
        return self._whole_program

    def is_visible(self, value: Entity, subprogram: Entity) -> bool:
        """Whether a global is declared by the time that a subprogram is checked. It always is if
        the subprogram names it, which all but an unused argument or exception do."""
        if value.resolver is not self or (True, value.name) in mentions(subprogram.parse()):
            return True
        order = list(self.whole_program().finished)
        return (True, value.owner.name) in order[: order.index((False, subprogram.name))]

    def scope(self, entity: Entity) -> Scope:
        return Scope(self, entity, RULES)

    def interface(self, entity: Entity) -> Outcome:
        if entity.interface is None:
            entity.interface = entity.resolver._check(entity, "interface", self._check_interface)
        return entity.interface

    def body(self, entity: Entity) -> Outcome:
        if entity.body is None:
            entity.body = entity.resolver._check(entity, "body", self._check_body)
        return entity.body

    def _check(self, entity: Entity, part: str, check: Callable[[Body], Any]) -> Outcome:
        if (entity, part) in self._under_way:
            message = f"checking `{entity.name}` needs `{entity.name}` itself"
            raise SpecError(errors.CYCLIC_DECLARATION.at(entity.span, message))
        self._under_way.add((entity, part))
        try:
            return run_check(Body(self, entity, RULES), check)
        except RecursionError:
            if len(self._under_way) > 1:
                raise
            message = f"`{entity.name}` depends on too long a chain of later declarations"
            return Outcome(None, [errors.TOO_LARGE.at(entity.span, message)], [], set(), [])
        finally:
            self._under_way.remove((entity, part))

    @staticmethod
    def _check_interface(scope: Scope) -> object:
        entity = scope.entity
        if entity.kind in SUBPROGRAMS:
            return subprograms.check_signature(scope)
        if entity.name:
            declarations.check_unique(scope)
            check = declarations.check_type if entity.kind == "type" else declarations.check_storage
            return check(scope)
        node = entity.parse()
        if isinstance(node, ast.Pragma):
            check_pragma(scope, node, [])
        return node

    @staticmethod
    def _check_body(scope: Body) -> n.Function:
        node = scope.entity.parse()
        return subprograms.check_body(scope, scope.resolver.interface(scope.entity).unwrap(), node)

    def binding(self, entity: Entity) -> Binding:
        found = self.interface(entity.owner).unwrap()
        binding: Binding = found.labels[entity.name] if entity.kind == "label" else found.binding
        return binding

    def type_definition(self, entity: Entity) -> TypeDefinition:
        definition: TypeDefinition = self.interface(entity).unwrap()
        return definition

    def overloads(self, name: str) -> overloads.Overloads:
        found = self._overloads.get(name)
        if found is None:
            inherited = self.parent.overloads(name) if self.parent else overloads.NONE
            taken = name in self.reserved or self.index.value(name) is not None
            found = overloads.gather(self.index, name, inherited, taken)
            if name in self.index.subprograms:
                self._overloads[name] = found
        return found

    def signatures(self, name: str) -> tuple[list[Signature], list[Diagnostic]]:
        """The sound signatures of a name, and the errors of the rest."""
        found = self._signatures.get(name)
        if found is None:
            outcomes = [self.interface(entity) for entity in self.overloads(name).live]
            broken = [error for each in outcomes for error in (*each.errors, *each.knock_ons)]
            found = self._signatures[name] = [each.value for each in outcomes if each.value], broken
        return found

    def subprogram(self, symbol: str) -> Entity | None:
        """A symbol is a name, or a name with a suffix after `__`."""
        name = symbol
        while name and symbol not in self._by_symbol:
            found = self.overloads(name)
            self._by_symbol.update({found.symbols[entity]: entity for entity in found.live})
            name = name[: name.rfind("__")] if "__" in name else ""
            while name.endswith("_") and not self.index.functions(name):
                name = name[:-1]
        return self._by_symbol.get(symbol)

    def evaluate(self, expr: n.Expr, span: Span) -> n.Value:
        """Runs a constant expression now."""
        if isinstance(expr, n.Const):
            return expr.value
        evaluator = Evaluator(cast(Program, _Functions(self)), MAX_CONSTANT_STEPS)
        try:
            value: n.Value = evaluator.evaluate(expr)
        except EvaluationError as error:
            raise SpecError(*self._explain(error, span)) from None
        return value

    def _explain(self, error: EvaluationError, span: Span) -> Iterator[Diagnostic]:
        """A failure in a function is reported there too."""
        code = errors.TOO_LARGE if isinstance(error, OutOfBudget) else errors.BAD_CONSTANT
        source, start = error.span.source, error.span.start
        inside = source is span.source and span.start <= start < span.end
        if not inside and not source.path.startswith(STDLIB_FOLDER):
            cause = f"for the constant at {span.source.path}:{span.line}"
            yield code.at(error.span, f"{error.message}, {cause}")
        yield code.at(span, f"this constant cannot be computed: {error.message}")


class _Functions:
    """The program as a constant sees it: functions, and nothing that could change."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver

    def function(self, symbol: str) -> n.Function:
        entity = self._resolver.subprogram(symbol)
        assert entity is not None
        self._resolver.evaluated.add(entity.name)
        function: n.Function = self._resolver.body(entity).unwrap()
        return function
