"""The player's own game, which looks in the saves for what to offer next.

Before the first move it offers a few ways in. After three wins in a row it offers the next level,
and after a loss as Chaos it tells how long the player has lasted. The saves are read as a
background job, so the board never waits for them.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from ..players import LEVELS, Level
from ..record import Record, Stage
from ..round import End, Kind
from ..rules import OrderChaos
from ..saves.catalogue import newest_games, read_recent
from ..saves.copies import unfinished_game
from ..saves.location import has_progress
from . import phrases
from .commands import OPPONENTS, Command
from .context import Context
from .events import Events, MenuWanted, Said, for_listeners
from .play import Play
from .results import (
    WIN,
    ChaosScore,
    Matchup,
    PersonalResult,
    best_defence,
    has_won_in_a_row,
    results_in,
)
from .scene import Offer, Scene
from .today import Today, daily_offer, missed_offer
from .worker import Job

NEXT_LEVEL = dict(pairwise(LEVELS))
WINS_IN_A_ROW = 3


class Earlier(NamedTuple):
    """The saved games that the welcome can lead back to."""

    unfinished: Record | None = None
    last: Record | None = None


def _find_earlier_games() -> Earlier:
    recent = read_recent(newest_games())
    last = next((record for record in recent if record.kind is Kind.GAME), None)
    return Earlier(unfinished_game(), last)


def _setting(record: Record) -> object:
    """Return a game's rules, players and match setting, to tell if `again` would change any."""
    seats = [player.listed_name.casefold() for player in record.first_players]
    return record.game.rules.spec, seats, record.match


def _aloud(offers: Iterator[Offer]) -> Events:
    return [for_listeners(offer.aloud()) for offer in offers]


class Home(Play):
    """The player's own game, under every other mode. It adds the offers to Play."""

    def __init__(self, context: Context, record: Record, read_today: Callable[[], Today]) -> None:
        super().__init__(context, record)
        self._first_record, self._read_today = record, read_today
        self._is_log_read = False  # The first reading of the puzzle log may be slow.
        self._earlier: Earlier | None = None  # None while the saves are being read
        self._runs_of_wins: dict[End, bool] = {}  # whether each won game completes such a run
        self._how_long: dict[End, str] = {}  # what is said of each loss as Chaos

    def enter(self) -> Events:
        # A puzzle or the list of games may have changed the files, so each return looks again.
        self._is_log_read = not self._has_log()
        self._earlier = None if self.context.saver.autosave else Earlier()
        events = super().enter()
        return events + _aloud(self._ways_in()) if self.is_welcoming else events

    def scene(self) -> Scene:
        scene = super().scene()
        if self.is_welcoming:
            return scene._replace(welcome=[*self._ways_in(), *self._ways_back()])
        if self.game.outcome and (told := self._how_long.get(self.record.present.end)):
            return scene._replace(status=[told])
        if self._offers_next_level():
            new, *others = scene.commands
            return scene._replace(commands=[new, "harder", *others])
        return scene

    def job(self) -> Job[Any] | None:
        if job := super().job():
            return job
        if self.is_welcoming and not self._is_log_read:
            return Job("", "today", lambda _: self._read_today(), self._take_today)
        if self.is_welcoming and self._earlier is None:
            return Job("", "earlier", lambda _: _find_earlier_games(), self._take_earlier_games)
        matchup, end = self._level_just_beaten(), self.record.present.end
        if matchup and end not in self._runs_of_wins:
            return Job("", end, lambda _: has_won_in_a_row(matchup, WINS_IN_A_ROW), self._take_run)
        if (loss := self._loss_as_chaos()) and end not in self._how_long:
            work = partial(best_defence, loss)
            return Job("Looking for your best game", end, work, self._take_best_defence)
        return None

    # The welcome

    @property
    def is_welcoming(self) -> bool:
        """Whether this is the first board of the run, and nobody has moved on it."""
        return self.record is self._first_record and not self.record.started

    def _what_comes_next(self) -> Iterator[Said]:
        yield from super()._what_comes_next()
        rules = self.game.rules
        if self.is_welcoming and rules.either_mark:
            yield Said(f"Both players may place either mark, X or {rules.show('O')}.")

    def _has_log(self) -> bool:
        return self.context.keeps_progress and has_progress()

    def _today(self) -> Today | None:
        """Return the state of training at this moment, or None while the log is being read."""
        if not self._is_log_read:
            return None
        return self._read_today() if self._has_log() else Today()

    @property
    def has_missed_puzzles_due(self) -> bool:
        today = self._today()
        return today is not None and today.due > 0

    def _ways_in(self) -> Iterator[Offer]:
        if (today := self._today()) is None:
            return
        is_order_chaos = isinstance(self.game.rules, OrderChaos)
        if is_order_chaos and today.has_lessons_left:
            yield Offer("learn", "Learn the game in eight short lessons")
        if self._has_two_people():
            yield Offer("computer", "Play the computer")
        if is_order_chaos and self.context.keeps_progress:
            yield daily_offer(today)
        if today.due:
            yield missed_offer(today)

    def _ways_back(self) -> Iterator[Offer]:
        unfinished, last = self._earlier or Earlier()
        if unfinished:
            game = f"{self._describe(unfinished)}, move {unfinished.game.ply}"
            yield Offer("resume", f"Go on with the unfinished {unfinished.kind.value}: {game}")
        if last and self._may_play_again():
            yield Offer("again", f"Play again as last time: {self._describe(last)}")

    def _describe(self, record: Record) -> str:
        """Name a saved game by its players, and by its title if another game is on show."""
        text, rules = phrases.who_plays(record), record.game.rules
        if record.match:
            text = f"a match, {text}"
        return text if rules.title == self.game.rules.title else f"{rules.title}, {text}"

    def _take_today(self, _today: Today) -> Events:
        self._is_log_read = True
        return _aloud(self._ways_in())

    def _take_earlier_games(self, earlier: Earlier) -> Events:
        self._earlier = earlier
        return _aloud(self._ways_back())

    @Command(
        "computer",
        "choose a level and a side",
        keys="c",
        when=lambda home: home.is_welcoming and home._has_two_people(),
    )
    def _choose_computer(self) -> Events:
        side = self.game.rules.side_names[0].lower()
        advice = (
            f"The levels are {phrases.listed(list(LEVELS))}. Type 'opponent easy' to move first, "
            f"or 'opponent easy {side}' to let the computer begin."
        )
        return [MenuWanted(OPPONENTS), for_listeners(advice)]

    # These two keys also apply while the saves are being read, since they may be typed ahead.

    def _may_go_on(self) -> bool:
        return self.is_welcoming and (self._earlier is None or self._earlier.unfinished is not None)

    def _may_play_again(self) -> bool:
        """Tell whether `again` applies. It does not if the board is set up like that already."""
        if self._earlier is None:
            return self.is_welcoming
        last = self._earlier.last
        return self.is_welcoming and last is not None and _setting(last) != _setting(self.record)

    @Command("resume", "open the last unfinished game", keys="r", when=_may_go_on)
    def _go_on(self) -> Events:
        return self._resume()

    @Command("again", "a new game like the last one", keys="n", when=_may_play_again)
    def _again(self) -> Events:
        record = self.context.saver.again()
        return self.begin(record, Said(f"New game: {self._describe(record)}."))

    # After a game

    def _new_result(self) -> PersonalResult | None:
        """Return a person's result in the round that has just been played, if that counts."""
        was_played_now = self.game.outcome and self.record.stage is Stage.IN_PLAY
        if not (was_played_now and self.record.kind is Kind.GAME and self.context.saver.autosave):
            return None
        return next(results_in(self.record), None)

    def _loss_as_chaos(self) -> PersonalResult | None:
        result = self._new_result()
        is_against_level = result and result.defence and result.matchup.opponent in LEVELS
        return result if result and is_against_level and result.worth != WIN else None

    def _take_best_defence(self, best: ChaosScore | None) -> Events:
        loss = self._loss_as_chaos()
        assert loss
        lasted, level = f"You lasted to move {loss.length}", loss.matchup.opponent
        if loss.is_aided:
            lasted += " with help"
        if best is None:
            told = f"{lasted}, so this sets no best."
        elif best == loss.defence and not loss.is_aided:
            told = f"{lasted}, which is your best against {level}."
        else:
            record = "a win" if best.is_win else f"move {best.length}"
            told = f"{lasted}; your best against {level} is {record}."
        self._how_long[self.record.present.end] = told
        return [for_listeners(told)]

    def _level_just_beaten(self) -> Matchup | None:
        """Return the matchup, if a person has just won against a level that has a next one."""
        result = self._new_result() if self._shows_the_end else None
        has_next_level = any(player.kind in NEXT_LEVEL for player in self._players)
        return result.matchup if has_next_level and result and result.worth == WIN else None

    def _take_run(self, is_run: bool) -> Events:
        self._runs_of_wins[self.record.present.end] = is_run
        if not (is_run and (matchup := self._level_just_beaten())):
            return []
        news = f"That is {WINS_IN_A_ROW} wins in a row against {matchup.opponent}."
        return [Said(news, tip=f"{{harder}} plays {NEXT_LEVEL[matchup.opponent]}.")]

    def _offers_next_level(self) -> bool:
        return self._shows_the_end and self._runs_of_wins.get(self.record.present.end, False)

    @Command(
        "harder",
        "a new game against the next level",
        keys="c",
        label="next level",
        when=_offers_next_level,
    )
    def _harder(self) -> Events:
        first, second = (
            Level(NEXT_LEVEL[player.kind]) if isinstance(player, Level) else player
            for player in self.record.first_players
        )
        self.seat_next_game((first, second))
        record = self.next_record()
        return self.begin(record, Said(f"New game: {phrases.who_plays(record)}."))
