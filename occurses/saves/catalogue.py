"""The search for saves in the state folder, and a summary of each one's header.

Every file is reported, even if it is a copy of another. `copies.py` chooses among copies.
"""

import os
import re
from bisect import insort
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from ..record import Notes, Record
from ..round import Kind, now
from ..rules import Refusal
from .disk import file_errors
from .files import read
from .location import FINISHED, state_folder
from .names import ENDING, NOTES, id_in_name
from .reader import decoded, read_facts, read_game, short_hash

RECENT = 30  # What the program offers unasked comes from so many saves at most, to be quick.
CLOCK_LAG = 0.05  # A file's time comes from a coarser clock, and may be so many seconds behind.
MOVE = re.compile(r"\d \d [XO]")


class SavedGame(NamedTuple):
    """What the header of an automatic save says. Without the game, thousands are cheap."""

    seconds: float  # when it was played, since the epoch
    written: float  # its file's time
    path: str
    id: str  # It is the same for every state of one game, or of one file's notes.
    checksum: int  # of its bytes
    kind: Kind  # GAME if any round may count; only reading the save makes that sure
    notes: Notes | None
    own_seat: int | None  # on two machines, this one's side in round one
    aided: frozenset[int]  # in the present round
    is_spare: bool = False  # whether its results do not count, since another copy's do

    def read(self) -> Record | str:
        """Return the game, or else the reason why it cannot be read."""
        try:
            with file_errors("cannot be read"):
                record = read_game(read(present_path(self.path)))
        except Refusal as refusal:
            return str(refusal)
        except Exception as error:  # A fault that one file brings out must not hide the others.
            return f"cannot be read: internal error: {error!r}"
        self.fill_gaps(record)
        return record

    def fill_gaps(self, record: Record) -> None:
        """Set a record's id, notes and missing dates, which headers before release 1.4 lack."""
        record.notes = self.notes
        if self.notes:
            return
        record.id, date = self.id, now()
        with suppress(OSError, OverflowError, ValueError):  # A disk may hold any date.
            date = datetime.fromtimestamp(self.seconds).astimezone()
        for each in record.rounds:
            each.date = each.date or date

    def may_beat(self, level: str, length: int) -> bool:
        """Tell whether the text names this level, and has so many moves or a resignation.

        This is many times quicker than reading the game.
        """
        with suppress(OSError, Refusal):
            text = decoded(read(self.path))
            return level in text and ("resigns" in text or len(MOVE.findall(text)) >= length)
        return False


def describe(path: str) -> SavedGame:
    """Read the header of an automatic save. What it lacks comes from the file's name and time."""
    name, written, data = os.path.basename(path), 0.0, b""
    with suppress(OSError, Refusal):
        written = os.lstat(path).st_mtime
        data = read(path)
    try:
        facts = read_facts(data)
    except Refusal:  # Reading the game will give the cause.
        facts = read_facts(b"")
    present, notes, save_id = facts.present, facts.notes, facts.id or unstated_id(name, data)
    if present.kind is None and (name.startswith(NOTES) or save_id.startswith(NOTES)):
        notes = notes or Notes("", "")
    kind = Kind.PRACTICE if present.kind is facts.first.kind is Kind.PRACTICE else Kind.GAME
    if notes:
        fingerprint = notes.fingerprint or unstated_id(name, data).removeprefix(NOTES)
        notes, save_id, kind = Notes(notes.file, fingerprint), NOTES + fingerprint, Kind.NOTES
    return SavedGame(
        seconds=present.date.timestamp() if present.date else written,
        written=written,
        path=path,
        id=save_id if notes else save_id.removeprefix(NOTES),
        checksum=hash(data or path),
        kind=kind,
        notes=notes,
        own_seat=facts.own_seat,
        aided=present.aided,
    )


def unstated_id(name: str, data: bytes) -> str:
    """Return the id of a save whose header has none: the one in its name, or else a hash.

    The hash covers the name too, since two games of an old release may have the very same text.
    """
    return id_in_name(name) or short_hash(os.fsencode(name) + data)


def save_files(finished_too: bool = True, name_part: str = "") -> Iterator[os.DirEntry[str]]:
    """Yield the saves in the state folder and below it that have this text in their names.

    Hidden folders are left out, since sync tools keep their trash there.
    """
    folders = [state_folder()]
    while folders:
        with suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                name = entry.name
                if name.endswith(ENDING):
                    if name_part in name:
                        yield entry
                elif name == FINISHED:
                    folders += [entry.path] if finished_too else []
                elif entry.is_dir(follow_symlinks=False) and not name.startswith("."):
                    folders.append(entry.path)


def is_among_saves(real_path: str) -> bool:
    """Tell whether `save_files` would find a file at this path in the state folder."""
    from pathlib import Path

    path, folder = Path(real_path), Path(state_folder())
    if folder not in path.parents or not path.name.endswith(ENDING):
        return False
    return not any(part.startswith(".") for part in path.parent.relative_to(folder).parts)


def newest_first(finished_too: bool = True, name_part: str = "") -> Iterator[SavedGame]:
    """Yield the saves that have this text in their names, the last played first.

    No game was played after its file was written. So the files are opened in the order of their
    times, and a save is yielded once it is newer than every file that is left.
    """
    opened: list[SavedGame] = []
    are_times_sound = True
    files = sorted(_times_and_paths(finished_too, name_part), key=itemgetter(0), reverse=True)
    for written, path in files:
        while are_times_sound and opened and opened[-1].seconds > written + CLOCK_LAG:
            yield opened.pop()
        saved = describe(path)
        are_times_sound &= saved.seconds <= written + CLOCK_LAG
        insort(opened, saved)
    yield from reversed(opened)


def newest_games() -> Iterator[SavedGame]:
    """Yield the saves that may hold a game, newest first, with any older copies of them."""
    return (saved for saved in newest_first() if saved.kind is Kind.GAME)


def saves_named_after(save_id: str) -> Iterator[SavedGame]:
    """Yield the saves that have this id and show it in their file names, newest first."""
    return (saved for saved in newest_first(name_part=save_id) if saved.id == save_id)


def _times_and_paths(finished_too: bool, name_part: str) -> Iterator[tuple[float, str]]:
    for entry in save_files(finished_too, name_part):
        try:
            yield entry.stat(follow_symlinks=False).st_mtime, entry.path
        except OSError:  # Another terminal has just replaced it.
            continue


def present_path(path: str) -> str:
    """Return the path at which a save is now, since each change gives its file a new name."""
    save_id = id_in_name(os.path.basename(path))
    if save_id is None or os.path.lexists(path) or not is_among_saves(os.path.realpath(path)):
        return path
    return next((saved.path for saved in saves_named_after(save_id)), path)


def read_recent(saves: Iterable[SavedGame]) -> Iterator[Record]:
    """Read the first few of these saves, as they are asked for, and skip any that is damaged."""
    for saved in islice(saves, RECENT):
        if isinstance(record := saved.read(), Record):
            yield record
