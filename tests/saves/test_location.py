"""On Windows, what earlier releases stored under AppData moves to a folder that all Pythons see."""

import os
import sys
from pathlib import Path

import pytest

from occurses.saves.disk import make_private_folder
from occurses.saves.location import state_folder

PRIVATE = "Packages/PythonSoftwareFoundation.Python.{}_qbz5n2kfra8p0/LocalCache/Local/occurses"


@pytest.fixture
def app_data(tmp_path, monkeypatch):
    monkeypatch.delenv("XDG_STATE_HOME")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "AppData/Local"))
    return tmp_path / "AppData/Local"


def on_windows():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        return state_folder()


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in found}


def test_the_saves_of_every_python_move_in_and_none_is_overwritten(app_data, tmp_path):
    stored = {
        "occurses/a.txt": "1 1 X",
        "occurses/puzzles.json": "plain",
        f"{PRIVATE.format('3.11')}/finished/b.txt": "2 2 O",
        f"{PRIVATE.format('3.11')}/puzzles.json": "3.11",
        f"{PRIVATE.format('3.12')}/a.txt": "1 1 X",
    }
    for name, text in stored.items():
        (app_data / name).parent.mkdir(parents=True, exist_ok=True)
        (app_data / name).write_text(text)
        os.utime(app_data / name, (9, 9))
    folder = tmp_path / ".local/state/occurses"
    assert on_windows() == str(folder.resolve())
    assert files_in(app_data) == {}
    assert (folder / "finished/b.txt").stat().st_mtime == 9
    assert files_in(folder) == {
        "a.txt": "1 1 X",
        "finished/b.txt": "2 2 O",
        "puzzles.json": "3.11",
        "puzzles-2.json": "plain",
    }


def test_with_nothing_to_move_no_folder_is_made(app_data, tmp_path):
    assert "AppData" not in on_windows()
    assert not list(tmp_path.iterdir())


def test_on_windows_new_folders_inherit_their_access(tmp_path):
    modes = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(Path, "mkdir", lambda _, mode, exist_ok: modes.append(mode))
        make_private_folder(tmp_path / ".local" / "state")
    assert modes == [0o777, 0o777]
