"""Records in the lock file that contracts and their code agree."""

from collections.abc import Collection

from specparse.driver.output import write_file
from specparse.driver.workspace import Workspace
from specparse.links.lock import Drift, compare, format_lock, read_lock, seal_contracts
from specparse.source.diagnostics import UsageError, suggest


def accept(workspace: Workspace, contracts: Collection[str] = ()) -> dict[str, Drift]:
    """Accepts the contracts with these IDs, or all. Gives what had changed of each."""
    if workspace.project.loose:
        raise UsageError("a lock file is for a whole project; choose contracts with --contract ID")
    workspace.require_sound()
    path = workspace.project.settings.lock
    locked = read_lock(path) if path.exists() else {}
    current = seal_contracts(workspace.links())
    for id in contracts:
        if id not in current and id not in locked:
            hint = suggest(id, current)
            raise UsageError(f"there is no contract `{id}`" + (f"; {hint}" if hint else ""))
    drift = compare(locked, current)
    accepted = {id: change for id, change in drift.items() if id in contracts or not contracts}
    kept = {id: seal for id, seal in locked.items() if id not in accepted}
    write_file(path, format_lock(kept | {id: current[id] for id in accepted if id in current}))
    return accepted
