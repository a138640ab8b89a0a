"""Works out what the working tree's changes since a git revision touch."""

from specparse.driver.artifacts import built_outputs
from specparse.driver.evidence import load_results
from specparse.driver.test_programs import support_globals
from specparse.driver.workspace import Workspace
from specparse.report.impact.assessment import Impact, assess
from specparse.report.impact.changes import Changes, find_changes
from specparse.report.impact.history import Revision
from specparse.report.impact.reach import Reach
from specparse.report.impact.selection import Selection, Selector


def impact(workspace: Workspace, since: str) -> Impact:
    changes, reach, selection = _examine(workspace, since)
    artifacts = built_outputs(workspace).artifacts if changes.model else ()
    return assess(since, changes, selection, workspace.links(), reach, artifacts)


def select_tests(workspace: Workspace, since: str) -> Selection:
    """The tests whose result may differ from what it was at the revision."""
    return _examine(workspace, since)[2]


def _examine(workspace: Workspace, since: str) -> tuple[Changes, Reach, Selection]:
    def runs_at_start(name: str) -> bool:
        from specparse.ir.nodes import Const, Default

        return not isinstance(workspace.specification().variable(name).initial, Const | Default)

    revision = Revision(workspace.project.root, since)
    workspace.require_sound()
    links = workspace.links()
    changes = find_changes(workspace.project, revision)
    reach = Reach(links, workspace.cache)
    results = load_results(workspace)
    selector = Selector(changes, links, results, reach, runs_at_start, support_globals(workspace))
    return changes, reach, selector.select()
