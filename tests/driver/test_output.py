import json
import os
from pathlib import Path

import pytest

from specparse.driver.output import LISTING, stale_files, write_file, write_folder
from specparse.source.diagnostics import SpecError, UsageError


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != LISTING)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_only_listed_stale_files_are_removed(tmp_path):
    write_folder(tmp_path, {"old/a.txt": "a", "b.txt": "b"})
    (tmp_path / "mine.txt").write_text("mine")
    assert write_folder(tmp_path, {"b.txt": "b"}) == [LISTING, "old/a.txt"]
    assert tree(tmp_path) == {"b.txt": "b", "mine.txt": "mine"}
    assert not (tmp_path / "old").exists()


def test_unchanged_files_keep_their_times(tmp_path):
    write_folder(tmp_path, {"a": "1", "b": "1"})
    os.utime(tmp_path / "a", (5, 5))
    write_folder(tmp_path, {"a": "1", "b": "2"})
    assert (tmp_path / "a").stat().st_mtime == 5


@pytest.mark.parametrize("name", ["new.txt", LISTING])
def test_a_foreign_file_stops_everything(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(SpecError, match="did not write"):
        write_folder(tmp_path, {"a.txt": "a", "new.txt": "ours"})
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert (tmp_path / name).read_text() == "mine"


def test_a_listing_cannot_remove_files_outside(tmp_path):
    out, outside = tmp_path / "out", tmp_path / "outside.txt"
    outside.write_text("mine")
    out.mkdir()
    (out / "link").symlink_to(tmp_path)
    listed = ["../outside.txt", str(outside), "link/outside.txt"]
    (out / LISTING).write_text(json.dumps({"files": listed}))
    write_folder(out, {"a": "a"})
    assert outside.read_text() == "mine"


def test_a_name_cannot_leave_the_folder(tmp_path):
    with pytest.raises(UsageError, match="outside"):
        write_folder(tmp_path / "out", {"../escape": "x"})
    assert not (tmp_path / "escape").exists()


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failure_while_writing_leaves_the_old_output(tmp_path, monkeypatch, failure):
    before = {"a": "1", "b": "1", "gone": "1"}
    write_folder(tmp_path, before)
    write_bytes = Path.write_bytes

    def fail_on_the_second(path, data):
        if data == b"second":
            raise failure
        return write_bytes(path, data)

    monkeypatch.setattr(Path, "write_bytes", fail_on_the_second)
    with pytest.raises((UsageError, KeyboardInterrupt)):
        write_folder(tmp_path, {"a": "first", "b": "second"})
    assert tree(tmp_path) == before


def test_bytecode_of_a_replaced_module_is_removed(tmp_path):
    write_folder(tmp_path, {"m.py": "x = 1"})
    bytecode = tmp_path / "__pycache__" / "m.cpython-311.pyc"
    bytecode.parent.mkdir()
    bytecode.touch()
    write_folder(tmp_path, {"m.py": "x = 2"})
    assert not bytecode.exists()


def test_stale_files_writes_nothing(tmp_path):
    write_folder(tmp_path, {"a": "1", "b": "1"})
    assert stale_files(tmp_path, {"a": "2", "c": "1", LISTING: ""}, LISTING) == [
        "a",
        "c",
        LISTING,
        "b",
    ]
    assert tree(tmp_path) == {"a": "1", "b": "1"}


def test_write_file_keeps_a_symbolic_link(tmp_path):
    (tmp_path / "link").symlink_to("target")
    write_file(tmp_path / "link", "text")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "target").read_text() == "text"
