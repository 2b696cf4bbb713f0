"""This module finds the automatic saves, newest first. It reads one only when asked to."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..record import Record
from ..rules import Refusal
from .autosave import STUDY
from .disk import file_errors
from .files import read
from .location import FINISHED, state_folder
from .reader import read_game

RECENT = 30  # What the program offers unasked comes from so many saves at most, to be quick.


class SavedGame(NamedTuple):
    """A SavedGame names one automatic save. It does not hold the game, so thousands are cheap."""

    nanoseconds: int  # the time of its last change, since the epoch
    path: str

    def read(self) -> Record | str:
        """Give the game, or else the reason why it cannot be read."""
        try:
            with file_errors("cannot be read"):
                return read_game(read(self.path))
        except Refusal as refusal:
            return str(refusal)
        except Exception as error:  # A fault that one file brings out must not hide the others.
            return f"cannot be read: internal error: {error!r}"


def saved_games(finished_too: bool = True) -> list[SavedGame]:
    """List the automatic saves, newest first, without reading them."""
    home = state_folder()
    saves: list[SavedGame] = []
    for folder in [home, home / FINISHED] if finished_too else [home]:
        with suppress(OSError):
            saves += _saves_in(folder)
    return sorted(saves, reverse=True)


def played_saves() -> Iterator[SavedGame]:
    """Give the saves of the games that were played here, newest first.

    This leaves out the studies, which only hold notes on a file that the player opened.
    """
    return (each for each in saved_games() if not os.path.basename(each.path).startswith(STUDY))


def _saves_in(folder: Path) -> Iterator[SavedGame]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if not entry.name.endswith(".txt"):
                continue
            try:
                yield SavedGame(entry.stat(follow_symlinks=False).st_mtime_ns, entry.path)
            except OSError:  # Another terminal has just moved it.
                continue


def recent_games() -> Iterator[Record]:
    """Read the games that were played here last, newest first."""
    return _readable(played_saves())


def unfinished_game() -> Record | None:
    """Give the recent game that `resume` would open, without opening it."""
    records = _readable(saved_games(finished_too=False))
    return next((record for record in records if not record.finished), None)


def _readable(saves: Iterable[SavedGame]) -> Iterator[Record]:
    """Read the first few of these saves, as they are asked for, and skip any that is damaged."""
    for saved in islice(saves, RECENT):
        if isinstance(record := saved.read(), Record):
            yield record
