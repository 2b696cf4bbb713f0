"""The folder for automatic saves and puzzle progress."""

import filecmp
import os
import shutil
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from .disk import make_private_folder

FINISHED = "finished"  # Finished games have this subfolder, so that resuming need not read them.
PUZZLE_LOG, OLD_PROGRESS = "puzzles.jsonl", "puzzles.json"
STORE_COPIES = "Packages/PythonSoftwareFoundation.Python*/LocalCache/Local/occurses"


def state_folder() -> Path:
    """Return the folder for automatic saves and puzzle progress. It may not exist yet.

    On Windows it lies outside AppData, where the Microsoft Store's Python would redirect it to a
    private folder of that one Python version.
    """
    base = os.environ.get("XDG_STATE_HOME", "")
    if os.path.isabs(base):
        return Path(os.path.realpath(Path(base, "occurses")))
    base = "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/state"
    folder = Path(os.path.realpath(Path(os.path.expanduser(base), "occurses")))
    if sys.platform == "win32":
        app_data = os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/AppData/Local")
        move_out_of_app_data(Path(app_data), folder)
    return folder


def has_progress() -> bool:
    return any(os.path.lexists(state_folder() / name) for name in (PUZZLE_LOG, OLD_PROGRESS))


def old_progress_files() -> list[Path]:
    """List the files in which releases up to 1.3 stored the progress, the main one last.

    On Windows, the progress that was made under other Pythons comes in numbered files.
    """
    folder = state_folder()
    paths = [*sorted(folder.glob("puzzles-*.json")), folder / OLD_PROGRESS]
    return list(filter(os.path.lexists, paths))


@cache
def move_out_of_app_data(app_data: Path, folder: Path) -> None:
    """Move the files that releases up to 1.2 stored in AppData into `folder`.

    Each Python from the Microsoft Store has a copy of its own there. The cache makes this happen
    only once in a run.
    """
    for old_folder in [*sorted(app_data.glob(STORE_COPIES)), app_data / "occurses"]:
        for file in list(old_folder.rglob("*")):
            with suppress(OSError):  # The next run tries again.
                if file.is_file():
                    _move(file, folder / file.relative_to(old_folder))


def _move(file: Path, wanted: Path) -> None:
    """Move a file, and add a number to its name if another file has that name."""
    make_private_folder(wanted.parent)
    target, number = wanted, 1
    while target.exists() and not filecmp.cmp(file, target, shallow=False):
        number += 1
        target = wanted.with_stem(f"{wanted.stem}-{number}")
    shutil.move(file, target)
