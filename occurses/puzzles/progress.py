"""This module keeps track of how far the player has come with the lessons and puzzles."""

import json
import os
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from ..game import Game
from ..rules import Refusal
from ..saves.disk import file_errors, make_private_folder, move_aside, write_atomically
from ..saves.files import read
from ..saves.location import state_folder
from ..saves.saver import warning
from ..session.context import Context
from ..session.events import Alert, Events
from .making import GRADES, Puzzle


class Unfinished(NamedTuple):
    puzzle: Puzzle
    day: str  # empty unless it is a puzzle of the day
    hints: int


class Progress:
    """Progress keeps a player's results between runs, in `puzzles.json`.

    It holds the solved lessons, the days whose puzzle was solved, the grade reached and any
    unfinished puzzle. Another terminal may share the file, so each change first reads it again. A
    damaged file is moved aside, and never overwritten. Without a file, progress lasts for the run.
    """

    def __init__(self, on_disk: bool) -> None:
        self._path = state_folder() / "puzzles.json" if on_disk else None
        self.lessons: set[str] = set()  # the topics of those that were solved
        self.days: set[str] = set()  # the dates whose puzzle was solved
        self.rung = 0  # of the ladder, for the next puzzle
        self.unfinished: Unfinished | None = None
        self.puzzles_made = 0  # This counts them in one run, so that each gets another seed.
        self._news: list[str] = []

    def take_alerts(self) -> Events:
        """Collect the warnings to show the player, such as that `puzzles.json` could not be saved.

        Each warning is returned only once.
        """
        news, self._news = self._news, []
        return list(map(Alert, news))

    def refresh(self) -> None:
        """Read `puzzles.json` again and add its progress, which another terminal may have made."""
        if self._path is None:
            return
        # On Windows, the progress that was made under other Pythons comes in numbered files.
        paths = [*sorted(self._path.parent.glob("puzzles-*.json")), self._path]
        for path in filter(os.path.lexists, paths):
            self._read(str(path))

    def days_in_a_row(self, today: date) -> int:
        """Count the daily puzzles solved without a gap. Today's may still be to come."""
        last = today if today.isoformat() in self.days else today - timedelta(days=1)
        count = 0
        while (last - timedelta(days=count)).isoformat() in self.days:
            count += 1
        return count

    def count_new_puzzle(self) -> None:
        self.puzzles_made += 1

    def note_lesson(self, topic: str) -> None:
        if topic not in self.lessons:
            self.refresh()
            self.lessons.add(topic)
            self._write()

    def note_unfinished(self, unfinished: Unfinished) -> None:
        self.refresh()
        self.unfinished = unfinished
        self._write()

    def note_solved(self, puzzle: Puzzle, day: str, rung: int) -> None:
        self.refresh()
        if self.unfinished and self.unfinished.puzzle == puzzle:
            self.unfinished = None
        if day:
            self.days.add(day)
        else:
            self.rung = max(self.rung, rung + 1)
        self._write()

    def _read(self, path: str) -> None:
        try:
            lessons, days, rung, self.unfinished = _parse(json.loads(read(path)))
        except (OSError, ValueError, TypeError, LookupError, RecursionError):
            self._keep_aside(path)
        else:
            self.lessons |= lessons
            self.days |= days
            self.rung = max(self.rung, rung)

    def _keep_aside(self, path: str) -> None:
        try:
            with file_errors(f"cannot use {path}"):
                aside = move_aside(path, ".damaged")
            self._news.append(f"What {path} held before is now in {aside}.")
        except Refusal as refusal:
            self._news.append(warning(refusal))
            self._path = None  # Then nothing overwrites it.

    def _write(self) -> None:
        if self._path is None:
            return
        state = {
            "lessons": sorted(self.lessons),
            "days": sorted(self.days),
            "rung": self.rung,
            "unfinished": self.unfinished,
        }
        try:
            with file_errors(f"cannot save {self._path}"):
                make_private_folder(self._path.parent)
                write_atomically(str(self._path), json.dumps(state, indent=1).encode())
        except Refusal as refusal:
            self._news.append(warning(refusal))


def _parse(state: object) -> tuple[set[str], set[str], int, Unfinished | None]:
    """Read the solved lessons and days, the rung and the unfinished puzzle from decoded JSON.

    A file from before version 1.3 has no lessons. JSON of any other shape raises ValueError.
    """
    match state:
        case {"days": list(days), "rung": int(rung), "unfinished": unfinished, **rest}:
            lessons = rest.get("lessons", [])
            if rung >= 0 and isinstance(lessons, list):
                return (
                    set(map(str, lessons)),
                    set(map(str, days)),
                    rung,
                    _parse_unfinished(unfinished),
                )
    raise ValueError


def _parse_unfinished(unfinished: object) -> Unfinished | None:
    match unfinished:
        case None:
            return None
        case [[str(board), 2 | 3 | 4 | 5 | None as length, str(grade)], str(day), int(hints)]:
            if grade in GRADES and not Game(position=board).outcome:
                return Unfinished(Puzzle(board, int(length) if length else None, grade), day, hints)
    raise ValueError


@lru_cache(maxsize=1)
def progress_in(context: Context) -> Progress:
    """Give the run's one Progress. With a seed it has no file, since puzzles must repeat."""
    return Progress(on_disk=context.saver.autosave is not None and not context.seeded)
