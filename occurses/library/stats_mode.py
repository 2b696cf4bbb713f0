"""This module has the `stats` command: a table on the screen, or sentences for a listener."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from ..players import HUMAN, LEVELS
from ..puzzles.lessons import LESSONS
from ..puzzles.making import grade_at
from ..puzzles.progress import Progress
from ..rules import Rules, find_rules
from ..saves.catalogue import SavedGame
from ..session.core import Session
from ..session.events import Events, Said, Shown
from ..session.phrases import YOU, counted, listed, side_name
from ..session.results import FRIEND, Pairing
from ..session.scene import Listing, Scene
from ..session.worker import Job
from .listing import game_name
from .stats import NO_GAMES, Batch, Stats, Tally, batches, count_all, read_batch
from .table import Table

COLUMNS = {"Players": 0, "As": 5, "Won": 4, "Drawn": 5, "Lost": 4, "Quickest win": 12}
WIDEST_GAME = 16  # columns; the players' names get what the games' names leave


def show_stats(session: Session) -> Events:
    """Open the table. A listener hears it all instead, and stays in the game."""
    progress = Progress(on_disk=True)
    progress.refresh()
    training = _training(progress)
    if session.context.has_screen:
        events = session.push_over_game(StatsTable(session, training))
    else:
        stats = count_all()
        sentences = [_aloud(pairing, tally) for pairing, tally in stats.tallies.items()]
        events = [Said(text) for text in [*(sentences or [NO_GAMES]), training, stats.warning]]
    return events + progress.take_alerts()


def _training(progress: Progress) -> str:
    """Say how far the player has come with the lessons and puzzles."""
    done = sum(lesson.topic in progress.lessons for lesson in LESSONS)
    return (
        f"Lessons done: {done} of {len(LESSONS)}. Puzzle grade: {grade_at(progress.rung)}. "
        f"Daily puzzles in a row: {progress.days_in_a_row(date.today())}."
    )


def _players(rules: Rules, pairing: Pairing) -> tuple[str, str]:
    """Name the two players. Two people without names are known by their sides."""
    _, person, opponent = pairing
    if person == opponent == HUMAN:
        return side_name(rules, 0), side_name(rules, 1)
    return (YOU if person == HUMAN and opponent in (*LEVELS, FRIEND) else person), opponent


def _sides_played(tally: Tally) -> list[int]:
    return [side for side in (0, 1) if any(tally.on(side))]


def _quickest_win(tally: Tally, side: int) -> str:
    return counted(tally.quickest_win, "move") if side == 0 and tally.quickest_win else ""


def _aloud(pairing: Pairing, tally: Tally) -> str:
    rules = find_rules(*pairing.game)
    sentences = [f"{' against '.join(_players(rules, pairing))}, in {game_name(rules)}."]
    for side in _sides_played(tally):
        counts = zip(("won", "drawn", "lost"), tally.on(side), strict=True)
        results = listed([f"{count} {word}" for word, count in counts if count])
        sentences.append(f"As {side_name(rules, side)}: {results}.")
        if quickest := _quickest_win(tally, side):
            sentences.append(f"The quickest win took {quickest}.")
    return " ".join(sentences)


def _rows_of(pairing: Pairing, tally: Tally) -> Iterator[list[str]]:
    """Give a pairing a row for each side that was played, under their total if both were."""
    rules, sides = find_rules(*pairing.game), _sides_played(tally)
    names = [game_name(rules), " vs ".join(_players(rules, pairing))]
    if len(sides) == 2:
        yield [*names, "both", *map(str, tally.on(*sides)), ""]
        names = ["", ""]
    for side in sides:
        counts = map(str, tally.on(side))
        yield [*names, rules.side_names[side], *counts, _quickest_win(tally, side)]


class StatsTable(Table):
    """The StatsTable shows the player's record, and fills up while the saves are counted."""

    def __init__(self, session: Session, training: str) -> None:
        super().__init__(session.context, session.play.record)
        self._training = training
        self._batches: list[list[SavedGame]] | None = None  # until the saves have been listed
        self._batches_read = 0
        self._stats = Stats()
        self._rows: list[list[str]] = []

    def _length(self) -> int:
        return len(self._rows)

    def _show_selected(self) -> Events:
        return [Shown(needs_saving=False)]

    def scene(self) -> Scene:
        is_empty = not self._rows and self.job() is None
        lines = [NO_GAMES if is_empty else "", self._training, self._stats.warning]
        longest = max((len(game) for game, *_ in self._rows), default=WIDEST_GAME)
        columns = {"Game": min(longest, WIDEST_GAME), **COLUMNS}
        scene = super().scene()
        return scene._replace(
            title="Statistics",
            listing=Listing(columns, self._rows.__getitem__, self._length(), self._selected),
            status=[line for line in lines if line],
            commands=["undo", "redo", "leave"],
        )

    def job(self) -> Job[Any] | None:
        """List the saves, and then read them a batch at a time, so that the table fills up."""
        if self._batches is None:
            return Job("Counting", self, lambda _: batches(), self._take_saves)
        done = self._batches_read
        if done == len(self._batches):
            return None
        label, saves = f"Counted {done / len(self._batches):.0%}", self._batches[done]
        return Job(label, (self, done), lambda _: read_batch(saves), self._take_batch)

    def _take_saves(self, found: list[list[SavedGame]]) -> Events:
        self._batches = found
        return []

    def _take_batch(self, batch: Batch) -> Events:
        self._stats.add(batch)
        self._batches_read += 1
        tallies = self._stats.tallies.items()
        self._rows = [row for pairing, tally in tallies for row in _rows_of(pairing, tally)]
        return []
