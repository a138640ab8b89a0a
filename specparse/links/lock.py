"""The lock file: each contract's text and code as they were when someone last agreed they match."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, Literal, NamedTuple

from specparse.links.documents import format_document, read_document
from specparse.links.graph import LinkGraph

FORMAT = 1

Drift = Literal["text", "code", "both", "new", "removed"]
DRIFT_WORDS: Mapping[Drift, str] = {
    "text": "its text changed and its code did not",
    "code": "its code changed and its text did not",
    "both": "its text and its code changed",
    "new": "it is new",
    "removed": "it was removed",
}


class Seal(NamedTuple):
    """Fingerprints of a contract's words, and of the tokens of all the code linked to it."""

    text: str
    code: str


def digest(parts: Iterable[str]) -> str:
    return blake2b("\0".join(parts).encode(), digest_size=8).hexdigest()


def seal_contracts(links: LinkGraph) -> dict[str, Seal]:
    records = {found.contract: found.digest for found in links.project.instructions}
    return {
        contract.id: Seal(
            digest([records.get(contract.id, ""), *contract.text.split()]),
            digest(sorted(found.fingerprint for found, _ in links.code_of(contract.id))),
        )
        for contract in links.project.contracts
    }


def compare(locked: Mapping[str, Seal], current: Mapping[str, Seal]) -> dict[str, Drift]:
    """What has changed of each contract that differs from the lock."""
    drift: dict[str, Drift] = {}
    for id in sorted(locked.keys() | current.keys()):
        old, new = locked.get(id), current.get(id)
        if old is None or new is None:
            drift[id] = "new" if old is None else "removed"
        elif old != new:
            drift[id] = (
                "code" if old.text == new.text else "text" if old.code == new.code else "both"
            )
    return drift


@lru_cache(maxsize=1)
def drift_from_lock(links: LinkGraph) -> Mapping[str, Drift]:
    """Remembered, as two lint rules ask in turn."""
    return compare(read_lock(links.project.settings.lock), seal_contracts(links))


def read_lock(path: Path) -> dict[str, Seal]:
    remedy = "restore it, or delete it and run `specparse accept`"
    return read_document(path, "a lock file", FORMAT, _read_seals, remedy)


def _read_seals(document: Any) -> dict[str, Seal]:
    return {str(row["id"]): Seal(row["text"], row["code"]) for row in document["contracts"]}


def format_lock(seals: Mapping[str, Seal]) -> str:
    rows = [{"id": id, **seals[id]._asdict()} for id in sorted(seals)]
    return format_document(FORMAT, {"contracts": rows})
