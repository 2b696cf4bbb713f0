"""The results of the saved games, added up and printed for `occurses stats`."""

import sys
from collections import Counter, defaultdict
from typing import NamedTuple

from ..puzzles.log import Log
from ..puzzles.summary import training_lines
from ..record import Record
from ..round import Kind
from ..rules import find_rules
from ..saves.catalogue import SavedGame
from ..saves.copies import saved_games
from ..session.phrases import counted
from ..session.results import DRAWN, LOSS, WIN, ChaosScore, Matchup, PersonalResult, results_in
from ..streams import complain, say
from .listing import game_name
from .printing import print_aligned, print_with_tabs

BATCH_SIZE = 50  # Only so many games are in memory at a time.
HEADINGS = ["Game", "Player", "Opponent", "Won", "Drawn", "Lost"]
NO_GAMES = "No game has been finished yet. Practice does not count."


class Tally:
    """One person's results against one opponent, on each side."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[int, int]] = Counter()  # by side and worth
        self.quickest_win: int | None = None  # as the first side, in the moves of both
        self.best_defence: ChaosScore | None = None  # as Chaos

    def on(self, *sides: int) -> list[int]:
        """Return the wins, draws and losses on these sides together."""
        return [sum(self._counts[side, worth] for side in sides) for worth in (WIN, DRAWN, LOSS)]

    def count(self, result: PersonalResult) -> None:
        self._counts[result.side, result.worth] += 1
        if result.is_aided:
            return
        if result.side == 0 and result.worth == WIN and not result.was_resigned:
            self.quickest_win = min(result.length, self.quickest_win or result.length)
        if defence := result.defence:
            self.best_defence = max(defence, self.best_defence or defence)


class Batch(NamedTuple):
    """What `stats` keeps of one group of saves: their results, and not their games."""

    results: list[PersonalResult]
    damaged: int  # how many of the saves cannot be read


def batches() -> list[list[SavedGame]]:
    """Divide the saves to be counted into small groups, newest first."""
    saves = [
        saved for saved in saved_games() if saved.kind is not Kind.NOTES and not saved.is_spare
    ]
    return [saves[at : at + BATCH_SIZE] for at in range(0, len(saves), BATCH_SIZE)]


def read_batch(saves: list[SavedGame]) -> Batch:
    records = [each for each in map(SavedGame.read, saves) if isinstance(each, Record)]
    results = [result for record in records for result in results_in(record)]
    return Batch(results, damaged=len(saves) - len(records))


class Stats:
    """The results of all the counted games, with a Tally for each matchup."""

    def __init__(self) -> None:
        self.tallies: defaultdict[Matchup, Tally] = defaultdict(Tally)
        self._spellings: dict[str, str] = {}  # of each name, as in its newest game
        self._damaged = 0

    def add(self, batch: Batch) -> None:
        self._damaged += batch.damaged
        for result in batch.results:
            game, person, opponent = result.matchup
            self.tallies[Matchup(game, self._spelt(person), self._spelt(opponent))].count(result)

    def _spelt(self, name: str) -> str:
        return self._spellings.setdefault(name.casefold(), name)

    @property
    def warning(self) -> str:
        """A sentence on how many saves were left out as damaged, or nothing if none was."""
        if not self._damaged:
            return ""
        return f"Not counted: {counted(self._damaged, 'save')} that cannot be read."


def count_all() -> Stats:
    stats = Stats()
    for saves in batches():
        stats.add(read_batch(saves))
    return stats


def print_stats() -> None:
    """Print each person's wins, draws and losses against each opponent, for `occurses stats`.

    A terminal also gets the player's progress with lessons and puzzles.
    """
    stats = count_all()
    rows = []
    for (game, person, opponent), tally in stats.tallies.items():
        name = game_name(find_rules(*game), is_for_script=True)
        rows.append([name, person, opponent, *map(str, tally.on(0, 1))])
    if sys.stdout.isatty():
        print_aligned(HEADINGS, sorted(rows), NO_GAMES)
        say("", *training_lines(Log(on_disk=True).read()))
    else:
        print_with_tabs(sorted(rows))
    if stats.warning:
        complain(f"occurses: {stats.warning}")
