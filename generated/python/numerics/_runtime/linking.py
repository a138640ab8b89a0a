"""Loads a function when it is first called, so that start-up pays only for what runs."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any


def initialiser(name: str) -> str:
    """The name of the function that gives a global its first value."""
    return f"__{name}_initial"


def deferred(
    namespace: dict[str, Any], name: str, load: Callable[[], Callable[..., Any]]
) -> Callable[..., Any]:
    """A stand-in for `name` that puts the real function in its place."""

    def first_call(*args: object) -> object:
        function = namespace[name] = load()
        return function(*args)

    return first_call


def linked(namespace: dict[str, Any], module: str, name: str) -> Callable[..., Any]:
    """A function of a neighbouring module."""
    path = f"{namespace['__package__']}.{module}"
    return deferred(namespace, name, lambda: getattr(import_module(path), name))
