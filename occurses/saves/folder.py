"""The folder of automatic saves: finding and reading them."""

import os
from collections.abc import Container
from contextlib import suppress
from functools import cached_property

from ..record import Record
from ..rules import NO_CHOICE, Choice, Refusal
from . import read_game
from .autosave import FINISHED, state_folder
from .disk import file_errors, sweep
from .files import Files, read


class SavedGame:
    """One file, which is read only when somebody looks at it."""

    def __init__(self, path: str, time: float) -> None:
        self.path, self.time = path, time

    @cached_property
    def contents(self) -> Record | str:
        """The game, or why it cannot be read."""
        try:
            with file_errors("cannot be read"):
                return read_game(read(self.path))
        except Refusal as refusal:
            return str(refusal)
        except Exception as error:  # a fault that one file brings out must not hide the others
            return f"cannot be read: internal error: {error!r}"


def saved_games(finished_too: bool = True) -> list[SavedGame]:
    """Newest first."""
    dated, home = [], state_folder()
    for folder in [home, os.path.join(home, FINISHED)] if finished_too else [home]:
        sweep(folder)
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                with suppress(OSError):  # another game may move it meanwhile
                    if entry.name.endswith(".txt"):
                        dated.append((entry.stat(follow_symlinks=False).st_mtime_ns, entry.path))
    return [SavedGame(path, time / 1e9) for time, path in sorted(dated, reverse=True)]


def resume(
    files: Files, besides: Container[str] = (), choice: Choice = NO_CHOICE
) -> tuple[Record, list[str]]:
    """The newest unfinished game that fits the choice, and what is wrong with any newer files."""
    damaged, misfits = [], []
    for saved in saved_games(finished_too=False):
        if isinstance(saved.contents, str):
            damaged.append(f"{saved.path} {saved.contents}")
        elif saved.path not in besides and not saved.contents.finished:
            try:
                return files.load(saved.path, choice), damaged
            except Refusal as refusal:
                misfits.append(str(refusal))
    raise Refusal([*damaged, *misfits, "there is no unfinished game to resume"][0])
