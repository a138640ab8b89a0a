"""A large cached dictionary that is cheap to save after a small change."""

import os
from collections.abc import Hashable, Iterable
from typing import Any, Generic, TypeVar

from specparse.driver.cache import Cache

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

_REWRITE_SHARE = 1 / 16


class Table(Generic[Key, Value]):
    """Stored as a base, and the changes since. Read `items`; change it through the methods.

    `header` is a small value that is saved in step with the items.
    """

    def __init__(self, cache: Cache, key: object) -> None:
        self._cache, self._key = cache, key
        self.items: dict[Key, Value] = {}
        self.header: Any = None
        self.modified = False
        self._changes: dict[Key, Value | None] = {}
        self._base_name = b""
        base, recent = cache.load((key, "base")), cache.load((key, "changes"))
        # Another run may have replaced one of the two.
        if base and recent and base[0] == recent[0]:
            self._base_name, self.items = base
            _, self.header, self._changes = recent
            for changed, value in self._changes.items():
                if value is None:
                    self.items.pop(changed, None)
                else:
                    self.items[changed] = value

    def put(self, key: Key, value: Value) -> None:
        self.items[key] = self._changes[key] = value
        self.modified = True

    def remove(self, keys: Iterable[Key]) -> None:
        for key in list(keys):
            del self.items[key]
            self._changes[key] = None
            self.modified = True

    def save(self) -> None:
        if not self.modified:
            return
        if not self._base_name or len(self._changes) > len(self.items) * _REWRITE_SHARE:
            self._base_name, self._changes = os.urandom(8), {}
            self._cache.save((self._key, "base"), (self._base_name, self.items))
        self._cache.save((self._key, "changes"), (self._base_name, self.header, self._changes))
        self.modified = False
