"""The saves that the program makes by itself: one file for each game, named after its id.

An open game holds a lock on its file. A second copy of the program that opens the same game goes on
as practice in a new file, so neither can touch the other's moves and the game counts once.

A file of the player's own is never written from here. Its notes and side lines go to a save of
their own, whose name follows from the file's bytes.
"""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from ..record import Record, new_id
from ..round import Kind, now
from ..rules import Refusal
from .catalogue import describe
from .disk import file_errors, lock_file, make_private_folder, write_atomically
from .files import Loaded, load
from .limits import MAX_BYTES
from .location import FINISHED, NOTES, state_folder
from .reader import fingerprint
from .settings import ID
from .versions import absorb, continues, includes
from .writer import Notes, dump, moves_and_comments

GONE_ON = "This game has another save that is open or has gone on, so this copy is practice."


@dataclass(eq=False)
class Slot:
    """One automatic save: its name, its path and what was last written."""

    name: str
    id: str = ""  # of its game; notes have none
    notes: Notes | None = None
    path: str | None = None  # None until the file exists
    file_bytes: bytes = b""  # the file's bytes when it was last read or written
    contents: object = None  # `contents_of` the record then; nothing is written until that changes

    def is_for(self, record: Record) -> bool:
        """Tell whether a record still belongs here. It leaves its notes once somebody plays on."""
        return record.is_as_opened if self.notes else record.id == self.id

    def contents_of(self, record: Record) -> object:
        """Return what this save keeps of a record. A change of seats alone makes no notes."""
        return moves_and_comments(record) if self.notes else dump(record)

    def note_contents(self, record: Record) -> None:
        with suppress(Refusal):  # A game that is too large still opens. A save then says so.
            self.contents = self.contents_of(record)


class AutoSave:
    """The automatic saves of this run's games. It holds the lock on the latest one."""

    def __init__(self) -> None:
        self._folder = state_folder()
        self._folders = [self._folder, self._folder / FINISHED]
        self._slots: dict[Record, Slot] = {}
        self._included: dict[Record, bytes] = {}  # a game's save, if its opened file had all that
        self._written_notes: list[Slot] = []
        self._open_slot: Slot | None = None  # the one that was saved last
        self._lock: BinaryIO | None = None

    def path_of(self, record: Record) -> str | None:
        return self._slots[record].path if record in self._slots else None

    def keeps_only_notes(self, record: Record) -> bool:
        slot = self._slots.get(record)
        return bool(slot and slot.notes and slot.is_for(record))

    @property
    def written_notes(self) -> list[str]:
        """The paths of the notes that this run has written, to show on quitting."""
        return list(dict.fromkeys(slot.path for slot in self._written_notes if slot.path))

    def owns(self, path: str) -> bool:
        """Tell whether this path lies among the automatic saves."""
        return Path(path).parent in self._folders

    def _find(self, name: str) -> str | None:
        """Return the path of the save with this name, finished or not, if there is one."""
        paths = (str(folder / name) for folder in self._folders)
        return next(filter(os.path.lexists, paths), None)

    def _save_of(self, record: Record) -> Loaded | None:
        """Read the automatic save of a game that came from a file, if there is a sound one."""
        with suppress(Refusal):
            if path := self._find(f"{record.id}.txt"):
                return load(path)
        return None

    # Opening

    def open_save(self, loaded: Loaded) -> None:
        """Tie a record to the automatic save that it was read from, so that it is saved there."""
        record, path, data = loaded
        with file_errors(f"cannot load {path}"):
            saved = describe(path, os.path.getmtime(path))
        date = now()
        with suppress(OSError, OverflowError, ValueError):  # A disk may hold any date.
            date = datetime.fromtimestamp(saved.seconds).astimezone()
        for each in record.rounds:
            each.date = each.date or date
        if re.fullmatch(ID, Path(path).stem):
            record.id = Path(path).stem
        slot = self._slots[record] = Slot(Path(path).name, record.id, path=path, file_bytes=data)
        if saved.kind is Kind.NOTES:
            slot.notes, record.notes_on = Notes(saved.notes_on, date), saved.notes_on
            record.close()
        slot.note_contents(record)

    def open_file(self, record: Record, path: str, data: bytes) -> None:
        """Add any stored notes to a record from the player's file, and choose where new ones go."""
        if stored := self._save_of(record):
            if stored.record.rounds_finished > record.rounds_finished:
                record.close()
            elif includes(record, stored.record):
                self._included[record] = stored.data
        slot = self._slots[record] = Slot(_notes_name(record, data), notes=Notes(path, now()))
        if notes_path := self._find(slot.name):
            try:
                notes = load(notes_path)
            except Refusal as refusal:
                record.notices.append(f"Warning: {refusal}.")
            else:
                record.take_notes(notes.record)
                record.notices.append("Your earlier notes and side lines are here too.")
                slot.path, slot.file_bytes = notes.path, notes.data
        slot.note_contents(record)

    def follow_file(self, record: Record, data: bytes) -> None:
        """Rename a record's notes at the next save, now that their file holds these bytes."""
        slot = self._slots[record]
        slot.name, slot.contents = _notes_name(record, data), None
        if slot.path is None:
            slot.note_contents(record)

    # Saving

    def save(self, record: Record) -> str | None:
        """Write the game to its file if it has changed, and lock that file. Return any news."""
        slot = self._slots.get(record)
        if slot is None or not slot.is_for(record):
            slot = self._slots[record] = self._slot_for(record)
        with file_errors(f"cannot save in {self._folder}"):
            if slot is not self._open_slot:
                self._open_slot = slot
                self._lock_save(slot)
            if slot.contents_of(record) == slot.contents:
                return None
            news = self._claim(slot, record)
            self._write(slot, record)
        return news

    def _slot_for(self, record: Record) -> Slot:
        """Start a game's save. A game from a file goes on in the save that it has already."""
        slot = Slot(f"{record.id}.txt", record.id)
        stored = self._save_of(record)
        if stored and not stored.record.finished and continues(record, stored.record):
            if stored.data != self._included.get(record):
                absorb(record, stored.record)
            slot.path, slot.file_bytes = stored.path, stored.data
        return slot

    def release(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    def _lock_save(self, slot: Slot) -> bool:
        """Lock a game's automatic save, and tell whether this program may now replace that file.

        It may not if another terminal holds the lock, or if the file has changed since this program
        last read or wrote it.
        """
        self.release()
        self._lock = lock_file(slot.path) if slot.path else None
        with suppress(OSError):  # On SMB, a lock may bar any descriptor but its own.
            if self._lock and self._lock.read(MAX_BYTES + 1) == slot.file_bytes:
                return True
        self.release()
        return False

    def _claim(self, slot: Slot, record: Record) -> str | None:
        """Give a slot a new name if somebody else has its file, and return any news of that."""
        if not self._lock_save(slot):
            slot.path = None
        if self._find(slot.name) in (None, slot.path):
            return None
        if slot.notes:
            slot.name = f"{NOTES}{new_id()}.txt"
            return None
        record.branch_off()
        slot.name, slot.id = f"{record.id}.txt", record.id
        return GONE_ON

    def _write(self, slot: Slot, record: Record) -> None:
        """Write an automatic save, in the `finished` folder if the game is over.

        A new game gets no file until it has a move or a starting position.
        """
        self.release()  # Windows can neither replace nor remove an open file.
        data, path = dump(record, slot.notes), None
        if record.started or record.is_as_opened:
            folder = self._folder / FINISHED if record.finished else self._folder
            path = str(folder / slot.name)
            make_private_folder(folder)
            write_atomically(path, data)
            self._lock = lock_file(path)
        if slot.path and slot.path != path:
            with suppress(OSError):
                os.remove(slot.path)
        slot.path, slot.file_bytes = path, data
        slot.contents = moves_and_comments(record) if slot.notes else data
        if slot.notes and slot not in self._written_notes:
            self._written_notes.append(slot)


def _notes_name(record: Record, data: bytes) -> str:
    return f"{NOTES}{fingerprint(record, data)}.txt"
