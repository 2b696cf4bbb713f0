"""The games that have been played to their end in this run, and who won them."""

from typing import NamedTuple

from ..game import Game, Node
from ..record import Record
from ..rules import DRAW, SIDES, Outcome

Identity = str | int


class Tally(NamedTuple):
    wins: tuple[int, ...]  # of the players, by their present sides
    draws: int


class _Ending(NamedTuple):
    node: Node
    outcome: Outcome
    players: tuple[Identity, ...]  # by side


def _identities(record: Record) -> tuple[Identity, ...]:
    """Players who cannot be told apart are known by the side on which they began."""
    first, second = (player.label for player in record.players)
    return (first, second) if first != second else (1, 0) if record.first_round else (0, 1)


class Score:
    def __init__(self) -> None:
        self._endings: dict[Game, _Ending] = {}

    def note(self, record: Record) -> None:
        game = record.game
        if game.outcome:
            self._endings[game] = _Ending(game.node, game.outcome, _identities(record))

    def between(self, record: Record) -> Tally:
        """These two, at this game. An ending that was undone does not count."""
        players, winners = _identities(record), list[Identity | None]()
        for game, (node, outcome, seated) in self._endings.items():
            same_game = (game.rules.spec, game.start) == (record.game.rules.spec, record.game.start)
            stands = game.node is node and game.outcome == outcome
            if same_game and stands and set(seated) == set(players):
                drawn = outcome.result == DRAW
                winners.append(None if drawn else seated[SIDES.index(outcome.result)])
        return Tally(tuple(map(winners.count, players)), winners.count(None))
