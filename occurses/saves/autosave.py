"""The saves that the program makes by itself.

Each open game claims a file of its own. A copy of the program that opens a claimed file goes on in
a new one, so neither can touch the other's moves.
"""

import os
import time
from contextlib import suppress
from typing import BinaryIO

from ..record import Record
from ..rules import Refusal
from .disk import claim, file_errors, make_private_folder, write_atomically
from .files import read
from .library import FINISHED, state_folder
from .writer import dump


class AutoSave:
    def __init__(self) -> None:
        self.path: str | None = None  # where the current game is saved
        self._folder = state_folder()
        self._record: Record | None = None
        self._claim: BinaryIO | None = None
        self._saved = b""  # the game as some file already has it

    def save(self, record: Record) -> None:
        with file_errors(f"cannot save in {self._folder}"):
            data = dump(record)
            if record is not self._record:
                self._follow(record, data)
            if data != self._saved:
                self._write(record, data)

    def release(self) -> None:
        if self._claim:
            self._claim.close()
            self._claim = None

    def _follow(self, record: Record, data: bytes) -> None:
        self.release()
        self._record, self.path = record, None
        self._saved = data if record.files else b""
        homes = (self._folder, os.path.join(self._folder, FINISHED))
        for path in [path for path in record.files if os.path.dirname(path) in homes]:
            if self._take(path, record):
                self._saved = data
                return
            self._saved = b""

    def _take(self, path: str, record: Record) -> bool:
        """Claim the file, if it is free and still as this game left it."""
        self._claim, self.path = self._claim or claim(path), path
        with suppress(OSError, Refusal):
            if self._claim and read(path) == record.files[path]:
                return True
        self.release()
        self.path = None
        return False

    def _write(self, record: Record, data: bytes) -> None:
        old = self.path if self.path and self._take(self.path, record) else None
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(4).hex()}.txt"
        folder = os.path.join(self._folder, FINISHED) if record.finished else self._folder
        path = os.path.join(folder, os.path.basename(old or name)) if record.started else None
        self.release()  # Windows can neither replace nor remove an open file
        if path:
            make_private_folder(folder)
            write_atomically(path, data)
            record.files[path], self._claim = data, claim(path)
        if old and old != path:
            del record.files[old]
            with suppress(OSError):
                os.remove(old)
        self.path, self._saved = path, data
