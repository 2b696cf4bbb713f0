"""This module keeps the saves that the program makes by itself, one file for each game.

An open game holds a lock on its file. A second copy of the program that opens the same game goes on
in a new file, so neither can touch the other's moves.

A file of the player's own is never written from here. Its notes and side lines go to a study: a
save whose name follows from the file's bytes. Playing on from it starts a game with a new save.
"""

import hashlib
import os
import time
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from ..record import Record
from ..rules import Refusal
from .disk import file_errors, lock_file, make_private_folder, write_atomically
from .files import Loaded
from .limits import MAX_BYTES
from .location import FINISHED, state_folder
from .writer import dump

STUDY = "study-"  # The name of every study starts so.


def study_name(record: Record, data: bytes) -> str:
    """Give the file name of the automatic save that keeps the notes on a player's file.

    The name is a hash of the file's bytes and the rules, since bare moves can fit several games.
    """
    digest = hashlib.sha256(repr(tuple(record.game.rules.spec)).encode() + data)
    return f"{STUDY}{digest.hexdigest()[:16]}.txt"


def _new_name() -> str:
    return f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(4).hex()}.txt"


@dataclass(eq=False)
class Slot:
    """A Slot tracks one game's automatic save: its name, its path and what was last written."""

    name: str
    path: str | None = None  # None until the file exists
    file_bytes: bytes = b""  # the file's bytes when it was last read or written
    text: bytes = b""  # the game's text then; nothing is written until that changes
    study: Record | None = None  # for a study: the same moves, with the file's own players
    study_name: str = ""  # the same as `name`, unless another terminal had that file first


class AutoSave:
    """AutoSave gives each game of this run its file, and holds the lock on the latest one."""

    def __init__(self) -> None:
        self._folder = state_folder()
        self._folders = [self._folder, self._folder / FINISHED]
        self._slots: dict[Record, Slot] = {}
        self._written_studies: list[Slot] = []
        self._open_slot: Slot | None = None  # the one that was saved last
        self._lock: BinaryIO | None = None

    def path_of(self, record: Record) -> str | None:
        return self._slots[record].path if record in self._slots else None

    def is_study(self, record: Record) -> bool:
        """Tell whether the record is saved as a study, which it is until somebody plays on."""
        has_study = record in self._slots and self._slots[record].study is not None
        return has_study and record.game.is_as_opened

    @property
    def written_studies(self) -> list[str]:
        """List the paths of the studies that this run has written, to show on quitting."""
        paths = (slot.path for slot in self._written_studies if slot.path)
        return list(dict.fromkeys(paths))

    def owns(self, path: str) -> bool:
        """Tell whether this path lies among the automatic saves."""
        return Path(path).parent in self._folders

    def find(self, name: str) -> str | None:
        """Give the path of the save with this name, finished or not, if there is one."""
        paths = (str(folder / name) for folder in self._folders)
        return next(filter(os.path.lexists, paths), None)

    def continue_in(self, record: Record, loaded: Loaded) -> None:
        """Make the loaded file the automatic save of `record`, so that later saves update it."""
        for other, slot in self._slots.items():
            if (slot.path, slot.file_bytes) == (loaded.path, loaded.data):
                record.identity = other.identity
        slot = self._slots[record] = Slot(Path(loaded.path).name, loaded.path, loaded.data)
        if record is loaded.record:
            slot.text = _text_of(record)
        if slot.name.startswith(STUDY):
            slot.study, slot.study_name = copy(record), slot.name

    def begin_study(self, record: Record, name: str) -> None:
        """Save the record as the study of this name, once it gains a note or a side line."""
        self._slots[record] = Slot(name, text=_text_of(record), study=copy(record), study_name=name)

    def rename_study(self, record: Record, name: str) -> None:
        """Give the record's study a new name, which takes effect at the next save."""
        slot = self._slots[record]
        if name != slot.study_name:
            slot.name = slot.study_name = name
            slot.study = copy(record)
            slot.text = b"" if slot.path else _text_of(record)

    def save(self, record: Record) -> None:
        """Write the game to its file if it has changed, and lock that file."""
        slot = self._slots.get(record)
        if slot is None or (slot.study and not record.game.is_as_opened):
            slot = self._slots[record] = Slot(_new_name())
        with file_errors(f"cannot save in {self._folder}"):
            if slot is not self._open_slot:
                self._open_slot = slot
                self._lock_save(slot)
            saved = (slot.study or record).as_saved()
            if (text := dump(saved)) != slot.text:
                self._write(slot, saved, text)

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

    def _write(self, slot: Slot, record: Record, text: bytes) -> None:
        """Write a game's automatic save, in the `finished` folder if the game is over.

        A new game gets no file until it has a move or a starting position. If another terminal has
        taken over the old file, that file is left alone and this game gets a new name.
        """
        old_path = slot.path if self._lock_save(slot) else None
        self.release()  # Windows can neither replace nor remove an open file.
        if self.find(slot.name) not in (None, old_path):
            slot.name = _new_name()
        path = None
        if record.started or record.game.is_as_opened:
            folder = self._folder / FINISHED if record.finished else self._folder
            path = str(folder / slot.name)
            make_private_folder(folder)
            write_atomically(path, text)
            self._lock = lock_file(path)
        if old_path and old_path != path:
            with suppress(OSError):
                os.remove(old_path)
        slot.path, slot.file_bytes, slot.text = path, text, text
        if slot.study and slot not in self._written_studies:
            self._written_studies.append(slot)


def _text_of(record: Record) -> bytes:
    """Give the text that saving this game would write, or nothing if the game is too large.

    Such a game can still be opened. The player hears of its size when it is first saved.
    """
    with suppress(Refusal):
        return dump(record)
    return b""
