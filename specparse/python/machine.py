"""Runs compiled symbols in memory, loading each when it is first needed."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from types import FrameType
from typing import Any, NamedTuple

from specparse.python.code import Code
from specparse.python.names import global_name, symbol_name
from specparse.values import reals, support
from specparse.values.errors import MAX_CALL_DEPTH
from specparse.values.linking import deferred, initialiser
from specparse.values.signatures import State, exact, globals_of, loose
from specparse.values.sites import FAILURES, Located, explain

Write = Callable[[str], object]

_HEADROOM = 500
"""Python frames allowed for the caller's own code."""


class _Start(NamedTuple):
    """What the initialisers of globals made, covered and printed."""

    values: dict[str, object]
    ran: frozenset[str]
    printed: list[str]


class Machine:
    """Values go in and come out in the IR's form. A failure raises `AslError`."""

    def __init__(
        self,
        load: Callable[[str], Code | None],
        storage: Sequence[str],
        write: Write | None = None,
    ) -> None:
        self._load = load
        self._storage = storage
        self._write = write
        self._parent: Machine | None = None
        self._loaded: dict[str, Any] = {}
        self._ran: set[str] = set()
        self._state: State | None = None
        self._start: _Start | None = None

    def layer(self, load: Callable[[str], Code | None], storage: Sequence[str]) -> Machine:
        """A machine with further symbols and globals. For our symbols, `load` gives None."""
        child = Machine(load, storage, self._write)
        child._parent, child._ran = self, self._ran
        return child

    def reset(self, write: Write | None = None) -> None:
        """Starts again on fresh state, with nothing covered."""
        self._write = write or self._write
        self._ran.clear()
        self._state = None
        self._current()

    def call(self, symbol: str, args: Sequence[object] = ()) -> Any:
        function = self._symbol(symbol)
        signature = function.signature
        result = self._guarded(function, *signature.accept(self._current(), args))
        return signature.result and loose(signature.result).plain(result)

    def read(self, name: str) -> Any:
        shape = loose(self._symbol(name).signature.result)
        return shape.plain(getattr(self._current(), global_name(name)))

    def assign(self, name: str, value: object) -> None:
        state = self._current()
        shape = exact(self._symbol(name).signature.result, state)
        setattr(state, global_name(name), shape.accept(value))

    def coverage(self) -> frozenset[str]:
        """The marks passed since the last reset, in the code that was compiled with coverage."""
        return frozenset(self._ran)

    def _current(self) -> State:
        if self._state is None:
            self._state = self._guarded(self._fresh_state)
        return self._state

    def _fresh_state(self) -> State:
        state = State(self._write)
        self._initialise(state)
        return state

    def _initialise(self, state: State) -> None:
        """Initialisers run once. Later states share their values, which are copied on write."""
        if self._start is not None:
            vars(state).update(self._start.values)
            self._ran.update(self._start.ran)
            for text in self._start.printed:
                state.__write__(text)
            return
        if self._parent is not None and not self._storage:
            self._parent._initialise(state)
            return
        write, printed = state.__write__, list[str]()

        def record(text: str) -> None:
            printed.append(text)
            write(text)

        state.__write__ = record
        if self._parent is not None:
            self._parent._initialise(state)
        for name in self._storage:
            setattr(state, global_name(name), self._symbol(name)(state))
        state.__write__ = write
        self._start = _Start(globals_of(state), frozenset(self._ran), printed)

    def _guarded(self, function: Callable[..., Any], *args: object) -> Any:
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(MAX_CALL_DEPTH + _HEADROOM)
        try:
            return function(*args)
        except FAILURES as failure:
            raise explain(failure, _locate) from None
        finally:
            sys.setrecursionlimit(limit)

    def _symbol(self, symbol: str) -> Any:
        if symbol not in self._loaded:
            # Loading may compile, which raises the recursion limit.
            limit = sys.getrecursionlimit()
            code = self._load(symbol)
            if code is not None:
                self._loaded[symbol] = self._define(code)
            elif self._parent is not None:
                self._loaded[symbol] = self._parent._symbol(symbol)
            sys.setrecursionlimit(limit)
        return self._loaded[symbol]

    def _define(self, code: Code) -> Any:
        """Each symbol has a namespace of its own, so that no layer can disturb another."""
        namespace: dict[str, Any] = {"asl": support, "reals": reals, "refs": sys.getrefcount}
        namespace |= {"__ran__": self._ran.add, "__code__": code}
        for symbol in code.types:
            namespace[symbol_name(symbol)] = self._symbol(symbol)
        for symbol in code.calls:
            name = symbol_name(symbol)
            namespace[name] = deferred(namespace, name, partial(self._symbol, symbol))
        for part in code.compiled():
            exec(part, namespace)
        if code.kind in ("function", "type"):
            return namespace[symbol_name(code.symbol)]
        return namespace[initialiser(global_name(code.symbol))]


# A runaway recursion asks for the same few, once for each of its frames.
_sites = lru_cache(json.loads)


def _locate(frame: FrameType, line: int) -> Located | None:
    code = frame.f_globals.get("__code__")
    if not isinstance(code, Code) or frame.f_code.co_filename != f"<{code.symbol}>":
        return None
    return Located(code.symbol, code.file, 1, _sites(code.sites))
