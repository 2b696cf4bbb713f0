"""The saves that the program makes by itself.

Each open game claims a file of its own. A copy of the program that opens a claimed file goes on in
a new one, so neither can touch the other's moves.
"""

import os
import sys
import time
from collections import defaultdict
from contextlib import suppress
from typing import BinaryIO

from ..record import Record
from .disk import claim, file_errors, make_private_folder, write_atomically
from .writer import MAX_BYTES, dump

FINISHED = "finished"  # a folder within the folder, so that resuming need not read old games
Known = defaultdict[Record, dict[str, bytes]]  # each game's own files, and what they held


def state_folder() -> str:
    base = os.environ.get("XDG_STATE_HOME", "")
    if not os.path.isabs(base):
        usual = {
            "win32": os.environ.get("LOCALAPPDATA") or "~/AppData/Local",
            "darwin": "~/Library/Application Support",
        }
        base = os.path.expanduser(usual.get(sys.platform, "~/.local/state"))
    return os.path.realpath(os.path.join(base, "occurses"))


class AutoSave:
    def __init__(self, known: Known) -> None:
        self.path: str | None = None  # where the game that was saved last is
        self.copies: dict[Record, str] = {}  # of games from other files, that gained side lines
        self._known = known
        self._folder = state_folder()
        self._record: Record | None = None
        self._claim: BinaryIO | None = None
        self.saved: dict[Record, bytes] = {}  # each game as some file already has it

    def save(self, record: Record) -> None:
        with file_errors(f"cannot save in {self._folder}"):
            data = dump(record)
            if record is not self._record:
                self._record = record
                self.saved.setdefault(record, data if self._known[record] else b"")
                if not self._claim_own_file(record) and self.own_files(record):
                    self.saved[record] = b""
            if data != self.saved[record]:
                self._write(record, data)

    def release(self) -> None:
        if self._claim:
            self._claim.close()
            self._claim = None

    def own_files(self, record: Record) -> list[str]:
        homes = (self._folder, os.path.join(self._folder, FINISHED))
        return [path for path in self._known[record] if os.path.dirname(path) in homes]

    def _claim_own_file(self, record: Record) -> str | None:
        """One that is free, and still as this game left it."""
        self.release()
        self.path = None
        for path in reversed(self.own_files(record)):
            self._claim = claim(path)
            with suppress(OSError):  # on SMB, a lock may bar any descriptor but its own
                if self._claim and self._claim.read(MAX_BYTES + 1) == self._known[record][path]:
                    self.path = path
                    return path
            self.release()
        return None

    def _write(self, record: Record, data: bytes) -> None:
        known, old = self._known[record], self._claim_own_file(record)
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(4).hex()}.txt"
        folder = os.path.join(self._folder, FINISHED) if record.finished else self._folder
        path = os.path.join(folder, os.path.basename(old or name)) if record.started else None
        self.release()  # Windows can neither replace nor remove an open file
        if path:
            make_private_folder(folder)
            write_atomically(path, data)
            known[path], self._claim = data, claim(path)
        if old and old != path:
            del known[old]
            with suppress(OSError):
                os.remove(old)
        self.path, self.saved[record] = path, data
        self.copies.pop(record, None)
        is_copy = len(known) > len(self.own_files(record))
        if path and is_copy and any(game.has_side_lines for game in record.rounds):
            self.copies[record] = path
