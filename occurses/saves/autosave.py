"""Automatic saving of games to the state folder.

Each change goes to a new file, and then the game's last file is removed, so a kill leaves only an
older copy. An open game holds a lock on its file, so that a second terminal knows of it.

A file of the player's own is never written from here. Its notes and side lines go to a save of
their own.
"""

import os
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from ..record import Notes, Record, Stage
from ..round import End
from ..rules import Refusal
from .catalogue import describe, saves_named_after
from .copies import CopyFinder, older_copies
from .disk import file_errors, is_in_use, lock_file, make_private_folder, write_atomically
from .files import Files, KnownFile, Loaded, may_replace
from .location import FINISHED, state_folder
from .names import NOTES, new_name
from .notes import add_stored_notes
from .reader import fingerprint
from .writer import dump, moves_and_comments


class LastSave(NamedTuple):
    """A snapshot of a record at its last save or opening, to tell what has changed since."""

    path: str | None  # None while there is no file
    file: KnownFile
    notes: Notes | None  # if the save holds only the notes on a player's file
    contents: object  # Nothing is written until `_contents` differs from this.
    stage: Stage
    end: End
    rounds_finished: int

    @property
    def is_gone(self) -> bool:
        """Whether somebody else, such as a sync tool, has moved or removed the file."""
        return self.path is not None and not os.path.lexists(self.path)


def _contents(record: Record, notes: Notes | None) -> object:
    """Return a value that changes whenever the record needs saving again.

    For notes it leaves out the header, so that a change of seats alone writes no file.
    """
    return (notes, moves_and_comments(record)) if notes else dump(record)


class AutoSave:
    """The automatic saves of this run's games. Saving a record never changes it."""

    def __init__(self, files: Files) -> None:
        self._folder, self._files = state_folder(), files
        self._last: dict[Record, LastSave] = {}
        self._opened_from: dict[Record, KnownFile] = {}  # a file of the player's, as it was opened
        self._written_notes: list[str] = []
        self._lock: BinaryIO | None = None  # on the file of the game that was saved last

    def path_of(self, record: Record) -> str | None:
        return self._last[record].path if record in self._last else None

    def keeps_only_notes(self, record: Record) -> bool:
        """Tell whether changes to a record are saved as notes on a file, and not as a game.

        That is so from opening the player's file, or notes on it, until a new move is made.
        """
        last = self._last.get(record)
        return bool(last and last.notes) and record.stage is not Stage.IN_PLAY

    @property
    def written_notes(self) -> list[str]:
        """The paths of the notes that this run has written, to show on quitting."""
        return list(filter(os.path.exists, self._written_notes))

    def _remember(
        self, record: Record, path: str | None, data: bytes, notes: Notes | None, contents: object
    ) -> None:
        file, end = KnownFile(data, record.id), record.present.end
        self._last[record] = LastSave(
            path, file, notes, contents, record.stage, end, record.rounds_finished
        )

    # Opening

    def open_save(self, loaded: Loaded) -> None:
        """Tie a record to the automatic save that it was read from."""
        record, path, data = loaded
        describe(path).fill_gaps(record)
        record.mark_as_opened()
        self._remember_opened(record, path, data, record.notes)

    def open_file(self, record: Record, path: str, data: bytes) -> None:
        """Add any stored notes to a record from the player's file, and keep new ones with them."""
        self._opened_from[record] = KnownFile(data, record.id)
        notes = Notes(path, fingerprint(record, data))
        if stored := add_stored_notes(record, notes):
            self._remember_opened(record, stored.path, stored.data, notes)
        else:
            self._remember_opened(record, None, b"", notes)

    def _remember_opened(
        self, record: Record, path: str | None, data: bytes, notes: Notes | None
    ) -> None:
        contents = None
        with suppress(Refusal):  # A game that is too large still opens. A save then says so.
            contents = _contents(record, notes)
        self._remember(record, path, data, notes, contents)

    # Other saves of the same game

    def is_continued_elsewhere(self, record: Record) -> bool:
        """Tell whether another save of this game has more finished rounds, or is open elsewhere.

        Call this between a move and its save. Searching for copies is slow, so the answer is False
        unless this is the first move since opening, or the game's own file has gone.
        """
        last = self._last.get(record)
        if last is None or last.end == record.present.end or last.file.id != record.id:
            return False
        if self.keeps_only_notes(record) or (last.stage is Stage.IN_PLAY and not last.is_gone):
            return False
        copies = CopyFinder().copies_of(record.id)
        if any(other.rounds_finished > last.rounds_finished for other in copies.records.values()):
            return True
        self.release()  # Any lock that is left is another terminal's. The next save locks again.
        return any(is_in_use(saved.path) for saved in copies.saves)

    def remove_older_copies(self, record: Record) -> None:
        """Remove the copies that a record's save includes, before the player deletes part of it.

        Otherwise such a copy would be the fuller one, and take its place.
        """
        if path := self.path_of(record):
            for each in older_copies(path):
                self._remove(each, record, None)

    # Saving

    def save(self, record: Record) -> None:
        """Save a game, and lock its file so that other terminals know that it is open.

        Nothing is written if the game is unchanged and its file still exists.
        """
        notes = self._follow_file(record) if self.keeps_only_notes(record) else None
        last = self._last.get(record)
        with file_errors(f"cannot save in {self._folder}"):
            contents = _contents(record, notes)
            if last and contents == last.contents and not last.is_gone:
                self._hold(last.path)
                return
            data = contents if isinstance(contents, bytes) else dump(record, notes)
            path = self._write(record, notes, data)
        self._hold(path)
        if last:
            self._remove_last(record, last, path)
        self._remember(record, path, data, notes, contents)

    def _follow_file(self, record: Record) -> Notes:
        """Return an up-to-date reference to the file that the player is annotating.

        Saving to that file changes its fingerprint, by which its notes are found again.
        """
        notes = self._last[record].notes
        assert notes
        data = self._files.of(record).get(notes.file)
        if data is None or (present := Notes(notes.file, fingerprint(record, data))) == notes:
            return notes
        if self.path_of(record) is None:  # The file has taken every change, so none needs a save.
            self._remember_opened(record, None, b"", present)
        return present

    def _write(self, record: Record, notes: Notes | None, data: bytes) -> str | None:
        """Write a new file, in the `finished` folder if the game is over, and return its path.

        A new game gets no file until it has a move or a starting position.
        """
        if not record.started and record.stage is Stage.IN_PLAY:
            return None
        folder = os.path.join(self._folder, FINISHED) if record.finished else self._folder
        path = os.path.join(folder, new_name(NOTES + notes.fingerprint if notes else record.id))
        make_private_folder(folder)
        write_atomically(path, data)
        if notes:
            self._written_notes.append(path)
        return path

    def _remove_last(self, record: Record, last: LastSave, new_path: str | None) -> None:
        """Remove a record's previous save, now that a new one is written."""
        if last.notes and not self.keeps_only_notes(record):
            # Play has gone on from a file. Its notes stay, and its game may have a save already.
            for saved in saves_named_after(record.id):
                if saved.path != new_path:
                    self._remove(saved.path, record, self._opened_from.get(record))
        elif last.path:
            # Notes stay the same notes, even if a line that they keep gives the game a new id.
            known = last.file._replace(id=record.id) if last.notes else last.file
            self._remove(last.path, record, known)

    def _remove(self, path: str, record: Record, known: KnownFile | None) -> None:
        """Delete an outdated save, if the record has everything that it holds.

        A locked file stays, and so does one that the player chose, as with `--save`. That does no
        harm, since older copies are never listed.
        """
        if path in self._files.of(record) or is_in_use(path):
            return
        with suppress(OSError):
            if may_replace(path, record, known):
                os.remove(path)

    # The lock

    def _hold(self, path: str | None) -> None:
        """Release the lock on any other file, and lock this one if no other terminal has."""
        if self._lock is None or self._lock.name != path:
            self.release()
            self._lock = lock_file(path) if path else None

    def release(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None
