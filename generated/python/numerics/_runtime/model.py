"""What a generated package's `Model` does, whatever the specification."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar

from .aggregates import updated
from .catalogue import Catalogue
from .errors import MAX_CALL_DEPTH, ArgumentError, AslError
from .shapes import BOOLEAN, Change, accept_all
from .signatures import Signature, State, exact, globals_of, loose
from .sites import FAILURES
from .views import Path

_HEADROOM = 2_000
"""Python frames allowed for the caller's own code and for loading modules."""


class Snapshot:
    """The state of a model at one moment. It suits any model of the same package."""

    __slots__ = ("_values",)

    def __init__(self, values: dict[str, Any]) -> None:
        self._values = values


class Globals:
    """The globals of a model, as attributes. Each `var` can be assigned, whole or in part."""

    __slots__ = ("__catalogue__", "__state__")
    __catalogue__: Catalogue
    __state__: State

    def __init__(self, catalogue: Catalogue, state: State) -> None:
        object.__setattr__(self, "__catalogue__", catalogue)
        object.__setattr__(self, "__state__", state)

    def __dir__(self) -> list[str]:
        return list(self.__catalogue__.storage)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        shape = loose(self.__catalogue__.shape_of_global(name))
        return shape.expose(getattr(self.__state__, name), partial(self.__store__, name))

    def __setattr__(self, name: str, value: object) -> None:
        shape = exact(self.__catalogue__.shape_of_global(name), self.__state__)
        self.__store__(name, (), *accept_all("state", [name], [shape], [value]))

    def __store__(self, name: str, path: Path, value: object) -> None:
        if (kind := self.__catalogue__.storage[name]) != "var":
            raise AttributeError(f"{name} is a `{kind}`, so it cannot be assigned")
        setattr(self.__state__, name, updated(getattr(self.__state__, name), path, value))


class _MakesMethods(type):
    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        setattr(cls, name, _method(cls.__catalogue__, name))
        return getattr(cls, name)


class BaseModel(metaclass=_MakesMethods):
    """Has a method for each ASL function, made when it is first used."""

    __slots__ = ("__state__", "state")
    __catalogue__: ClassVar[Catalogue]
    __state__: State
    state: Any

    def __init__(
        self,
        *,
        hooks: Mapping[str, Callable[..., Any]] | None = None,
        write: Callable[[str], object] | None = None,
    ) -> None:
        """`hooks` replace functions from the start. `write` takes what the ASL prints."""
        sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_CALL_DEPTH + _HEADROOM))
        catalogue, state = self.__catalogue__, State(write)
        object.__setattr__(self, "__state__", state)
        object.__setattr__(self, "state", Globals(catalogue, state))
        for name, function in (hooks or {}).items():
            self.replace(name, function)
        try:
            for name, initial in catalogue.initialisers.items():
                setattr(state, name, initial(state))
        except FAILURES as failure:
            raise catalogue.explain(failure) from None

    def snapshot(self) -> Snapshot:
        """The present state. Nothing is copied until the model changes it."""
        values = globals_of(self.__state__)
        values["__catalogue__"] = type(self.__catalogue__)  # A class survives `pickle` and `copy`.
        return Snapshot(values)

    def restore(self, snapshot: Snapshot) -> None:
        """Goes back to a snapshot, which stays usable. Replaced functions stay as they are."""
        vars(self.__state__).update(_values(self, snapshot))

    def changes(self, since: Snapshot) -> list[Change]:
        """Each scalar part of the state that differs from a snapshot."""
        before, after = _values(self, since), vars(self.__state__)
        found: list[Change] = []
        for name in self.__catalogue__.storage:
            if before[name] is not after[name]:
                shape = loose(self.__catalogue__.shape_of_global(name))
                found += shape.changes(name, before[name], after[name])
        return found

    def replace(self, name: str, function: Callable[..., Any] | None) -> None:
        """Runs `function` in place of a hook, in this model; None brings the ASL back."""
        if name not in self.__catalogue__.hooks:
            raise AttributeError(f"{name} cannot be replaced: build with `--hook {name}`")
        hooks = self.__state__.__hooks__
        # Patching tools undo a change by assigning the method that they read before it.
        if function is None or function == getattr(self, name):
            hooks.pop(name, None)
        elif callable(function):
            hooks[name] = _hook(self.__catalogue__.function(name).signature, function)
        else:
            raise ArgumentError(f"the replacement of {name} is not callable")

    def __setattr__(self, name: str, value: Any) -> None:
        """Only a subclass has room for attributes of its own."""
        if name in self.__catalogue__.functions or name == "state" or not hasattr(self, "__dict__"):
            self.replace(name, value)
        else:
            object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        if name in getattr(self, "__dict__", ()):
            object.__delattr__(self, name)
        else:
            self.replace(name, None)

    def __getattr__(self, name: str) -> Any:
        return _MakesMethods.__getattr__(type(self), name).__get__(self)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self.__catalogue__.functions})

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> BaseModel:
        from copy import deepcopy

        twin, state = object.__new__(type(self)), State(None)
        vars(state).update(vars(self.__state__), __hooks__=dict(self.__state__.__hooks__))
        object.__setattr__(twin, "__state__", state)
        object.__setattr__(twin, "state", Globals(self.__catalogue__, state))
        for name, value in getattr(self, "__dict__", {}).items():
            setattr(twin, name, value if memo is None else deepcopy(value, memo))
        return twin

    __copy__ = __deepcopy__


def _values(model: BaseModel, snapshot: Snapshot) -> dict[str, Any]:
    values = snapshot._values if isinstance(snapshot, Snapshot) else {}
    if values.get("__catalogue__") is not type(model.__catalogue__):
        raise ArgumentError("expected a snapshot of a model of this package")
    return values


_METHOD = """
def method(self, {names}):
    try:
        return __expose(__function({arguments}))
    except __failures as __failure:
        raise __explain(__failure, self.__state__, [{names}]) from None
"""


def _method(catalogue: Catalogue, name: str) -> Callable[..., Any]:
    """Compiled for its signature, so that a call costs little and takes real keywords."""
    function = catalogue.function(name)
    signature: Signature = function.signature
    result = signature.result and loose(signature.result)

    def explain(failure: BaseException, state: State, args: list[object]) -> AslError:
        try:
            signature.accept(state, args)
        except AslError as refusal:
            return refusal
        return catalogue.explain(failure)

    scope: dict[str, Any] = {f"__{at}": shape.accept for at, shape in enumerate(signature.shapes)}
    scope.update(__function=function, __accept=signature.accept, __explain=explain)
    scope.update(__failures=FAILURES, __expose=(result or BOOLEAN).expose)
    names = ", ".join(signature.names)
    arguments = ["self.__state__"] * signature.takes_state
    arguments += [f"__{at}({each})" for at, each in enumerate(signature.names)]
    if signature.has_late:
        arguments = [f"*__accept(self.__state__, [{names}])"]
    exec(_METHOD.format(names=names, arguments=", ".join(arguments)), scope)
    method: Callable[..., Any] = scope["method"]
    method.__name__ = method.__qualname__ = name
    hints = zip(signature.names, signature.shapes, strict=True)
    method.__annotations__ = {each: shape.public for each, shape in hints}
    method.__annotations__["return"] = result and result.public
    return method


def _hook(signature: Signature, function: Callable[..., Any]) -> Callable[..., Any]:
    def call(state: State, *args: object) -> Any:
        shapes = zip(signature.shapes, args, strict=True)
        result = function(*[shape.expose(arg) for shape, arg in shapes])
        if signature.result is None:
            return None
        shape = exact(signature.result, state, args)
        return accept_all(signature.name, ["the hook's result"], [shape], [result])[0]

    return call
