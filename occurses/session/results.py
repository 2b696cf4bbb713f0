"""The wins, draws and losses in saved games, for `stats` and the offer of the next level."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..record import Record
from ..round import Kind, Round
from ..rules import Spec, worth
from ..saves.catalogue import recent_games

WIN, DRAWN, LOSS = 1, 0, -1  # These are the values of `worth`.
FRIEND = "friend"  # This stands for a person on another machine who gave no name.


class Pairing(NamedTuple):
    """The heading under which results add up: a game, a person and an opponent.

    A person without a name is called human.
    """

    game: Spec
    person: str
    opponent: str

    def casefolded(self) -> "Pairing":
        """Return the pairing in a form that is the same for names that differ only in case."""
        return Pairing(self.game, self.person.casefold(), self.opponent.casefold())


class Result(NamedTuple):
    """One finished game, as one person in it sees it."""

    pairing: Pairing
    side: int
    worth: int
    moves: int | None  # the game's length, unless it was resigned


def own_side(record: Record, round_: Round) -> int | None:
    """Return the side of this machine's player in a round, if that alone counts here.

    A save from before release 1.4 counts for both players, as it did then.
    """
    if record.own_seat is None or not record.states_kind:
        return None
    return record.own_seat if round_ is record.rounds[0] else 1 - record.own_seat


def listed_names(record: Record, round_: Round) -> list[str]:
    """Name the two players of a round as `stats` and `occurses games` do."""
    own = own_side(record, round_)
    return [
        FRIEND if own == 1 - side and player.is_person and not player.name else player.listed_name
        for side, player in enumerate(round_.players)
    ]


def results_in(record: Record) -> Iterator[Result]:
    """Yield each result that counts in the record, the later round first.

    Two people without names cannot be told apart, so only the one who moves first gets a result.
    """
    for round_ in reversed(record.rounds):
        game, names, own = round_.played, listed_names(record, round_), own_side(record, round_)
        if game.outcome is None or round_.kind is not Kind.GAME:
            continue
        sides = [0] if names[0].casefold() == names[1].casefold() else [0, 1]
        for side in sides if own is None else [own]:
            if round_.players[side].is_person:
                pairing = Pairing(game.rules.spec, names[side], names[1 - side])
                moves = game.ply if game.resigned is None else None
                yield Result(pairing, side, worth(game.outcome.result, side), moves)


def has_won_in_a_row(pairing: Pairing, count: int) -> bool:
    """Tell whether the person has won the last so many saved games against this opponent."""
    results = (each for game in recent_games() for each in results_in(game))
    worths = (each.worth for each in results if each.pairing.casefolded() == pairing.casefolded())
    return list(islice(worths, count)) == [WIN] * count
