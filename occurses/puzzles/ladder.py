"""This module gives puzzles in turn: an unfinished one, the day's, and ever harder ones."""

import time
from typing import Any

from ..coach.mistakes import Goal
from ..game import Game
from ..rules import Refusal
from ..session.core import Session
from ..session.events import Events
from ..session.phrases import counted
from ..session.worker import Job
from .attempt import Attempt, Task, no_puzzle
from .making import GRADES, LADDER, Puzzle, make_puzzle
from .progress import Unfinished, progress_in

DAILY = "daily"


class Puzzles(Attempt):
    """Puzzles is the mode of the `puzzle` command.

    The player's rung is a place on a ladder of ever harder grades. Each solved puzzle raises it.
    """

    def __init__(self, session: Session, kind: str = "") -> None:
        if kind not in ("", DAILY, *GRADES):
            raise Refusal(f"a puzzle is {', '.join(GRADES)} or {DAILY}")
        super().__init__(session)
        self.puzzle: Puzzle | None = None
        self._progress = progress_in(session.context)
        self._progress.refresh()
        progress, today = self._progress, time.strftime("%Y-%m-%d")
        self._daily_is_due = not (kind or self.context.seeded or today in progress.days)
        self._day = ""  # the date, if this is a puzzle of the day
        self._seed_and_rung = (0, 0)  # of the puzzle that is being made
        self._rung = LADDER.index(kind) if kind in GRADES else progress.rung
        unfinished = progress.unfinished
        if unfinished and (not kind or (kind == DAILY and unfinished.day == today)):
            puzzle, self._day, hints = unfinished
            self._daily_is_due &= self._day != today
            self._set(puzzle, hints)
        else:
            self._daily_is_due |= kind == DAILY
            self._next()

    def enter(self) -> Events:
        return super().enter() + self._alerts()

    def _alerts(self) -> Events:
        """Give any warnings about `puzzles.json`. They are held back until this mode is on show."""
        is_on_show = self in self._session.modes
        return self._progress.take_alerts() if is_on_show else []

    def _notes(self) -> list[str]:
        days = len(self._progress.days)
        return [*super()._notes(), f"{counted(days, 'day')} solved"] if days else super()._notes()

    def _name(self) -> str:
        return "Puzzle of the day" if self._day else f"Puzzle {self._rung + 1}"

    def _set(self, puzzle: Puzzle, hints: int = 0) -> Events:
        self.puzzle, game = puzzle, Game(position=puzzle.board)
        text = f"{puzzle.title} ({puzzle.grade}). Only one move works."
        task = Task(Goal(game.turn, puzzle.length), text, [puzzle.grade.capitalize(), puzzle.title])
        self._begin(game, task, hints)
        return self.enter() + self._remember()

    def _next(self) -> Events:
        context, today = self.context, time.strftime("%Y-%m-%d")
        if self.puzzle and not self._day:
            self._rung += 1
        self._day = today if self._daily_is_due else ""
        # The seed rises by two, since `make_puzzle` takes the side from its parity and the rung.
        self._seed_and_rung = (context.seed + 2 * self._progress.puzzles_made, self._rung)
        if self._day:
            self._seed_and_rung = (int(today.replace("-", "")), LADDER.index("medium"))
        self._daily_is_due = False
        self._progress.count_new_puzzle()
        self.puzzle, self._task, self.record = None, None, no_puzzle()
        self._reopen()
        self._session.close_overlay()
        return []

    def job(self) -> Job[Any] | None:
        if self.puzzle:
            return super().job()
        seed, rung = self._seed_and_rung
        return Job(
            "Making a puzzle",
            (seed, rung),
            lambda stop: make_puzzle(seed, rung, stop.is_set),
            self._take_puzzle,
        )

    def _take_puzzle(self, puzzle: Puzzle | None) -> Events:
        return self._set(puzzle) if puzzle else []

    def _remember(self) -> Events:
        assert self.puzzle
        if self._was_solved:
            self._progress.note_solved(self.puzzle, self._day, self._rung)
        else:
            self._progress.note_unfinished(Unfinished(self.puzzle, self._day, self._hints))
        return self._alerts()
