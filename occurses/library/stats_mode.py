"""The `stats` command: a table on the screen, or sentences for a listener."""

from collections.abc import Iterator
from typing import Any

from ..players import HUMAN, LEVELS
from ..puzzles.log import Log, log_in
from ..puzzles.summary import training_lines
from ..rules import Rules, find_rules
from ..saves.catalogue import SavedGame
from ..session.core import Session
from ..session.events import Events, Said, Shown
from ..session.phrases import YOU, listed, side_name
from ..session.results import FRIEND, Matchup
from ..session.scene import Listing, Scene
from ..session.worker import Job
from .listing import game_name
from .stats import NO_GAMES, Batch, Stats, Tally, batches, count_all, read_batch
from .table import Table

COLUMNS = {"Players": 0, "As": 5, "Won": 4, "Drawn": 5, "Lost": 4, "Best (move)": 12}
WIDEST_GAME = 16  # columns; the players' names get what the games' names leave


def show_stats(session: Session) -> Events:
    """Open the table. A listener hears it all instead, and stays in the game."""
    if isinstance(session.mode, StatsTable):
        return []
    context = session.context
    log = log_in(context) if context.keeps_progress else Log(on_disk=True)
    if context.has_screen:
        return session.look_at(StatsTable(session, log))
    stats, training = count_all(), training_lines(log.read())
    sentences = [_aloud(matchup, tally) for matchup, tally in stats.tallies.items()]
    return [Said(text) for text in [*(sentences or [NO_GAMES]), *training, stats.warning]]


def _players(rules: Rules, matchup: Matchup) -> tuple[str, str]:
    """Name the two players. Two people without names are known by their sides."""
    _, person, opponent = matchup
    if person == opponent == HUMAN:
        return side_name(rules, 0), side_name(rules, 1)
    return (YOU if person == HUMAN and opponent in (*LEVELS, FRIEND) else person), opponent


def _sides_played(tally: Tally) -> list[int]:
    return [side for side in (0, 1) if any(tally.on(side))]


def _best_game(tally: Tally, side: int, unit: str = "") -> str:
    """Describe the quickest win as the first side, or the longest defence as Chaos."""
    defence = tally.best_defence
    if side == 0:
        return f"won at {unit}{tally.quickest_win}" if tally.quickest_win else ""
    if defence is None:
        return ""
    return "won" if defence.is_win else f"lasted to {unit}{defence.length}"


def _aloud(matchup: Matchup, tally: Tally) -> str:
    rules = find_rules(*matchup.game)
    sentences = [f"{' against '.join(_players(rules, matchup))}, in {game_name(rules)}."]
    for side in _sides_played(tally):
        counts = zip(("won", "drawn", "lost"), tally.on(side), strict=True)
        results = listed([f"{count} {word}" for word, count in counts if count])
        sentences.append(f"As {side_name(rules, side)}: {results}.")
        if best := _best_game(tally, side, unit="move "):
            sentences.append(f"Best game: {best}.")
    return " ".join(sentences)


def _rows_of(matchup: Matchup, tally: Tally) -> Iterator[list[str]]:
    """Yield a row for each side that was played, under their total if both were."""
    rules, sides = find_rules(*matchup.game), _sides_played(tally)
    names = [game_name(rules), " vs ".join(_players(rules, matchup))]
    if len(sides) == 2:
        yield [*names, "both", *map(str, tally.on(*sides)), ""]
        names = ["", ""]
    for side in sides:
        counts = map(str, tally.on(side))
        yield [*names, rules.side_names[side], *counts, _best_game(tally, side)]


class StatsTable(Table):
    """The table of the player's results, which fills up while the saves are counted."""

    def __init__(self, session: Session, log: Log) -> None:
        super().__init__(session.context, session.play.record)
        self._log = log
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
        lines = [*training_lines(self._log.read()), self._stats.warning]
        longest = max((len(game) for game, *_ in self._rows), default=WIDEST_GAME)
        columns = {"Game": min(longest, WIDEST_GAME), **COLUMNS}
        scene = super().scene()
        return scene._replace(
            title="Statistics",
            caption=Said(NO_GAMES if is_empty else ""),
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
        self._rows = [row for matchup, tally in tallies for row in _rows_of(matchup, tally)]
        return []
