"""The screen's own saves. Each game has a file to itself, so no game can wipe another."""

import os
import time
from contextlib import suppress

from ..record import Record
from ..rules import NO_CHOICE, Choice, Refusal
from .folder import newest_first, state_folder

FINISHED = "finished"  # a folder within the folder
FINISHED_GAMES_KEPT = 100


class AutoSave:
    def __init__(self, writes: bool) -> None:
        self._writes = writes
        self._folder = state_folder()
        self._record: Record | None = None
        self._name = ""
        self.path: str | None = None  # where the current game was last saved

    def _follow(self, record: Record) -> None:
        if record is not self._record:
            self._record, self.path = record, None
            self._name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(4).hex()}.txt"

    def resume(self, current: Record | None = None, choice: Choice = NO_CHOICE) -> Record:
        """The newest unfinished game, besides the current one, that loads and fits the choice."""
        from .files import load

        refusals = []
        own = self.path if current is self._record else None
        for path in [path for path in newest_first(self._folder) if path != own]:
            try:
                record = load(path, choice)
            except Refusal as refusal:
                refusals.append(refusal)
                continue
            self._follow(record)
            if self._writes:
                # Under a new name, in case the game is still open in another terminal.
                with suppress(OSError):
                    os.rename(path, renamed := os.path.join(self._folder, self._name))
                    self.path = renamed
            return record
        raise refusals[0] if refusals else Refusal("there is no unfinished game to resume")

    def keep(self, record: Record) -> None:
        if not self._writes:
            return
        from .files import file_errors, write_atomically
        from .text import dump

        self._follow(record)
        folder = os.path.join(self._folder, FINISHED) if record.finished else self._folder
        path = os.path.join(folder, self._name) if record.started else None
        if path:
            with file_errors(f"cannot save in {self._folder}"):
                os.makedirs(folder, exist_ok=True)
                write_atomically(path, dump(record))
        outdated = [self.path] if self.path and self.path != path else []
        if record.finished:
            outdated += newest_first(folder)[FINISHED_GAMES_KEPT:]
        for old in outdated:
            with suppress(OSError):
                os.remove(old)
        self.path = path
