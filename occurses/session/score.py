"""The games that have been played to their end in this run, and who won them."""

from ..game import Game
from ..record import Players, Record
from ..rules import SIDES

Identity = str | int


class Score:
    def __init__(self) -> None:
        self._records: dict[Game, Record] = {}  # of the games that count
        self._known_as: dict[Identity, Identity] = {}  # by a new name, who bore the old one

    def note(self, record: Record) -> None:
        if record.game.outcome:
            self._records[record.game] = record

    def rename(self, before: Players, after: Players) -> None:
        """People keep their score. A name that only changes sides takes its own along."""
        old, new = _labels(before), _labels(after)
        self._known_as |= {
            name: identity
            for was, name, identity in zip(old, new, self._identities(before), strict=True)
            if name not in old and was not in new
        }

    def _identities(self, players: Players) -> list[Identity]:
        return [self._known_as.get(label, label) for label in _labels(players)]

    def between(self, record: Record) -> tuple[list[int], int]:
        """The wins of each, and the draws, at this game. An undone ending does not count."""
        players, winners = self._identities(record.players), list[Identity | None]()
        for game, other in self._records.items():
            same_game = (game.rules.spec, game.start) == (record.game.rules.spec, record.game.start)
            seats = self._identities(other.first_players)
            if same_game and game.outcome and set(seats) == set(players):
                by_side = seats if game is other.rounds[0] else seats[::-1]
                winners.append(dict(zip(SIDES, by_side, strict=True)).get(game.outcome.result))
        return list(map(winners.count, players)), winners.count(None)


def _labels(players: Players) -> tuple[Identity, ...]:
    """Players who cannot be told apart are known by the side on which they began."""
    first, second = (player.label for player in players)
    return (first, second) if first != second else (0, 1)
