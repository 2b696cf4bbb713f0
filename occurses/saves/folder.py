"""The folder of automatic saves: finding and reading them."""

import os
from contextlib import suppress
from functools import cached_property

from ..record import Record
from ..rules import Refusal
from .disk import file_errors, sweep
from .files import read
from .location import FINISHED, state_folder
from .reader import read_game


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
