"""The ASL types of a generated function, and the state that it runs on."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from .errors import ArgumentError
from .shapes import Shape, accept_all

_F = TypeVar("_F", bound=Callable[..., Any])


class State:
    """The globals of one model, as attributes. Generated functions take it as `s`."""

    def __init__(self, write: Callable[[str], object] | None) -> None:
        self.__write__ = write or _write_to_stdout
        self.__hooks__: dict[str, Callable[..., Any]] = {}


def globals_of(state: State) -> dict[str, Any]:
    values = vars(state).copy()
    del values["__write__"], values["__hooks__"]
    return values


def _write_to_stdout(text: str) -> None:
    sys.stdout.write(text)


class Late(NamedTuple):
    """A type that depends on parameters or globals. Until they are known it is `loose`."""

    loose: Shape
    exact: Callable[..., Shape]
    """Takes the state and all the arguments."""


def exact(shape: Shape | Late, state: State, args: Sequence[object] = ()) -> Shape:
    return shape.exact(state, *args) if isinstance(shape, Late) else shape


def loose(shape: Shape | Late) -> Shape:
    return shape.loose if isinstance(shape, Late) else shape


class Signature:
    def __init__(
        self, function: Any, params: Mapping[str, Shape | Late], result: Shape | Late | None
    ) -> None:
        self.name: str = function.__name__
        self.takes_state: bool = function.__code__.co_argcount > len(params)
        self.names = tuple(params)
        self.params = tuple(params.values())
        self.result = result
        self.shapes = [loose(param) for param in self.params]
        self.has_late = any(isinstance(param, Late) for param in self.params)

    def accept(self, state: State, args: Sequence[object]) -> list[Any]:
        """The inner arguments of a call from Python, the state included if it takes that."""
        if len(args) != len(self.names):
            raise ArgumentError(f"{self.name} takes the arguments ({', '.join(self.names)})")
        inner = accept_all(self.name, self.names, self.shapes, args)
        if self.has_late:
            shapes = (exact(param, state, inner) for param in self.params)
            inner = accept_all(self.name, self.names, shapes, args)
        return [state, *inner] if self.takes_state else inner


def typed(result: Shape | Late | None, /, **params: Shape | Late) -> Callable[[_F], _F]:
    """Records the ASL types of a function's result and parameters as its `signature`."""

    def attach(function: Any) -> Any:
        function.signature = Signature(function, params, result)
        return function

    return attach
