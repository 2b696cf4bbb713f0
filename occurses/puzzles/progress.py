"""How far the player has come with the puzzles."""

import json
import os
from contextlib import suppress
from functools import lru_cache

from ..game import Game
from ..saves.autosave import state_folder
from ..saves.disk import file_errors, make_private_folder, write_atomically
from ..saves.files import read
from ..session.context import Context
from .making import GRADES, Puzzle


class Progress:
    """Without a file it lasts for the run. A damaged file is moved aside, and never overwritten."""

    def __init__(self, on_disk: bool) -> None:
        self.path = os.path.join(state_folder(), "puzzles.json") if on_disk else None
        self.days: set[str] = set()  # whose puzzle was solved
        self.rung = 0  # of the ladder, for the next puzzle
        self.unfinished: tuple[Puzzle, str, int] | None = None  # with its day, and the hints taken
        self.puzzles_made = 0  # in this run; it varies what a seed gives
        self.damaged = False
        if self.path and os.path.lexists(self.path):
            try:
                self._take(json.loads(read(self.path)))
            except (OSError, ValueError, TypeError, LookupError, RecursionError):
                self.days, self.rung, self.unfinished, self.damaged = set(), 0, None, True
                with suppress(OSError):
                    os.replace(self.path, f"{self.path}.damaged")

    def _take(self, state: dict[str, object]) -> None:
        match state:
            case {"days": list(days), "rung": int(rung), "unfinished": unfinished} if rung >= 0:
                self.days, self.rung = set(map(str, days)), rung
            case _:
                raise ValueError
        match unfinished:
            case [[str(board), 2 | 3 | 4 | 5 | None as length, str(grade)], str(day), int(hints)]:
                if Game(position=board).outcome or grade not in GRADES:
                    raise ValueError
                self.unfinished = (Puzzle(board, length and int(length), grade), day, hints)
            case other if other is not None:
                raise ValueError

    def save(self) -> None:
        if self.path:
            state = {"days": sorted(self.days), "rung": self.rung, "unfinished": self.unfinished}
            with file_errors(f"cannot save {self.path}"):
                make_private_folder(os.path.dirname(self.path))
                write_atomically(self.path, json.dumps(state, indent=1).encode())


@lru_cache(maxsize=1)
def progress_in(context: Context) -> Progress:
    """One for a run. With a seed, puzzles must repeat, so they neither read nor change the file."""
    return Progress(on_disk=context.saver.autosave is not None and not context.seeded)
