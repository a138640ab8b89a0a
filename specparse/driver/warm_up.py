"""With an empty cache, builds the parser's table on another core while a project is read."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from specparse.driver.cache import Cache
from specparse.driver.parallel import Worker

_DONE = "the parser's table is cached"


@contextmanager
def warming_up(cache: Cache) -> Iterator[None]:
    if not cache.enabled or cache.load(_DONE):
        yield
        return
    worker = Worker(_build_table)
    try:
        worker.send(None)
        yield
        import_module("specparse.semantics.specification")  # Needed next, and better than waiting.
        worker.receive()
        cache.save(_DONE, True)
    finally:
        worker.stop()


def _build_table(_: None) -> None:
    from specparse.syntax.parser import prepare

    prepare()
