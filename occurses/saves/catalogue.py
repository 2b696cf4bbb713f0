"""The automatic saves, newest first. Only as many are looked at as the caller asks for."""

import os
import re
from bisect import insort
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from ..record import Record
from ..round import Kind
from ..rules import Refusal
from .disk import file_errors
from .files import read
from .location import FINISHED, NOTES, state_folder
from .reader import read_game
from .settings import DATE, KIND, SEAT_COMMENTS, SEATS, path_in

RECENT = 30  # What the program offers unasked comes from so many saves at most, to be quick.
HEAD = 65_536  # The header is sought in so many bytes.
CLOCK_LAG = 0.05  # A file's time comes from a coarser clock, and may be so many seconds behind.
DATE_LINE = re.compile(rf"^# date: ({DATE})", re.MULTILINE)
MOVE = re.compile(r"\d \d [XO]")
KIND_LINE = re.compile(rf"^# kind: ({KIND})(?: (#.*))?\r?$", re.MULTILINE)


class SavedGame(NamedTuple):
    """What the header of an automatic save says. Without the game, thousands are cheap."""

    seconds: float  # when it was played, since the epoch
    path: str
    kind: Kind  # GAME if any round may count; only reading the save makes that sure
    notes_on: str  # for notes, the path of their file, if that is known
    own_seat: int | None  # on two machines, this one's side in round one

    def read(self) -> Record | str:
        """Return the game, or else the reason why it cannot be read."""
        try:
            with file_errors("cannot be read"):
                return read_game(read(self.path))
        except Refusal as refusal:
            return str(refusal)
        except Exception as error:  # A fault that one file brings out must not hide the others.
            return f"cannot be read: internal error: {error!r}"

    def may_beat(self, level: str, length: int) -> bool:
        """Tell whether the text names this level, and has so many moves or a resignation.

        This is many times quicker than reading the game.
        """
        with suppress(OSError, Refusal):
            text = read(self.path).decode(errors="replace")
            return level in text and ("resigns" in text or len(MOVE.findall(text)) >= length)
        return False


def describe(path: str, written: float) -> SavedGame:
    """Read the header of the save that was last written at this time.

    Releases before 1.4 stored no date and no kind. Their saves have only their files' times, and
    their notes are known by their names.
    """
    text = ""
    with suppress(OSError):
        if os.path.isfile(path):  # Opening a pipe would wait for ever.
            with open(path, "rb", buffering=0) as file:
                text = file.read(HEAD).decode(errors="replace")
    seconds, notes_on = written, ""
    kind = Kind.NOTES if os.path.basename(path).startswith(NOTES) else Kind.GAME
    if found := DATE_LINE.search(text):
        with suppress(ValueError):
            seconds = datetime.fromisoformat(found[1]).timestamp()
    if found := KIND_LINE.search(text):
        kind, notes_on = Kind(found[1]), path_in(found[2] or "")
    if kind is Kind.PRACTICE and "\n# round one kind: game" in text:
        kind = Kind.GAME
    return SavedGame(seconds, path, kind, notes_on, _seat_in(text))


def _seat_in(text: str) -> int | None:
    for seat, word in enumerate(SEATS):
        if f"# seat: {word}" in text or SEAT_COMMENTS[seat] in text:
            return seat
    return None


def saved_games(finished_too: bool = True, prefix: str = "") -> Iterator[SavedGame]:
    """Yield the automatic saves whose names have this prefix, the last played first.

    No game was played after its file was written. So the files are opened in the order of their
    times, and a save is yielded once it is newer than every file that is left.
    """
    opened: list[SavedGame] = []
    are_times_sound = True
    for written, path in sorted(_files(finished_too, prefix), reverse=True):
        while are_times_sound and opened and opened[-1].seconds > written + CLOCK_LAG:
            yield opened.pop()
        saved = describe(path, written)
        are_times_sound &= saved.seconds <= written + CLOCK_LAG
        insort(opened, saved, key=lambda each: each[:2])
    yield from reversed(opened)


def _files(finished_too: bool, prefix: str) -> Iterator[tuple[float, str]]:
    """Yield the time and the path of each save."""
    home = state_folder()
    for folder in [home, home / FINISHED] if finished_too else [home]:
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.name.startswith(prefix) and entry.name.endswith(".txt"):
                    with suppress(OSError):  # Another terminal may just have moved it.
                        yield entry.stat(follow_symlinks=False).st_mtime, entry.path


def games() -> Iterator[SavedGame]:
    """Yield the saves that may hold a game, newest first."""
    return (saved for saved in saved_games() if saved.kind is Kind.GAME)


def played_saves(finished_too: bool = True) -> Iterator[SavedGame]:
    """Yield the games and the practice, but no notes, newest first."""
    return (saved for saved in saved_games(finished_too) if saved.kind is not Kind.NOTES)


def resumable() -> Iterator[SavedGame]:
    """Yield the unfinished games and practice, newest first."""
    return played_saves(finished_too=False)


def recent_games() -> Iterator[Record]:
    """Read the newest saves that may hold a game, newest first."""
    return _readable(games())


def unfinished_game() -> Record | None:
    """Return the recent game that `resume` would open, without opening it."""
    return next((record for record in _readable(resumable()) if not record.finished), None)


def _readable(saves: Iterable[SavedGame]) -> Iterator[Record]:
    """Read the first few of these saves, as they are asked for, and skip any that is damaged."""
    for saved in islice(saves, RECENT):
        if isinstance(record := saved.read(), Record):
            yield record
