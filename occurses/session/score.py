"""The games that have been played to their end in this run, and who won them."""

from ..record import Players, Record
from ..rules import SIDES

Identity = str | int


class Score:
    def __init__(self) -> None:
        self._records: dict[object, Record] = {}  # by their identity
        self._rounds: set[tuple[object, int]] = set()  # that count: an identity and an index
        self._known_as: dict[Identity, Identity] = {}  # by a new name, who bore the old one

    def track(self, record: Record) -> None:
        """Read this game's results from `record` from now on.

        A game that is opened again has a new record, which replaces the old one and is not counted
        twice.
        """
        self._records[record.identity] = record

    def count(self, record: Record) -> None:
        """Add the record's present round to the score. Its result is always the saved one."""
        self.track(record)
        self._rounds.add((record.identity, len(record.rounds) - 1))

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
        """Count each player's wins, and the draws, in this run's games with this record's rules."""
        players, winners = self._identities(record.players), list[Identity | None]()
        for identity, index in self._rounds:
            other = self._records[identity].as_saved()
            game = other.rounds[index]
            same_game = (game.rules.spec, game.start) == (record.game.rules.spec, record.game.start)
            seats = self._identities(other.first_players)
            if same_game and game.outcome and set(seats) == set(players):
                by_side = seats if index == 0 else seats[::-1]
                winners.append(dict(zip(SIDES, by_side, strict=True)).get(game.outcome.result))
        return list(map(winners.count, players)), winners.count(None)


def _labels(players: Players) -> tuple[Identity, ...]:
    """Players who cannot be told apart are known by the side on which they began."""
    first, second = (player.label for player in players)
    return (first, second) if first != second else (0, 1)
