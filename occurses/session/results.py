"""The wins, draws and losses in saved games, for `stats` and the messages after a game."""

import threading
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..record import Record
from ..round import Round
from ..rules import OrderChaos, Spec, worth
from ..saves.catalogue import read_recent
from ..saves.copies import counted_games

WIN, DRAWN, LOSS = 1, 0, -1  # the values of `worth`
FRIEND = "friend"  # a person on another machine who gave no name


class Matchup(NamedTuple):
    """The heading under which results add up: a game, a person and an opponent.

    A person without a name is called human.
    """

    game: Spec
    person: str
    opponent: str

    def casefolded(self) -> "Matchup":
        """Return the matchup in a form that is the same for names that differ only in case."""
        return Matchup(self.game, self.person.casefold(), self.opponent.casefold())


class ChaosScore(NamedTuple):
    """How well Chaos did in a game. The greater of two is the better one."""

    is_win: bool
    length: int


class PersonalResult(NamedTuple):
    """One finished game, as one person in it sees it."""

    matchup: Matchup
    side: int
    worth: int
    length: int  # in the moves of both sides
    was_resigned: bool
    is_aided: bool  # whether the person saw help before the end, so that it sets no best

    @property
    def defence(self) -> ChaosScore | None:
        """How well the person did as Chaos, or None if they were not Chaos or nobody moved."""
        is_chaos = self.matchup.game.name == OrderChaos.name and self.side == 1
        return ChaosScore(self.worth == WIN, self.length) if is_chaos and self.length else None


def own_side(record: Record, round_: Round) -> int | None:
    """Return the side of this machine's player in a round, if that alone counts here.

    A save from before release 1.4 counts for both players, as it did then.
    """
    if record.own_seat is None or record.present.stated_kind is None:
        return None
    return record.own_seat if round_ is record.rounds[0] else 1 - record.own_seat


def listed_names(record: Record, round_: Round) -> list[str]:
    """Name the two players of a round as `stats` and `occurses games` do."""
    own = own_side(record, round_)
    return [
        FRIEND if own == 1 - side and player.is_person and not player.name else player.listed_name
        for side, player in enumerate(round_.players)
    ]


def results_in(record: Record) -> Iterator[PersonalResult]:
    """Yield each result that counts in the record, the later round first.

    Two people without names cannot be told apart, so only the one who moves first gets a result.
    """
    for round_ in reversed(record.rounds):
        game, names, own = round_.played, listed_names(record, round_), own_side(record, round_)
        if game.outcome is None or not round_.counts:
            continue
        sides = [0] if names[0].casefold() == names[1].casefold() else [0, 1]
        for side in sides if own is None else [own]:
            if round_.players[side].is_person:
                matchup = Matchup(game.rules.spec, names[side], names[1 - side])
                value = worth(game.outcome.result, side)
                was_resigned, is_aided = game.resigned is not None, side in round_.aided
                yield PersonalResult(matchup, side, value, game.ply, was_resigned, is_aided)


def has_won_in_a_row(matchup: Matchup, count: int) -> bool:
    """Tell whether the person has won the last so many saved games against this opponent."""
    results = (each for game in read_recent(counted_games()) for each in results_in(game))
    worths = (each.worth for each in results if each.matchup.casefolded() == matchup.casefolded())
    return list(islice(worths, count)) == [WIN] * count


def best_defence(latest: PersonalResult, stop: threading.Event) -> ChaosScore | None:
    """Find the person's best unaided game as Chaos against the opponent of their latest one."""
    best, matchup = None if latest.is_aided else latest.defence, latest.matchup.casefolded()
    for saved in counted_games():
        if (best and best.is_win) or stop.is_set():
            break
        if not saved.may_beat(matchup.opponent, best.length if best else 0):
            continue
        if isinstance(game := saved.read(), Record):
            for result in results_in(game):
                defence = None if result.is_aided else result.defence
                if defence and result.matchup.casefolded() == matchup:
                    best = max(best or defence, defence)
    return best
