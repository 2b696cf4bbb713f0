"""This module finds who won each saved game, for `stats` and for the offer of the next level."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..record import Record, seated
from ..rules import Spec, worth
from ..saves.catalogue import recent_games

WIN, DRAWN, LOSS = 1, 0, -1  # These are the values of `worth`.


class Pairing(NamedTuple):
    """A Pairing is the heading under which results add up: a game, a person and an opponent.

    A person without a name is called human.
    """

    game: Spec
    person: str
    opponent: str


class Result(NamedTuple):
    """A Result is one finished game, as one person in it sees it."""

    pairing: Pairing
    side: int
    worth: int
    moves: int | None  # the game's length, if it was played out from the empty board


def results_in(record: Record) -> Iterator[Result]:
    """Give each person's result in each finished round, the later round first.

    Two people without names cannot be told apart, so only the one who moves first gets a result.
    """
    rounds = list(zip(record.rounds, [record.first_players, record.players], strict=False))
    for game, players in reversed(rounds):
        if game.outcome is None:
            continue
        moves = game.ply if game.resigned is None and game.start is None else None
        for side in (0, 1):
            person, opponent = seated(*players, side)
            if person.is_person and not (side == 1 and person.listed_name == opponent.listed_name):
                pairing = Pairing(game.rules.spec, person.listed_name, opponent.listed_name)
                yield Result(pairing, side, worth(game.outcome.result, side), moves)


def has_won_in_a_row(pairing: Pairing, count: int) -> bool:
    """Tell whether the person has won the last so many saved games against this opponent."""
    results = (each for game in recent_games() for each in results_in(game))
    worths = (each.worth for each in results if each.pairing == pairing)
    return list(islice(worths, count)) == [WIN] * count
