"""The folder for automatic saves and puzzle progress."""

import os
import sys

FINISHED = "finished"  # Finished games have this subfolder, so that resuming need not read them.
PUZZLE_LOG, OLD_PROGRESS = "puzzles.jsonl", "puzzles.json"


def state_folder() -> str:
    """Return the folder for automatic saves and puzzle progress. It may not exist yet.

    On Windows it lies outside AppData, where the Microsoft Store's Python would redirect it to a
    private folder of that one Python version.
    """
    base = os.environ.get("XDG_STATE_HOME", "")
    if os.path.isabs(base):
        return os.path.realpath(os.path.join(base, "occurses"))
    base = "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/state"
    folder = os.path.realpath(os.path.join(os.path.expanduser(base), "occurses"))
    if sys.platform == "win32":
        from .app_data import move_out_of_app_data

        app_data = os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/AppData/Local")
        move_out_of_app_data(app_data, folder)
    return folder


def has_progress() -> bool:
    folder = state_folder()
    return any(os.path.lexists(os.path.join(folder, name)) for name in (PUZZLE_LOG, OLD_PROGRESS))
