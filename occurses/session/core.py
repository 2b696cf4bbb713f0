"""The one state that every command changes and every display shows."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable

from ..game import Game
from ..record import Record
from ..rules import Move, Refusal
from ..saves.autosave import AutoSave
from . import words
from .activity import Activity, Display, Job
from .play import Play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..saves.files import SaveFile
    from .review import Review

DEFAULT_SECONDS = 1.0
MAX_SECONDS = 86_400


def parse_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= MAX_SECONDS:  # false for nan too
        raise Refusal(f"a time is a number of seconds above 0 and up to {MAX_SECONDS}")
    return seconds


class Session:
    display: Display  # a display attaches itself

    def __init__(
        self,
        record: Record,
        autosave: AutoSave,
        seconds: float = DEFAULT_SECONDS,
        seed: int | None = None,
    ) -> None:
        self.play = Play(self, record)
        self.activity: Activity = self.play
        self.autosave = autosave
        self.save_file: SaveFile | None = None
        self.seconds = seconds
        self.seeded = seed is not None
        self.seed = int.from_bytes(os.urandom(4), "big") if seed is None else seed
        self.games_begun = 0
        self.puzzles_begun = 0
        self.running = True
        self.save_warnings: list[str] = []  # why the last save failed
        # What the computer has said of the position on show.
        self.hint: tuple[Move, bool] | None = None  # and whether it is proven
        self.ratings: dict[Move, str] | None = None  # the results that are proven
        self._past_results: Counter[tuple[object, str]] = Counter()
        self._job: Job | None = None

    @property
    def game(self) -> Game:
        return self.activity.game

    @property
    def record(self) -> Record:
        return self.play.record

    @property
    def review(self) -> Review | None:
        return self.activity.as_review()

    def open(self) -> None:
        """Show the first board."""
        self._keep_in([self.save_file.keep] if self.save_file else [])
        self.play.report(self._introduction(), save=False)

    def begin(self, record: Record, news: str = "") -> None:
        """Put another game, or the next round, in place of this one."""
        if outcome := self.play.game.outcome:
            self._past_results[self.play.game.rules.spec, outcome.result] += 1
        self.games_begun += 1
        self.activity = self.play = Play(self, record)
        self.play.report(news or self._introduction())

    def _introduction(self) -> str:
        game = self.play.game
        if game.ply:
            return f"Move {game.ply}: {words.last_move(game, self.display.spoken)}"
        return f"{game.rules.title}: {game.rules.subtitle}." if self.display.spoken else ""

    def score(self) -> Counter[str]:
        game = self.play.game
        past = self._past_results.items()
        score = Counter({result: n for (spec, result), n in past if spec == game.rules.spec})
        score.update([game.outcome.result] if game.outcome else [])
        return score

    def forget(self) -> None:
        """Drop whatever was thought about a position that is no longer on show."""
        self.hint = self.ratings = self._job = None

    def show(self, news: str = "") -> None:
        self.forget()
        self.display.show_board(self.game)
        self.display.say(f"{news} {words.standing(self.game, self.display.spoken)}".strip())

    def save(self) -> None:
        self._keep_in([self.autosave.keep, *([self.save_file.keep] if self.save_file else [])])

    def _keep_in(self, keepers: list[Callable[[Record], str | None]]) -> None:
        warned, self.save_warnings = self.save_warnings, []
        for keep in keepers:
            try:
                note = keep(self.record)
            except Refusal as refusal:
                note = f"Warning: {refusal}."
                self.save_warnings.append(note)
            if note and note not in warned:
                self.display.warn(note)

    @property
    def job(self) -> Job | None:
        if self._job is None:
            self._job = self.activity.due()
        return self._job

    def start_job(self, job: Job) -> None:
        self._job = job

    def end_job(self, job: Job) -> None:
        if self._job is job:
            self._job = None
