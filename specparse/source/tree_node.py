"""Declares the classes of syntax trees and the IR, of which every command loads a hundred."""

from dataclasses import dataclass, fields
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(eq_default=False)
def tree_node(cls: type[T]) -> type[T]:
    """A slotted dataclass that compares by identity.

    A shared `repr`, and no generated docstring, halve the time that declaring one takes.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__
    cls.__repr__ = _describe  # type: ignore[method-assign]
    return dataclass(slots=True, eq=False, repr=False)(cls)


def _describe(node: Any) -> str:
    shown = (f"{field.name}={getattr(node, field.name)!r}" for field in fields(node))
    return f"{type(node).__name__}({', '.join(shown)})"
