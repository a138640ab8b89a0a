"""Assignment. The value runs first; then each step of the target is read, changed and put back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from specparse.ir import nodes as n
from specparse.semantics import errors
from specparse.semantics.rules import access, slices
from specparse.semantics.rules.calls import check_call
from specparse.semantics.rules.requirements import coerce, mismatch
from specparse.semantics.scope import CHANGES_STATE, READS_GLOBAL, Scope, Typed
from specparse.semantics.types import Bits, Record, Tuple, bits
from specparse.source.files import Span
from specparse.syntax import ast


class _Place(NamedTuple):
    """A variable or a part of `parent`. `effects` are those of reading it."""

    value: Typed
    effects: int
    parent: _Place | None = None
    pieces: Sequence[slices.Piece] = ()


def check_assign(scope: Scope, node: ast.Assign, out: list[n.Stmt]) -> None:
    root: ast.Node = node.target
    while isinstance(root, ast.Index | ast.Field | ast.Fields | ast.Sliced):
        root = root.base
    assignment = _Assignment(scope, node, out)
    if isinstance(root, ast.Call):
        assignment.through_accessor(root)
    else:
        assignment.assign(node.target, *scope.observe(scope.check, node.value))


class _Assignment:
    def __init__(self, scope: Scope, node: ast.Assign, out: list[n.Stmt]) -> None:
        self.scope = scope
        self.node = node
        self.span: Span = scope.span(node)
        self.out = out
        self.fetched: Typed | None = None

    def through_accessor(self, call: ast.Call) -> None:
        """A part of an accessor is changed in a copy that the getter gives and the setter takes."""
        scope = self.scope
        if call is self.node.target:
            stored = scope.check(self.node.value)
        else:
            got, _ = check_call(scope, call, "getter")
            stored = self.fetched = Typed(self._declare(got.expr, mutable=True), got.type)
            self.assign(self.node.target, *scope.observe(scope.check, self.node.value))
        self.out.append(n.Evaluate(check_call(scope, call, "setter", stored)[0].expr, self.span))

    def assign(self, target: ast.Target, value: Typed, effects: int) -> None:
        if isinstance(target, ast.Discard):
            self.out.append(n.Evaluate(value.expr, self.span))
        elif isinstance(target, ast.TupleTarget):
            self._unpack(target, value)
        elif isinstance(target, ast.Fields):
            self._assign_fields(target, value, effects)
        else:
            self._assign_place(self._place(target), target, value, effects)

    def _assign_place(self, place: _Place, target: ast.Node, value: Typed, effects: int) -> None:
        expr = coerce(self.scope, value, place.value.type, "the assigned value", target, target)
        if place.effects & CHANGES_STATE or (place.pieces and effects & CHANGES_STATE):
            expr = self._declare(expr)
        self._store(place, expr)

    def _unpack(self, target: ast.TupleTarget, value: Typed) -> None:
        type = value.type
        if not isinstance(type, Tuple) or len(type.items) != len(target.items):
            wanted = f"an unnamed tuple of {len(target.items)} items"
            mismatch(self.scope, type, wanted, "the assigned value", target)
        items = [
            None if isinstance(place, ast.Discard) else self.scope.temporary(item.ir)
            for place, item in zip(target.items, type.items, strict=True)
        ]
        self.out.append(n.Unpack(tuple(items), value.expr, self.span))
        for place, item, item_type in zip(target.items, items, type.items, strict=True):
            if item is not None:
                self.assign(place, Typed(item, item_type), 0)

    def _assign_fields(self, target: ast.Fields, value: Typed, effects: int) -> None:
        scope = self.scope
        parent = self._place(target.base)
        shape = parent.value.type.shape
        if isinstance(shape, Bits):
            pieces = access.named_pieces(scope, parent.value, shape, target)
            self._assign_place(self._sliced(parent, pieces, target), target, value, effects)
            return
        fields = access.bitvector_fields(scope, parent.value, target)
        types = [type for _, type in fields]
        whole = bits(slices.total_width([type.width for type in types], self.span))
        joined = self._declare(coerce(scope, value, whole, "the assigned value", target, target))
        for (field, _), part in zip(fields, slices.split(joined, types, self.span), strict=True):
            self.out.append(n.Assign(field, part, self.span))

    def _place(self, target: ast.Node) -> _Place:
        scope = self.scope
        if isinstance(target, ast.Name):
            return self._variable(target)
        if not isinstance(target, ast.Index | ast.Field | ast.Sliced):
            assert self.fetched is not None
            return _Place(self.fetched, 0)
        parent = self._place(target.base)
        base, shape = parent.value, parent.value.type.shape
        if isinstance(target, ast.Index):
            element, effects = scope.observe(access.element, scope, base, target)
            return _Place(element, parent.effects | effects, parent)
        if isinstance(target, ast.Sliced):
            if not isinstance(shape, Bits):
                mismatch(scope, base.type, "a bitvector", "a sliced target", target)
            return self._sliced(parent, slices.check_slices(scope, target.slices, target), target)
        if isinstance(shape, Record):
            field = access.record_field(scope, base, shape, target.name, target)
            return _Place(field, parent.effects, parent)
        if isinstance(shape, Bits):
            bitfield = access.look_up(scope, base.type, shape.fields, target.name, target)
            place = self._sliced(parent, slices.field_pieces([bitfield]), target)
            return place._replace(value=Typed(place.value.expr, bitfield.type))
        if isinstance(shape, Tuple):
            message = "an item of a tuple cannot be assigned"
            scope.fail(errors.IMMUTABLE_TARGET, target, message, "assign the whole tuple")
        mismatch(scope, base.type, "a record or a bitvector", "the value before `.`", target)

    def _variable(self, name: ast.Name) -> _Place:
        variable = access.check_name(self.scope, name)
        storage = variable.expr
        if not isinstance(storage, n.Local | n.GlobalRef) or not storage.mutable:
            message = f"`{name.name}` cannot be assigned, as it is not a `var`"
            self.scope.fail(errors.IMMUTABLE_TARGET, name, message)
        if isinstance(storage, n.Local):
            return _Place(variable, 0)
        self.scope.effects |= CHANGES_STATE
        return _Place(variable, READS_GLOBAL)

    def _sliced(self, parent: _Place, pieces: list[slices.Piece], node: ast.Node) -> _Place:
        slices.require_writable(self.scope, pieces, node)
        part = slices.read(self.scope, parent.value, pieces, node)
        return _Place(part, parent.effects, parent, pieces)

    def _store(self, place: _Place, value: n.Expr) -> None:
        parent, target = place.parent, place.value.expr
        if parent is not None and place.pieces:
            changed = slices.write(self.scope, parent.value, place.pieces, value, self.span)
            in_turn = self._declare(changed) if parent.effects & CHANGES_STATE else changed
            self._store(parent, in_turn)
        elif parent is not None and place.effects & CHANGES_STATE:
            self._store_around_effects(parent, target, value)
        else:
            self.out.append(n.Assign(target, value, self.span))

    def _store_around_effects(self, parent: _Place, target: n.Expr, value: n.Expr) -> None:
        """An index with side effects runs after its array is read, and before that is put back."""
        whole = parent.value.expr
        exposed = parent.effects & (READS_GLOBAL | CHANGES_STATE)
        if exposed:
            whole = self._declare(whole, mutable=True)
        if isinstance(target, n.Index):
            target = replace(target, array=whole, index=self._declare(target.index))
        elif isinstance(target, n.Field):
            target = replace(target, base=whole)
        self.out.append(n.Assign(target, value, self.span))
        if exposed:
            self._store(parent, whole)

    def _declare(self, value: n.Expr, mutable: bool = False) -> n.Local:
        local = self.scope.temporary(value.type, mutable)
        self.out.append(n.Declare(local, value, self.span))
        return local
